import fs from "node:fs";
import { expect, test } from "vitest";
import { enter } from "@/lib/hosts/kit/testing/situations";
import { scanOf } from "@/lib/testing/sandbox";

const situations = JSON.parse(
  fs.readFileSync(new URL("../../fixtures/situations/claude-code.json", import.meta.url), "utf8"),
);

test.each(Object.entries(situations))(
  "the active agents are those that Claude Code listed: %s",
  (_, { files, cwd, listed }) => {
    const { agents } = scanOf(enter(files, cwd));
    expect(
      agents
        .filter(({ status }) => status === "active")
        .map(({ listingLine }) => listingLine)
        .sort(),
    ).toEqual(listed.toSorted());
    expect(agents.filter(({ status, statusReason }) => status !== "active" && !statusReason)).toEqual([]);
  },
);
