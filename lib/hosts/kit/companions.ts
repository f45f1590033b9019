import path from "node:path";
import { parseFrontmatter } from "@/lib/documents/frontmatter";
import { childOf } from "@/lib/documents/tree";
import { memoize, unique } from "@/lib/model/base/collections";
import type { TextFile } from "@/lib/model/scanning/disk";
import type { Homes } from "./homes";
import type { Home } from "./reading";
import type { HostSpec } from "./spec";
import type { Survey } from "./survey";

const readSkillFields = memoize((file: TextFile) => parseFrontmatter(file).tree);

/** The skills and instructions around the agents, which may name one or do its job. */
export function addCompanions(
  { userSkills, projectSkills, memory }: HostSpec["companions"],
  { user, projects, checkout, isWhole }: Homes,
  survey: Survey,
): void {
  const { disk, environment, target } = survey.context;
  if (target.kind === "file") return;

  function add(home: Home, base: string | null, skillFolders: readonly string[]): void {
    const beside = base === null ? [] : skillFolders.map((name) => path.join(base, name));
    for (const folder of unique([home.path, ...beside])) addSkills(path.join(folder, "skills"), home, survey);
    for (const folder of unique([home.path, home.root.base ?? home.path]))
      for (const file of memory.map((name) => path.join(folder, name)))
        if (disk.kindOf(file) === "file") survey.addCompanion("memory", file, home.scope);
  }
  for (const project of projects) add(project, project.root.base, projectSkills);
  if (user) add(user, isWhole ? environment.home : null, userSkills);
  if (checkout) add(checkout, null, []);
}

function addSkills(folder: string, { scope }: Home, survey: Survey): void {
  const { disk } = survey.context;
  for (const name of disk.list(folder)) {
    const file = disk.read(path.join(folder, name, "SKILL.md"));
    if (!file.ok) continue;
    const description = childOf(readSkillFields(file), "description")?.written ?? "";
    survey.addCompanion("skill", file.path, scope, { name, description });
  }
}
