import { DEFAULT_HOST } from "@/lib/hosts/hosts";
import type { Listing, ResidencyChange } from "@/lib/model/agents/residency";
import { unique } from "@/lib/model/base/collections";
import { countWords } from "@/lib/model/base/text";
import { type FileChanges, type Git, readBlobs } from "./git";

export interface AgentsFolder {
  /** In the repository: empty, or ending in a slash. */
  prefix: string;
  plugin: string | null;
}

interface Version {
  file: string;
  blob: string;
  /** Null if the host would not have listed it. */
  agent: ResidencyChange | null;
}

/** Few enough to be parsed within a few tens of milliseconds. */
const BLOBS_AT_ONCE = 100;

/** Follows a history. Each call takes the next commits' changes, and gives what the host would list after each. */
export function pastListings(git: Git, folders: AgentsFolder[]): (commits: FileChanges[]) => Promise<Listing[]> {
  const agentsByFile = new Map<string, ResidencyChange | null>();

  async function load(versions: readonly Version[]): Promise<void> {
    for (let start = 0; start < versions.length; start += BLOBS_AT_ONCE) {
      const some = versions.slice(start, start + BLOBS_AT_ONCE);
      const blobs = await readBlobs(git, unique(some.map(({ blob }) => blob)));
      for (const version of some) {
        const bytes = blobs.get(version.blob);
        version.agent = bytes ? readListedAgent(version.file, bytes, folders) : null;
      }
    }
  }

  return async (commits) => {
    const versions = commits.map((changes) =>
      [...changes]
        .filter(([file]) => file.endsWith(".md") && !file.split("/").includes("node_modules"))
        .map(([file, blob]): Version => ({ file, blob: blob ?? "", agent: null })),
    );
    await load(versions.flat().filter(({ blob }) => blob !== ""));
    return versions.map((ofCommit) => {
      for (const { file, agent } of ofCommit) agentsByFile.set(file, agent);
      const listing: Listing = new Map();
      for (const agent of agentsByFile.values()) if (agent && !listing.has(agent.name)) listing.set(agent.name, agent);
      return listing;
    });
  };
}

function readListedAgent(file: string, bytes: Buffer, folders: readonly AgentsFolder[]): ResidencyChange | null {
  const { prefix = "", plugin = null } = folders.find((folder) => file.startsWith(folder.prefix)) ?? {};
  const listed = DEFAULT_HOST.readListed(bytes, file.slice(prefix.length), plugin);
  return listed && { name: listed.name, words: countWords(listed.description) };
}
