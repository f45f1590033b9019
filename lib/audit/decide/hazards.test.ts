import { describe, expect, it } from "vitest";
import { AGENTS, appWith } from "./testing/app";

const agent = (name) => `---\nname: ${name}\ndescription: Finds things for ${name}.\n---\n\nLook around.\n`;

describe("a change that does harm", () => {
  it("is refused until each hazard is confirmed", () => {
    const app = appWith({ [`${AGENTS}/scout.md`]: agent("scout") });
    const id = app.judge("scout", "improve");
    const { digest, hazards } = app.preview(
      id,
      app.typed(id, (text) => text.replace(/description.*\n/, "")),
    );
    expect(hazards).toEqual([expect.stringContaining("blocking finding"), expect.stringContaining("stops loading")]);

    expect(() => app.answer(id, "yes", digest)).toThrow("has to be accepted first");
    expect(() => app.answer(id, "yes", digest, hazards.slice(1))).toThrow("blocking finding");
    expect(app.box.read(`${AGENTS}/scout.md`)).toBe(agent("scout"));
    app.answer(id, "yes", digest, hazards);
    expect(app.box.read(`${AGENTS}/scout.md`)).not.toContain("description");
  });
});
