import path from "node:path";
import { and, eq, like } from "drizzle-orm";
import { dismissals } from "@/db/schema/audits";
import { changeFiles, changes } from "@/db/schema/changes";
import { applyStandalone } from "@/lib/apply/standalone";
import { decodeText } from "@/lib/documents/decode";
import { HOSTS } from "@/lib/hosts/hosts";
import { uniqueBy } from "@/lib/model/base/collections";
import { StocktakeError } from "@/lib/model/base/errors";
import type { GrantAnswer, SkillGrant } from "@/lib/model/views/skill-grants";
import type { Workspace } from "../context";
import { shownPath } from "../display";
import { rescan } from "../rescan";

/** Demote used to turn an agent's limit on tools into a grant of them. These skills still hold some of that grant. */
export function listSkillGrants(workspace: Workspace): SkillGrant[] {
  return findGrants(workspace).map((grant) => ({ ...grant, path: shownPath(workspace, grant.path) }));
}

export function answerSkillGrant(workspace: Workspace, { changeId, digest, answer }: GrantAnswer): void {
  const { db, now } = workspace;
  const grant = findGrants(workspace).find((each) => each.changeId === changeId && each.digest === digest);
  if (!grant) throw new StocktakeError("stale", "The skill has changed since it was shown. Rescan, and look again.");
  if (answer === "keep") {
    db.insert(dismissals)
      .values({ kind: "skill-grant", key: String(changeId), at: now() })
      .run();
    return;
  }
  const title = `Take the grant of tools out of the skill ${path.basename(path.dirname(grant.path))}`;
  applyStandalone(db, { title, overlay: new Map([[grant.path, grant.after]]), now: now() });
  rescan(workspace);
}

function findGrants({ db, scanner }: Workspace): SkillGrant[] {
  const written = db
    .select({ changeId: changes.id, path: changeFiles.path, bytes: changeFiles.afterBytes })
    .from(changeFiles)
    .innerJoin(changes, eq(changes.id, changeFiles.changeId))
    .where(
      and(
        eq(changes.status, "applied"),
        like(changes.title, "Demote %"),
        eq(changeFiles.kind, "create"),
        like(changeFiles.path, "%SKILL.md"),
      ),
    )
    .orderBy(changes.id)
    .all();
  if (written.length === 0) return [];
  const kept = db.select().from(dismissals).where(eq(dismissals.kind, "skill-grant")).all();
  const { disk } = scanner.context();

  return uniqueBy(written, (each) => each.path).flatMap(({ changeId, path, bytes }) => {
    const file = disk.read(path);
    if (!file.ok || !bytes || kept.some(({ key }) => key === String(changeId))) return [];
    return HOSTS.flatMap(({ editor: { skillRules } }) => {
      const grant = skillRules?.findGrant(file.text);
      const [held, given] = [grant, skillRules?.findGrant(decodeText(bytes))].map((each) => each?.tools.split(", "));
      if (!skillRules || !grant || !held?.some((tool) => given?.includes(tool))) return [];
      const { tools, textWithout: after } = grant;
      return {
        changeId,
        path,
        tools,
        before: file.text,
        after,
        left: skillRules.listHazards(after),
        digest: file.sha256,
      };
    });
  });
}
