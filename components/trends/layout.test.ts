import { expect, test } from "vitest";
import { labelMarks, placeLabels, spreadTicks } from "./layout";

const NOW = Date.UTC(2026, 5, 15, 12);
const PLOT = { x: 44, width: 400 };

test("an axis that reaches into an earlier year names the years", () => {
  const texts = (from) => [...spreadTicks(from, NOW, NOW).values()];
  expect(texts(Date.UTC(2024, 5, 15, 12)).map((text) => text.slice(-4))).toEqual([
    "2024",
    "2024",
    "2025",
    "2025",
    "2026",
  ]);
  expect(texts(Date.UTC(2026, 1, 15, 12))[0]).toMatch(/^1\d Feb$/);
});

test("a name at either edge is moved into the plot, and one that would cover another is left out", () => {
  const text = "backend-development:architect";
  const labels = [
    { text, x: 45, y: 10 },
    { text, x: 444, y: 90 },
    { text: "near", x: 400, y: 95 },
  ];
  const [left, right, third] = placeLabels(labels, PLOT);
  expect(left.x - text.length * 3).toBeGreaterThan(PLOT.x);
  expect(right.x + text.length * 3).toBeLessThan(PLOT.x + PLOT.width);
  expect(third).toBeUndefined();
});

test("marks that lie close together share a label", () => {
  const marks = [
    ["audit", 100],
    ["switch", 430],
    ["switch", 440],
    ["audit", 444],
  ].map(([kind, x]) => ({ kind, x, y: 0 }));
  expect(labelMarks(marks, PLOT).map(({ text }) => text)).toEqual(["audit", "audit, 2 switches"]);
});
