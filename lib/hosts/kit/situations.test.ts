import { expect, test } from "vitest";
import { isListed } from "@/lib/model/agents/agent";
import { scanOf } from "@/lib/testing/sandbox";
import { enter, listSituations } from "./testing/situations";

const describeEntry = ({ name, description }) => `${name}: ${description.trim().replaceAll("\r", "")}`;

test.each(["codex", "copilot", "gemini"].flatMap(listSituations))(
  "$host lists what the real program did: $name",
  ({ host, files, cwd, offered }) => {
    const { agents } = scanOf(enter(files, cwd), { hosts: [host] });
    expect(agents.filter(isListed).map(describeEntry).sort()).toEqual(offered.map(describeEntry).sort());
    expect(agents.filter(({ status, statusReason }) => status !== "active" && !statusReason)).toEqual([]);
  },
);
