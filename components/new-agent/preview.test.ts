import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { previewNewAgent } from "@/lib/audit/scaffold/preview";
import { agentFile, sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { Preview } from "./preview";

test("an agent that takes the place of a longer one saves words, and adds no negative number", () => {
  const box = sandbox({ "home/.claude/agents/scout.md": agentFile("scout", "word ".repeat(20).trim()) });
  const preview = previewNewAgent(workspaceOf(box), { name: "scout", description: "Looks.", location: "local" });
  const text = renderToStaticMarkup(createElement(Preview, { preview })).replace(/<[^>]+>/g, "");
  expect(text).toContain("every session has 19 words fewer");
});
