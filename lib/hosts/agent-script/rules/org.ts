import type { ActionTarget } from "../loading/blocks";
import type { Script } from "../loading/script";
import { findRealUser, isSame, listRoutes, listTargets, nameAccessSet, type OrgFacts } from "../org/facts";
import { each, FILE, type Flag, type Result, type Spec, scriptRules } from "./checks";
import { action, agent, route, SERVICE, withConnection } from "./examples";
import { shown } from "./queries";

const BASE_SET = "AgentforceServiceAgentUser";

export const orgRules = scriptRules("Targets & permissions", [
  {
    id: "ASV-ORG-001",
    severity: "blocking",
    summary: "The agent's user cannot run it",
    reason: "A Service Agent publishes only with an active user that has the Einstein Agent User profile.",
    cure: "Name such a user, or create one in the org.",
    failing: agent({ kind: SERVICE.replace("desk@", "nobody@") }),
    passing: agent({ kind: SERVICE }),
    check: withOrg((script, { userFault }) => {
      const user = findRealUser(script);
      if (!user || !userFault) return script.kind === "service" && script.user ? "not-checked" : "not-applicable";
      if (!userFault.ok) return [unanswered(user.entry, "The user", userFault)];
      return userFault.value ? [{ at: user.entry, message: `The user ${shown(user.text)} ${userFault.value}.` }] : [];
    }),
  },
  {
    id: "ASV-ORG-002",
    severity: "warning",
    summary: "The agent's user lacks a permission set",
    reason: `Actions fail at run time without ${BASE_SET}, and without a set that grants their targets.`,
    cure: `Assign ${BASE_SET} and \`<developer_name>_Access\` to the user.`,
    failing: calling("flow://Find").replace('"Desk"', '"Counter"'),
    passing: calling("flow://Find"),
    check: withFitUser((script, { assigned }) => {
      const at = script.user?.entry ?? FILE;
      if (!assigned) return "not-checked";
      if (!assigned.ok) return [unanswered(at, "The user's permission sets", assigned)];
      const hasBase = assigned.value.some((name) => name.includes(BASE_SET));
      const flags: Flag[] = hasBase ? [] : [{ at, message: `The user is not assigned ${BASE_SET}.` }];
      const accessSet = nameAccessSet(script);
      if (accessSet === null || assigned.value.some((name) => isSame(name, accessSet))) return flags;
      const message = `The user is not assigned ${shown(accessSet)}, which would grant this target.`;
      const firsts = ["apex", "flow"].flatMap((scheme) => listTargets(script, scheme).slice(0, 1));
      return [...flags, ...firsts.map(({ entry }) => ({ at: entry, message }))];
    }),
  },
  {
    id: "ASV-ORG-003",
    severity: "warning",
    summary: "The agent's permission set does not grant an Apex class",
    reason: "The action publishes, and then fails when it is called.",
    cure: "Add the class to the `_Access` permission set.",
    failing: calling("apex://Auditor"),
    passing: calling("apex://Finder"),
    check: withFitUser((script, { classes, granted, assigned }) => {
      const targets = listTargets(script, "apex");
      if (targets.length === 0) return "not-applicable";
      if (!classes.ok || !assigned?.ok) return "not-checked";
      if (!granted) return "not-applicable";
      const accessSet = shown(nameAccessSet(script) ?? "");
      return each(targets, ({ entry: at, address }) => {
        if (!granted.ok) return unanswered(at, `What ${accessSet} grants`, granted);
        const id = classes.value.get(address);
        if (id === undefined)
          return { at, message: `${accessSet} cannot grant ${shown(address)}, which the org lacks.` };
        return granted.value.has(id) ? null : { at, message: `${accessSet} does not grant ${shown(address)}.` };
      });
    }),
  },
  {
    id: "ASV-ORG-004",
    severity: "blocking",
    topic: "reference",
    summary: "An action's Flow is missing or inactive",
    reason: "Only a Flow with an active version can be called.",
    cure: "Deploy and activate the Flow, or correct its name.",
    failing: calling("flow://Draft"),
    passing: calling("flow://Find"),
    check: withOrg((script, { flows }) =>
      each(listTargets(script, "flow"), (target) =>
        flows.ok ? flowFault(target, flows.value) : unanswered(target.entry, "The Flow", flows),
      ),
    ),
  },
  {
    id: "ASV-ORG-005",
    severity: "warning",
    summary: "A target's permissions cannot be checked",
    reason: "Only Apex and Flow targets are looked up in the org.",
    cure: "Confirm by hand that the agent's user may call it, and accept the warning.",
    failing: calling("externalService://Carrier"),
    passing: calling("flow://Find"),
    check: withFitUser((script) =>
      each(listTargets(script), ({ entry: at, scheme, address }) =>
        scheme === "apex" || scheme === "flow" ? null : { at, message: `Check access to ${shown(address)} by hand.` },
      ),
    ),
  },
  {
    id: "ASV-ORG-006",
    severity: "blocking",
    topic: "reference",
    summary: "An action's Apex class is missing",
    reason: "Publishing fails on a target that the org lacks.",
    cure: "Deploy the class, or correct its name.",
    failing: calling("apex://Nowhere"),
    passing: calling("apex://Finder"),
    check: withOrg((script, { classes }) => {
      if (!classes.ok) return [unanswered(FILE, "The Apex classes", classes)];
      return each(listTargets(script, "apex"), ({ entry: at, address }) =>
        classes.value.has(address) ? null : { at, message: `The org has no Apex class for ${shown(address)}.` },
      );
    }),
  },
  {
    id: "ASV-ORG-007",
    severity: "blocking",
    topic: "reference",
    summary: "A connection's Flow is missing or inactive",
    reason: "The hand-off to a person would have nowhere to go.",
    cure: "Deploy and activate the Omni-Channel Flow, or correct its name.",
    failing: withConnection(route("flow://Draft")),
    passing: withConnection(route()),
    check: withOrg((script, { flows }) => {
      const routes = listRoutes(script);
      if (routes.length === 0) return "not-applicable";
      if (!flows.ok) return [unanswered(FILE, "The connections' Flows", flows)];
      return each(routes, (target) => flowFault(target, flows.value));
    }),
  },
]);

type OrgCheck = (script: Script, org: OrgFacts) => Result;

function withOrg(check: OrgCheck): Spec["check"] {
  return (script, { org }) => (org ? check(script, org) : "not-checked");
}

/** Permissions matter where a Service Agent calls something, and can be judged only once its user is sound. */
function withFitUser(check: OrgCheck): Spec["check"] {
  return withOrg((script, org) => {
    if (script.kind !== "service" || listTargets(script).length === 0) return "not-applicable";
    return org.userFault?.ok && org.userFault.value === null ? check(script, org) : "not-checked";
  });
}

function unanswered(at: Flag["at"], what: string, { reason }: { reason: string }): Flag {
  return { at, severity: "warning", message: `${what} could not be looked up: ${reason}.` };
}

function flowFault({ entry: at, address }: ActionTarget, flows: ReadonlyMap<string, boolean>): Flag | null {
  const isActive = flows.get(address.toLowerCase());
  if (isActive === undefined) return { at, message: `The org has no Flow called ${shown(address)}.` };
  return isActive ? null : { at, message: `The Flow ${shown(address)} has no active version.` };
}

function calling(target: string): string {
  return agent({ kind: SERVICE, block: action({ target }) });
}
