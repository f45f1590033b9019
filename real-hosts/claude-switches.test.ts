import { expect, test } from "vitest";
import { ingestUsage } from "@/lib/audit/usage/ingest";
import { workspaceOf } from "@/lib/testing/workspace";
import { askClaude, countTokens, expectClaudeAgrees, predictClaude, readName } from "./testing/listings";
import { throwSwitch, turnBackOn } from "./testing/switches";
import { launch, prepareTeam } from "./testing/team";

const KIT = ["kit:cloud", "kit:metal", "kit:deploy"];

test.each([
  { kind: "plugin-off", name: "kit", gone: KIT },
  { kind: "plugin-only", name: "kit", gone: KIT, usedElsewhere: "kit:cloud" },
  { kind: "agent-off", name: "scout", gone: ["scout"] },
  { kind: "agent-off", name: "local", gone: ["local"] },
  { kind: "agent-off", name: "kit:metal", gone: ["kit:metal"] },
  { kind: "agent-move", name: "scout", gone: ["scout"], usedElsewhere: "scout" },
])("$kind of $name saves what its preview said, until it is turned back", async (scene) => {
  const { kind, name, gone, usedElsewhere } = scene;
  const box = prepareTeam();
  // The host's own transcript is what puts the other project on offer.
  const elsewhere = usedElsewhere && (await askClaude(box, { cwd: "other", calls: [launch(usedElsewhere)] }));
  const workspace = workspaceOf(box);
  await ingestUsage(workspace);
  const before = predictClaude(box);

  const saving = throwSwitch(workspace, kind, name);
  const after = Object.values(await expectClaudeAgrees(box)).flat();
  const lost = [...before.agents, ...before.skills].filter((entry) => !after.includes(entry));
  expect(lost.map(readName)).toEqual(gone);
  expect(saving).toBe(countTokens(lost));
  if (elsewhere) expect(await expectClaudeAgrees(box, "other")).toEqual(elsewhere);

  expect(turnBackOn(workspace, name)).toBe(saving);
  expect(await askClaude(box)).toEqual(before);
});
