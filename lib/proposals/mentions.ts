/** A place on a line where an agent's name stands for the agent. */
export interface Mention {
  start: number;
  end: number;
  /** It is the name of the agent's file, as in `agents/scout.md`. */
  isFile: boolean;
}

/** How far around a name its context is read, which keeps a huge line linear. */
const REACH = 40;

const INSIDE_A_NAME_BEFORE = /[A-Za-z0-9_]-?$/;
const INSIDE_A_NAME_AFTER = /^(?:-?[A-Za-z0-9_]|\.[a-z]{2,4}\b|:[a-z])/;
const AT_MENTION = /@(?:agent-|subagent\.|topic\.)?$/;
const AGENT_FOLDER = /\bagents?\/(?:[\w.-]+\/)*$/;
const OTHER_FOLDER = /[^.]\/$/;
/** A skill, a slash command, or the agent of that name in some plugin. */
const SOMETHING_ELSE = /(?:\b(?:skills|commands)\/|(?:^|[\s`("'])\/|[a-z0-9]:|\bname: *["']?)$/;

const LAUNCH_KEY = /\b(?:subagent_type|agent_type|agentType|(?:sub)?agent)["']? *[:=] *["']?$/;
const LAUNCH_CALL = /(?:\b(?:Agent|Task)\((?:[\w:-]+, *)*["']?|--agent[ =]["']?)$/;
const HAND_OVER = /\b(?:delegat\w+|hand(?:s|ed)?[ -]?(?:off|over)|escalat\w+) (?:\w+ )?to (?:the )?$/i;
const AGENT_AFTER = /^["']? ?(?:(?:sub-?)?agent\b|(?:サブ)?エージェント|子?代理|智能体|에이전트)/i;
const QUOTES = ['"', "'"];
const SET_APART = ["`", "**"];

/**
 * Finds `name` on a line. A compound name is taken wherever it stands as a word. A plain word, such as "planner",
 * counts only where the text around it marks it as a name; in `isCode`, quotes are enough for that.
 */
export function findMentions(name: string, line: string, isCode: boolean): Mention[] {
  const isPlainWord = !/[-_:/\d]/.test(name);
  const mentions: Mention[] = [];
  for (let start = line.indexOf(name); start !== -1; start = line.indexOf(name, start + name.length)) {
    const end = start + name.length;
    const before = line.slice(Math.max(0, start - REACH), start);
    const after = line.slice(end, end + REACH);
    const isFile = /^\.md\b/.test(after) && !INSIDE_A_NAME_BEFORE.test(before);
    const counts = isFile
      ? AGENT_FOLDER.test(before) || (!isPlainWord && !OTHER_FOLDER.test(before))
      : isName(before, after, isPlainWord, isCode);
    if (counts) mentions.push({ start, end, isFile });
  }
  return mentions;
}

function isName(before: string, after: string, isPlainWord: boolean, isCode: boolean): boolean {
  if (INSIDE_A_NAME_AFTER.test(after)) return false;
  if (AT_MENTION.test(before)) return !after.startsWith("/");
  if (LAUNCH_KEY.test(before) || LAUNCH_CALL.test(before)) return true;
  if (INSIDE_A_NAME_BEFORE.test(before) || SOMETHING_ELSE.test(before)) return false;
  if (!isPlainWord) return true;

  const marks = isCode ? [...SET_APART, ...QUOTES] : SET_APART;
  const isSetApart = marks.some((mark) => before.endsWith(mark) && after.startsWith(mark));
  const isTableCell = before.trimEnd().endsWith("|") && after.trimStart().startsWith("|");
  return isSetApart || isTableCell || AGENT_AFTER.test(after) || HAND_OVER.test(before);
}
