import type { ListBudget, ResidentFile } from "@/lib/model/agents/resident";
import { sumOf } from "@/lib/model/base/collections";
import type { ResidentSettings } from "./settings";

/** The budget is a fraction of the window, as the host reckons it in characters. */
const WINDOWS = [
  { window: "200k", characters: 800_000 },
  { window: "1M", characters: 3_000_000 },
];

export const BUNDLED = [
  "dataviz",
  "update-config",
  "keybindings-help",
  "code-review",
  "simplify",
  "fewer-permission-prompts",
  "loop",
  "claude-api",
  "workflow-authoring",
  "run",
  "plugin-authoring",
  "init",
  "security-review",
];
/** Only their sum is known, so each counts as an equal share. */
const BUNDLED_CHARACTERS = 6_450;

/** Over budget every name stays, and whole descriptions are handed out: to the used first, then in the list's order. */
export function measureBudgets(
  skills: readonly ResidentFile[],
  settings: ResidentSettings,
  isUsed: (path: string) => boolean,
): ListBudget[] {
  const entries = skills.flatMap(({ name, path, listingLine }) => {
    const bare = `- ${name}`.length;
    return listingLine === null ? [] : { name, isUsed: isUsed(path), bare, description: listingLine.length - bare };
  });
  const bundled = measureBundled(skills, settings);
  const names = sumOf(entries, (entry) => entry.bare + "\n".length);
  const needed = bundled + names + sumOf(entries, (entry) => entry.description);
  const queue = entries.toSorted((a, b) => Number(b.isUsed) - Number(a.isUsed));

  return WINDOWS.map(({ window, characters }) => {
    const budget = settings.fixedBudget ?? Math.floor(characters * settings.budgetFraction);
    let room = Math.max(0, budget - bundled - names);
    const dropped: string[] = [];
    for (const { name, description } of queue) {
      if (description <= room) room -= description;
      else dropped.push(name);
    }
    return { window, budget, needed, bundled, dropped };
  });
}

function measureBundled(skills: readonly ResidentFile[], settings: ResidentSettings): number {
  const replaced = new Set(skills.map((skill) => skill.name));
  const listed = (settings.hasBundledSkills ? BUNDLED : ["plugin-authoring"]).filter((name) => !replaced.has(name));
  const share = BUNDLED_CHARACTERS / BUNDLED.length;
  const measure = (name: string): number => {
    const override = settings.overrides.get(name)?.value;
    if (override === "off" || override === "user-invocable-only") return 0;
    return override === "name-only"
      ? `- ${name}\n`.length
      : Math.min(share, `- ${name}: \n`.length + settings.entryLimit);
  };
  return Math.round(sumOf(listed, measure));
}
