import path from "node:path";
import { printMarkdownFile } from "@/lib/documents/yaml-print";
import { listLimitFields } from "@/lib/hosts/limits";
import { bodyTextOf, type Definition, labelOf } from "@/lib/model/agents/agent";
import { unique } from "@/lib/model/base/collections";
import { refusal, StocktakeError } from "@/lib/model/base/errors";
import type { Edit } from "@/lib/model/changes/edit";
import type { Editor, Removal, ScanContext } from "@/lib/model/scanning/host";
import { discover } from "./discover";
import type { Reading } from "./reading";
import type { HostSpec, Subject } from "./spec";

export function createEditor<Agent extends Reading>(spec: HostSpec<Agent>): Editor {
  const { syntax, switches } = spec;

  function findSubjects({ id, path: file }: Definition, context: ScanContext): [Subject<Agent>, Subject<Agent>[]] {
    const { subjects = [] } = discover(spec, context);
    const own = subjects.find(({ definition }) => definition.id === id);
    if (!own) throw new StocktakeError("stale", `${file} has changed since it was scanned. Scan again.`);
    return [own, subjects];
  }
  const read = (agent: Definition, context: ScanContext): Agent => findSubjects(agent, context)[0].agent;

  function readSound(definition: Definition, context: ScanContext): Agent {
    const agent = read(definition, context);
    if (!agent.fields) throw refusal(`${definition.path}: Its fields do not parse. Repair them first.`);
    return agent;
  }

  function planDeletion(definition: Definition, context: ScanContext): Removal {
    const [{ agent }, subjects] = findSubjects(definition, context);
    const heir = subjects.find(({ winner }) => winner === agent);
    const notes = [
      ...(heir ? [`${heir.path} will load in its place.`] : []),
      ...(agent.home.lender ? ["The file lies in another host's folder, and that host loses the agent too."] : []),
    ];
    if (agent.part === undefined || !syntax.removePart)
      return { id: "delete", label: "Delete the file", notes, edits: [{ kind: "delete", path: definition.path }] };
    const edits = syntax.removePart(agent);
    const label =
      edits.length > 1 && edits.some(({ kind }) => kind === "delete")
        ? "Remove its entry, and delete its file"
        : "Remove it from the file";
    return { id: "delete", label, notes, edits };
  }

  function planSwitch(agent: Definition, context: ScanContext): Removal {
    if ("whyNone" in switches)
      throw refusal(`${labelOf(agent)} is installed, and not yours to delete. ${switches.whyNone}`);
    const { edits, notes, overruled = [] } = switches.turnOff(agent, context);
    return { id: "switch-off", label: "Switch it off in your settings", notes: [...notes, ...overruled], edits };
  }

  return {
    removals: (agent, _leaving, context) => [(agent.editable ? planDeletion : planSwitch)(agent, context)],
    setDescription(agent, description, context): Edit[] {
      if (description.trim() === "") throw refusal(`${agent.path}: An agent needs a description. Write one.`);
      return syntax.setDescription(readSound(agent, context), description.replaceAll("\r\n", "\n"));
    },
    replacePassage: (agent, passage, text, context) => syntax.replacePassage(read(agent, context), passage, text),
    appendToBody: (agent, text, context) => syntax.appendToBody(read(agent, context), text),
    addTools(agent, tools, context): Edit[] {
      if (agent.tools.kind === "unparsable") throw refusal(`${agent.path}: Its tools are not a list. Mend them first.`);
      if (agent.tools.kind !== "listed" || agent.grant.kind === "all" || !syntax.addTools) return [];
      const held = agent.tools.items.map(({ name }) => name);
      const added = unique(tools).filter((tool) => !held.includes(tool));
      return added.length === 0 ? [] : syntax.addTools(readSound(agent, context), added);
    },
    listLimits: (agent) => listLimitFields(agent, spec.limitFields ?? []),
    toSkill(agent, context): ReturnType<NonNullable<Editor["toSkill"]>> {
      const description = agent.description.trim();
      if (description === "") throw refusal(`${agent.path} has no description, and a skill needs one. Add it first.`);
      const home = agent.editable ? read(agent, context).home.path : spec.places.userFolder.locate(context.environment);
      const words = labelOf(agent)
        .split(":")
        .at(-1)
        ?.toLowerCase()
        .match(/[a-z0-9]+/g);
      const name = words?.join("-") ?? "skill";
      const text = printMarkdownFile({ name, description }, bodyTextOf(agent));
      return { folder: path.join(home, "skills"), name, text };
    },
    ...spec.editor,
  };
}
