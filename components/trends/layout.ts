import { formatTime } from "@/components/ui/time";
import { clip, plural } from "@/lib/model/base/text";
import { DAY_MS } from "@/lib/model/usage";
import type { Mark } from "@/lib/model/views/trends";

const TICKS = 5;
/** Generous for the charts' 11-pixel type. Text cannot be measured before it is drawn. */
const CHARACTER_WIDTH = 6.4;
const LINE_HEIGHT = 14;
const GAP = 6;

export interface Plot {
  x: number;
  width: number;
}

export interface Label {
  text: string;
  /** Of its middle. */
  x: number;
  y: number;
}

/** An axis that begins in an earlier year gives every date its year. */
export function chooseDateFormat(from: number, now: number): "date" | "day" {
  return new Date(from).getFullYear() === new Date(now).getFullYear() ? "day" : "date";
}

/** Evenly spread, each with a text of its own. */
export function spreadTicks(from: number, to: number, now: number): Map<number, string> {
  const format = to - from < 2 * DAY_MS && now - to < DAY_MS ? "time" : chooseDateFormat(from, now);
  const ticks = new Map<number, string>();
  for (let index = 0; index < TICKS; index++) {
    const at = from + ((to - from) * index) / (TICKS - 1);
    const text = formatTime(at, format);
    if (![...ticks.values()].includes(text)) ticks.set(at, text);
  }
  return ticks;
}

function measure({ text }: Label): number {
  return text.length * CHARACTER_WIDTH;
}

/** Moved, and if need be shortened, to lie between the plot's edges. */
function fitLabel(label: Label, plot: Plot): Label {
  const fitted = { ...label, text: clip(label.text, Math.floor((plot.width - GAP) / CHARACTER_WIDTH)) };
  const half = measure(fitted) / 2;
  return { ...fitted, x: Math.max(plot.x + GAP + half, Math.min(label.x, plot.x + plot.width - half)) };
}

function collide(a: Label, b: Label): boolean {
  return Math.abs(a.y - b.y) < LINE_HEIGHT && Math.abs(a.x - b.x) < (measure(a) + measure(b)) / 2 + GAP;
}

/** One that would run into an earlier one is left out. */
export function placeLabels(labels: readonly Label[], plot: Plot): Label[] {
  const placed: Label[] = [];
  for (const label of labels.map((each) => fitLabel(each, plot)))
    if (!placed.some((other) => collide(label, other))) placed.push(label);
  return placed;
}

/** Marks whose labels would run into each other share one: "audit, 3 switches". */
export function labelMarks(marks: readonly (Mark & Omit<Label, "text">)[], plot: Plot): Label[] {
  const toLabel = (group: typeof marks): Label => {
    const count = (kind: Mark["kind"], kinds: string): string[] => {
      const { length } = group.filter((mark) => mark.kind === kind);
      return length === 0 ? [] : [length === 1 ? kind : plural(length, kind, kinds)];
    };
    const text = [...count("audit", "audits"), ...count("switch", "switches")].join(", ");
    return fitLabel({ text, x: ((group[0]?.x ?? 0) + (group.at(-1)?.x ?? 0)) / 2, y: group[0]?.y ?? 0 }, plot);
  };
  const groups: (typeof marks)[] = [];
  for (const mark of marks) {
    let group = [mark];
    while (groups.length > 0 && collide(toLabel(groups.at(-1) ?? []), toLabel(group)))
      group = [...(groups.pop() ?? []), ...group];
    groups.push(group);
  }
  return groups.map(toLabel);
}
