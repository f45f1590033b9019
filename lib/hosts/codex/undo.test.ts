import { expect, test } from "vitest";
import { appWith } from "@/lib/audit/decide/testing/app";
import { makeMove } from "@/lib/audit/decide/testing/moves";

test("a removal is undone after Codex has written to its config, and CRLF stays", () => {
  const [config, role] = ["home/.codex/config.toml", "home/.codex/agents/a.toml"];
  const before =
    '# Ours\r\nmodel = "m"\r\n\r\n[agents.a]\r\ndescription = "Old." # Why\r\nconfig_file = "agents/a.toml"\r\n';
  const later = "\r\n[notice]\r\nseen = true\r\n";
  const app = appWith({ [config]: before, [role]: 'developer_instructions = "Work."\n' });
  const id = app.judge("a", "retire");
  expect(app.preview(id).hazards).toEqual([]);
  const { changeId } = app.yes(id);
  expect([app.box.read(config), app.box.exists(role)]).toEqual(['# Ours\r\nmodel = "m"\r\n', false]);

  app.box.write(config, app.box.read(config) + later);
  makeMove(app.workspace, { kind: "undo", changeId });
  expect(app.box.read(config)).toBe(before + later);
  expect(app.box.exists(role)).toBe(true);
});
