import { expect, test } from "vitest";
import { findReadOnlyPromise } from "./read-only";

test.each([
  ["Read-only code reviewer.", "Go.", null],
  ["Reviews a change (read-only).", "Go.", null],
  ["Reviews a change and never edits files.", "Go.", null],
  ["Reviews.", "Look.\n\nYou are **strictly read-only**.", 3],
  ["Reviews.", "- Do NOT modify any files.", 1],
  ["Reviews.", "You must never edit, create or delete files.\nSave patterns to memory/notes.md.", 1],
])("%j with %j is a promise", (description, body, line) => {
  expect(findReadOnlyPromise(description, body)).toMatchObject({ line });
});

test.each([
  ["Sets up read-only replicas.", "The mount is read-only."],
  ["Read-only by default; fixes on request.", "Go."],
  ["Reviews.", "Never modify files outside docs/."],
  ["Reviews.", "If asked only to plan, do not edit files."],
  ["Reviews.", "## Audit mode\n\nDo not edit files."],
  ["Reviews.", "Tell it:\n```\nYou are read-only.\n```"],
  ["Read-only reviewer.", "Write your report to `reports/review.md`."],
])("%j with %j is none", (description, body) => {
  expect(findReadOnlyPromise(description, body)).toBeNull();
});
