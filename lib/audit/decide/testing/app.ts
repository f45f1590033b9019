import fs from "node:fs";
import path from "node:path";
import { rescan } from "@/lib/audit/rescan";
import { saveVerdict } from "@/lib/audit/review/save";
import { findLatestReview } from "@/lib/audit/review/stored";
import { labelOf } from "@/lib/model/agents/agent";
import { EMPTY_DRAFT } from "@/lib/model/changes/decision";
import { QUESTION_IDS } from "@/lib/model/reviews/questions";
import { blankVerdict } from "@/lib/model/reviews/verdict";
import { sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { answerDecision } from "../answer";
import { previewDecision } from "../preview";
import { openDecisions } from "../queue";
import { decisionView } from "../view";

export const ROOT = "home/.claude";
export const AGENTS = `${ROOT}/agents`;
export const LEDGER = `${ROOT}/stocktake/results.json`;

/** The product without its screens: a sandbox and a workspace on it, with a reviewer's moves at hand. */
export function appWith(files, options = {}) {
  return appAt(sandbox(files), options);
}

/** Another app on the same files and database, as after a restart. */
export function appAt(box, options = {}) {
  const workspace = workspaceOf(box, options);
  const agentNamed = (name) => {
    const namesakes = workspace.scan.agents.filter((agent) => labelOf(agent) === name || agent.file === name);
    return namesakes.find((agent) => agent.status === "active") ?? namesakes[0];
  };
  const preview = (id, draft = {}) => previewDecision(workspace, id, { ...EMPTY_DRAFT, ...draft });
  const answer = (reviewId, answer, digest = "", confirmed = []) =>
    answerDecision(workspace, { reviewId, answer, digest, confirmed });

  /** What a reviewer sends for a verdict that lacks nothing. `nos` holds the evidence for each No. */
  function updateFor(name, kind, { nos = {}, into, ...details } = {}) {
    const agent = agentNamed(name);
    const target = into && { targetId: agentNamed(into).id, targetName: into, carryOver: "Whatever is new." };
    const verdict = { ...blankVerdict(kind), ...USUAL_DETAILS[kind], ...target, ...details };
    const answers = Object.fromEntries(
      QUESTION_IDS.map((id) => [id, { value: id in nos ? "no" : "yes", evidence: nos[id] ?? "" }]),
    );
    const challenges =
      kind === "dissolve"
        ? [survived("absorber-named", "yes"), survived("extra-ability", "no")]
        : [survived("plain", "no")];
    const cited = [into, verdict.carryOver, verdict.absorber, ...Object.values(nos)];
    const reason = ["Judged after reading its 2 layers.", ...cited.filter(Boolean)].join(" ");
    const revision = findLatestReview(workspace.db, agent.id)?.revision ?? 0;
    const review = { answers, verdict, challenges, refuted: [], reason };
    return { agentId: agent.id, sha256: agent.sha256, revision, review };
  }

  return {
    box,
    workspace,
    agentNamed,
    preview,
    answer,
    updateFor,
    view: (id) => decisionView(workspace, id),
    ledger: (file = LEDGER) => JSON.parse(box.read(file)).agents,
    yes: (id, draft) => answer(id, "yes", preview(id, draft).digest),

    /** A yes from a reviewer who has accepted the hazards. */
    insist(id, draft) {
      const { digest, hazards } = preview(id, draft);
      return answer(id, "yes", digest, hazards);
    },

    /** The draft of a reviewer who rewrites the first file on screen. */
    typed(id, rewrite, options = {}) {
      const [file] = preview(id, { options }).files;
      return { options, edits: { [file.id]: { text: rewrite(file.after), basis: file.basis } } };
    },

    /** Saves a verdict and returns its review's id. */
    judge(name, kind, details) {
      rescan(workspace);
      const update = updateFor(name, kind, details);
      saveVerdict(workspace, update);
      return findLatestReview(workspace.db, update.agentId).id;
    },

    /** The titles in Decide, after a rescan. */
    toDecide() {
      rescan(workspace);
      return openDecisions(workspace).map(({ title }) => title);
    },
  };
}

export function survived(role, answer) {
  return { role, question: "So?", refutedBy: answer === "yes" ? "no" : "yes", answer, evidence: "Seen." };
}

const USUAL_DETAILS = { update: { evidence: "It names an old model." }, dissolve: { absorber: "Plan mode" } };

/** Every file, link and folder of the user's, with its mode and bytes. The ledger's folder is left out. */
export function treeOf(box) {
  const tree = {};
  const visit = (entry) => {
    const stats = fs.lstatSync(box.at(entry));
    const mode = (stats.mode & 0o7777).toString(8);
    if (stats.isSymbolicLink()) tree[entry] = `link ${fs.readlinkSync(box.at(entry))}`;
    else if (stats.isFile()) tree[entry] = `${mode} ${fs.readFileSync(box.at(entry), "latin1")}`;
    else if (path.basename(entry) !== "stocktake") {
      tree[entry] = "folder";
      for (const name of fs.readdirSync(box.at(entry))) visit(`${entry}/${name}`);
    }
  };
  for (const top of ["home", "project"]) visit(top);
  return tree;
}
