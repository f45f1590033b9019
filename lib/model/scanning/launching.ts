// What a host says about launches, as data. The index that is built from it is shared code.

/** How a text tells this host to launch an agent. Orders in plain words are the same for every host. */
export interface LaunchSyntax {
  /** Parameters of its launching tool, as in `subagent_type: "scout"`. */
  parameters?: readonly string[];
  /** Its launching tools, as in `Task(scout)`. */
  calls?: readonly string[];
  /** What stands directly before the name, as in `@scout`. */
  prefixes?: readonly string[];
  /** Keys of frontmatter or settings whose value is the agent to run, as in `agent: scout`. */
  fields?: readonly string[];
}

/** A folder whose text the host could be led to. */
export interface Area {
  path: string;
  /** A folder that also holds other things, such as the host's state or a program's source, gives Markdown alone. */
  holds: "text" | "markdown";
  /** Its own entries that are never read: transcripts, caches and the like. */
  skips?: RegExp;
  /** The project that relative paths start from. */
  project: string | null;
  plugin: string | null;
  editable: boolean;
}

/** Agents, companions, skills' folders and whatever they point to are searched without being named here. */
export interface Reach {
  areas: Area[];
  /** The Markdown further down in a project that the host loads once it works there, by its path from `folder`. */
  below?: { folder: string; pattern: RegExp };
  /** Whether a launch of that name would find an agent, built-ins included. Null where it cannot be told. */
  hasAgent?(name: string): boolean | null;
}
