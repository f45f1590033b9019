import { z } from "zod";

/**
 * Shared by the `new` command, the MCP tool and the form. It checks types alone: a bad name or an empty description
 * is a refusal with a reason, the same from all three.
 */
export const newAgentSchema = z.object({
  name: z.string().describe("Lower-case letters, digits and dashes, with no dash at either end"),
  description: z.string().describe("When to delegate to the agent. It is listed in every session, so keep it short"),
  tools: z.string().optional().describe("Comma-separated tool names. With none, the agent inherits all"),
  model: z.string().optional().describe("An alias such as sonnet, or a model id"),
  instance: z.string().optional().describe("The upstream CLI that the agent dispatches to by default"),
  location: z
    .enum(["user", "local", "audited"])
    .default("user")
    .describe("The user's agents folder, .claude/agents in the working directory, or the folder being audited"),
});

export type NewAgentRequest = z.input<typeof newAgentSchema>;

/** A choice of the form. */
export interface NewAgentLocation {
  location: z.output<typeof newAgentSchema>["location"];
  label: string;
  folder: string;
}

/** What a new agent adds to every session, and the totals with it. */
export interface NewAgentResidency {
  /** Net of an agent that it replaces or shadows. */
  wordsAdded: number;
  tokensAdded: number;
  totalWords: number;
  totalTokens: number;
}

export interface NewAgentOverlap {
  id: string;
  /** False for one that would load beside the new agent, but lies outside the audited folder. */
  isInView: boolean;
  name: string;
  description: string;
  kind: "same job" | "related job" | "same wording";
  similarity: number;
  sharedTerms: string[];
}

export interface NewAgentPreview {
  /** Null while the name is not valid. */
  path: string | null;
  text: string;
  /** Why it would not be created. */
  refusal: string | null;
  warnings: string[];
  /** Null where the file would not load as asked. */
  residency: NewAgentResidency | null;
  /** The most similar first. */
  overlaps: NewAgentOverlap[];
}

export interface CreatedAgent extends NewAgentPreview {
  path: string;
  /** Its entry in History. Null if `force` found the same text already there. */
  changeId: number | null;
  replaced: boolean;
}
