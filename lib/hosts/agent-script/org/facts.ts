import { z } from "zod";
import { unique } from "@/lib/model/base/collections";
import { type ActionTarget, splitAddress } from "../loading/blocks";
import { findHandOffs, hasPlaceholder, isSampleUser, type Script, type Setting } from "../loading/script";
import type { Query } from "./connect";
import type { Answer } from "./sf";

const AGENT_PROFILE = "Einstein Agent User";

/** What an org says about one script. Null stands for a question that there was no cause to ask. */
export interface OrgFacts {
  /** Why the user cannot run an agent, or null if it can. */
  userFault: Answer<string | null> | null;
  /** The names of the user's permission sets. */
  assigned: Answer<string[]> | null;
  /** The ids of the classes that the agent's own permission set grants. */
  granted: Answer<Set<string>> | null;
  /** Class ids, by the address of each Apex target that has one. */
  classes: Answer<Map<string, string>>;
  /** Whether a Flow has an active version, by its name in lower case. */
  flows: Answer<Map<string, boolean>>;
}

export function askAbout(script: Script, query: Query): OrgFacts {
  const user = findRealUser(script)?.text;
  const userFault = user === undefined ? null : askUser(query, user);
  const classes = askClasses(query, listAddresses(listTargets(script, "apex")));
  const flows = askFlows(query, listAddresses([...listTargets(script, "flow"), ...listRoutes(script)]));

  const isUserFit = user !== undefined && userFault?.ok && userFault.value === null;
  const assigned = isUserFit && listTargets(script).length > 0 ? askAssignments(query, user) : null;
  const accessSet = nameAccessSet(script);
  const hasAccessSet = accessSet !== null && assigned?.ok && assigned.value.some((name) => isSame(name, accessSet));
  const granted = hasAccessSet && classes.ok ? askGrants(query, accessSet, [...classes.value.values()]) : null;
  return { userFault, assigned, granted, classes, flows };
}

/** A Service Agent's user, unless it is left over from a template. */
export function findRealUser({ kind, user }: Script): Setting | null {
  return kind === "service" && user && !hasPlaceholder(user.text) && !isSampleUser(user.text) ? user : null;
}

/** The permission set that, by convention, grants what the agent calls. */
export function nameAccessSet({ identifier }: Script): string | null {
  return identifier && `${identifier.text}_Access`;
}

export function listTargets(script: Script, scheme?: string): ActionTarget[] {
  return script.blocks
    .flatMap((block) => block.actions)
    .flatMap(({ target }) => (target && (scheme === undefined || target.scheme === scheme) ? [target] : []));
}

/** The Flows through which connections hand a conversation over. */
export function listRoutes(script: Script): ActionTarget[] {
  return findHandOffs(script)
    .flatMap(({ routeName }) => (routeName ? [{ entry: routeName.entry, ...splitAddress(routeName.text) }] : []))
    .filter((route) => route.scheme === "flow");
}

/** Salesforce ignores case in names. */
export function isSame(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

function askUser(query: Query, user: string): Answer<string | null> {
  const rows = query(
    `SELECT Username, IsActive, UserType, Profile.Name FROM User WHERE Username = ${literal(user)} LIMIT 1`,
    z.object({ IsActive: z.boolean(), UserType: z.string().nullish(), Profile: relation() }),
  );
  return mapAnswer(rows, ([row]) => {
    if (!row) return "does not exist in the org";
    if (!row.IsActive) return "is inactive";
    if (row.UserType === "AutomatedProcess") return "is an Automated Process user";
    const profile = row.Profile?.Name;
    if (profile === AGENT_PROFILE) return null;
    return `has ${profile ? `the profile "${profile}"` : "no profile"}, not "${AGENT_PROFILE}"`;
  });
}

function askAssignments(query: Query, user: string): Answer<string[]> {
  const rows = query(
    `SELECT PermissionSetId, PermissionSet.Name FROM PermissionSetAssignment WHERE Assignee.Username = ${literal(user)}`,
    z.object({ PermissionSet: relation() }),
  );
  return mapAnswer(rows, (found) => found.flatMap((row) => row.PermissionSet?.Name ?? []));
}

function askGrants(query: Query, setName: string, classIds: string[]): Answer<Set<string>> {
  if (classIds.length === 0) return { ok: true, value: new Set() };
  const sets = query(
    `SELECT Id, Name FROM PermissionSet WHERE Name = ${literal(setName)} LIMIT 1`,
    z.object({ Id: z.string() }),
  );
  if (!sets.ok) return sets;
  const [set] = sets.value;
  if (!set) return { ok: false, reason: "the org returned no such permission set" };
  const filter = `ParentId = ${literal(set.Id)} AND SetupEntityType = 'ApexClass' AND SetupEntityId IN ${list(classIds)}`;
  const rows = query(
    `SELECT SetupEntityId, SetupEntityType FROM SetupEntityAccess WHERE ${filter}`,
    z.object({ SetupEntityId: z.string() }),
  );
  return mapAnswer(rows, (found) => new Set(found.map((row) => row.SetupEntityId)));
}

function askClasses(query: Query, addresses: string[]): Answer<Map<string, string>> {
  if (addresses.length === 0) return { ok: true, value: new Map() };
  const rows = query(
    `SELECT Id, Name, NamespacePrefix FROM ApexClass WHERE Name IN ${list(addresses.flatMap(listLeadingParts))}`,
    z.object({ Id: z.string(), Name: z.string(), NamespacePrefix: z.string().nullish() }),
  );
  return mapAnswer(rows, (found) => {
    const ids = new Map<string, string>();
    for (const address of addresses) {
      const [first = "", second = ""] = listLeadingParts(address);
      const row =
        found.find(({ Name, NamespacePrefix }) => isSame(`${NamespacePrefix}.${Name}`, `${first}.${second}`)) ??
        found.find(({ Name }) => isSame(Name, first));
      if (row) ids.set(address, row.Id);
    }
    return ids;
  });
}

/** `a.b` is either a class and its method, or a namespace and its class. */
function listLeadingParts(address: string): string[] {
  return address.split(/\.|__/, 2);
}

function askFlows(query: Query, names: string[]): Answer<Map<string, boolean>> {
  if (names.length === 0) return { ok: true, value: new Map() };
  // In `Prefix__Name`, the prefix is a package's namespace.
  const bareNames = names.map((name) => name.replace(/^\w+?__/, ""));
  const rows = query(
    `SELECT ApiName, NamespacePrefix, ActiveVersionId FROM FlowDefinitionView WHERE ApiName IN ${list([...names, ...bareNames])}`,
    z.object({ ApiName: z.string(), NamespacePrefix: z.string().nullish(), ActiveVersionId: z.string().nullish() }),
  );
  return mapAnswer(rows, (found) => {
    const flows = new Map<string, boolean>();
    for (const { ApiName, NamespacePrefix, ActiveVersionId } of found) {
      const bare = ApiName.toLowerCase();
      if (NamespacePrefix) flows.set(`${NamespacePrefix.toLowerCase()}__${bare}`, !!ActiveVersionId);
      // An org with a namespace calls its own Flows without it.
      if (!NamespacePrefix || !flows.has(bare)) flows.set(bare, !!ActiveVersionId);
    }
    return flows;
  });
}

function relation(): z.ZodType<{ Name?: string | null } | null | undefined> {
  return z.object({ Name: z.string().nullish() }).nullish();
}

function listAddresses(targets: readonly ActionTarget[]): string[] {
  return unique(targets.map((target) => target.address));
}

function mapAnswer<From, To>(answer: Answer<From>, convert: (value: From) => To): Answer<To> {
  return answer.ok ? { ok: true, value: convert(answer.value) } : answer;
}

function literal(text: string): string {
  const escaped = text.replace(/['\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\r", "\\r");
  return `'${escaped}'`;
}

/** Sorted, so that the same names always make the same query. */
function list(texts: readonly string[]): string {
  return `(${unique(texts).sort().map(literal).join(", ")})`;
}
