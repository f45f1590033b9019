import fs from "node:fs";
import type { Database } from "better-sqlite3";
import { groupBy } from "@/lib/model/base/collections";
import { messageOf, systemCodeOf } from "@/lib/model/base/errors";
import type { Outcome, Reading } from "@/lib/model/scanning/host-usage";
import { DAY_MS } from "@/lib/model/usage";
import { failure, unreadable } from "@/lib/usage/failures";
import { type FoundFile, foundFile, NOTHING_READ, readerVersionIn, unchangedSummary } from "@/lib/usage/follow";
import { measureRun, REPLY_COLUMNS, type Reply, replySchema } from "./cost";
import { callRecords, childRecord, mainRecord, messageSchema, type Session, sessionSchema } from "./rows";

/** The database also holds credentials. These tables and columns are all that is ever queried. */
const SESSION_TABLES = ["session", "session_v2"];
const MESSAGE_TABLES = [
  { table: "message", id: "id", agent: "role", tool: null },
  { table: "part", id: "message_id", agent: null, tool: "task" },
  { table: "session_message", id: "id", agent: "type", tool: "subagent" },
] as const;
type MessageTable = (typeof MESSAGE_TABLES)[number];

const READER_VERSION = 2;

/** A call's row is rewritten when the call ends, so recent rows are looked at again. */
const REREAD_MS = 2 * DAY_MS;

/** Sets a fault of OpenCode's database apart from a fault of ours, which has the same codes. */
class SourceError extends Error {}

export async function readOpenCode(path: string, reading: Reading): Promise<Outcome> {
  try {
    const stats = fs.statSync(path);
    if (!stats.isFile()) return failure("unreadable", "This is not a regular file. Check OPENCODE_DB.");
    const file = withJournal(foundFile(path, stats, READER_VERSION));
    const summary = unchangedSummary(file, reading) ?? { ...NOTHING_READ, span: await readDatabase(path, reading) };
    reading.store.saveFile({ path, stamp: file.stamp, summary, cursor: null });
    return { ...failure("ok", null), period: summary.span && { from: summary.span.from, to: reading.now } };
  } catch (error) {
    return error instanceof SourceError ? explainFault(error) : unreadable(error);
  }
}

/** Recent rows are in the write-ahead log alone. */
function withJournal(file: FoundFile): FoundFile {
  const journal = fs.statSync(`${file.path}-wal`, { throwIfNoEntry: false });
  return journal?.size ? { ...file, stamp: `${file.stamp}+${journal.size}:${journal.mtimeMs}` } : file;
}

function explainFault({ cause, message }: SourceError): Outcome {
  const code = systemCodeOf(cause) ?? "";
  if (/^SQLITE_(BUSY|LOCKED)/.test(code))
    return failure("unreadable", "Another program has it locked. Try again once OpenCode is idle.");
  if (/^SQLITE_(CANTOPEN|READONLY|PERM|IOERR)/.test(code))
    return failure("unreadable", `It cannot be opened (${code}). Check its permissions and its folder's.`);
  return failure("not-understood", `It is not a database of OpenCode 1 or 2 (${message}). Check OPENCODE_DB.`);
}

function fromSource<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw new SourceError(messageOf(cause), { cause });
  }
}

function* queryRows(database: Database, query: string, ...values: unknown[]): Generator<unknown> {
  try {
    yield* database.prepare(query).iterate(...values);
  } catch (cause) {
    throw new SourceError(messageOf(cause), { cause });
  }
}

function listColumns(database: Database, table: string): unknown[] {
  return fromSource(() => database.prepare("SELECT name FROM pragma_table_info(?)").pluck().all(table));
}

/** Gives the span of its sessions. */
async function readDatabase(path: string, reading: Reading): Promise<{ from: number; to: number } | null> {
  const database = fromSource(() => reading.openDatabase(path));
  try {
    const sessions = await readSessions(database, reading);
    const from = [...sessions.values()].reduce((least, each) => Math.min(least, each.time_created), reading.now);
    const known = reading.store.files.get(path);
    const before = known?.stamp && readerVersionIn(known.stamp) === READER_VERSION ? known.summary.span : null;
    // Older sessions than last time mean another database, or an import.
    await readMessages(database, sessions, before && before.from <= from ? before.to - REREAD_MS : 0, reading);
    return sessions.size > 0 ? { from, to: reading.now } : null;
  } finally {
    database.close();
  }
}

/** An upgraded database has both tables. The same session is then the same event. */
async function readSessions(database: Database, reading: Reading): Promise<Map<string, Session>> {
  const tables = SESSION_TABLES.map((table) => ({ table, columns: listColumns(database, table) })).filter(
    ({ columns }) => ["id", "parent_id", "time_created"].every((column) => columns.includes(column)),
  );
  if (tables.length === 0) throw new SourceError("it has no table of sessions");

  const sessions = new Map<string, Session>();
  for (const { table, columns } of tables) {
    const wanted = Object.keys(sessionSchema.shape).filter((column) => columns.includes(column));
    for (const row of queryRows(database, `SELECT ${wanted.join(", ")} FROM ${table}`)) {
      const session = sessionSchema.safeParse(row).data;
      if (!session) throw new SourceError(`the rows of ${table} have an unknown shape`);
      sessions.set(session.id, session);
      if (session.parent_id) reading.store.add(childRecord(session));
      else if (session.agent) reading.store.add(mainRecord(session, session.agent));
      await reading.advance(0);
    }
  }
  return sessions;
}

async function readMessages(
  database: Database,
  sessions: ReadonlyMap<string, Session>,
  since: number,
  reading: Reading,
): Promise<void> {
  const { store, advance } = reading;
  const mains = new Set<string>();
  for (const layout of MESSAGE_TABLES.filter(({ table }) => listColumns(database, table).length > 0)) {
    const runs = new Map<string, Session>();
    for (const row of queryRows(database, buildQuery(layout), since)) {
      await advance(0);
      const message = messageSchema.safeParse(row).data;
      if (!message) continue;
      const session = sessions.get(message.session_id);
      for (const record of callRecords(message, session?.directory)) store.add(record);
      if (session?.parent_id) runs.set(session.id, session);

      const main = session && !session.parent_id && message.agent ? mainRecord(session, message.agent) : null;
      if (!main || mains.has(main.key)) continue;
      mains.add(main.key);
      store.add(main);
    }
    if (layout.agent && runs.size > 0) await readCosts(database, layout, runs, reading);
  }
}

/** From all of a run's replies, since it may have been resumed. */
async function readCosts(
  database: Database,
  { table, agent }: MessageTable,
  runs: ReadonlyMap<string, Session>,
  { store, advance }: Reading,
): Promise<void> {
  const query = `SELECT session_id, ${REPLY_COLUMNS} FROM ${table}
    WHERE session_id IN (SELECT value FROM json_each(?)) AND iif(json_valid(data), ${selectRole(agent)} = 'assistant', 0)`;
  const replies: Reply[] = [];
  for (const row of queryRows(database, query, JSON.stringify([...runs.keys()]))) {
    replies.push(replySchema.parse(row));
    await advance(0);
  }
  const byRun = groupBy(replies, (reply) => reply.session_id);
  for (const [id, run] of runs) store.add({ ...childRecord(run), ...measureRun(run, byRun.get(id) ?? []) });
}

function selectRole(agent: MessageTable["agent"]): string {
  return agent === "role" ? "data ->> 'role'" : "type";
}

/** Every recent row comes back, most of them nearly empty: a filter in SQL could hold the process for seconds. */
function buildQuery({ table, id, agent, tool }: MessageTable): string {
  const role = selectRole(agent);
  const agentColumn = agent
    ? `iif(json_valid(data), iif(${role} = 'assistant', data ->> 'agent', NULL), NULL)`
    : "NULL";
  const dataColumn = tool ? `iif(instr(data, '"${tool}"'), data, NULL)` : "NULL";
  return `SELECT ${id} AS id, session_id, time_created, ${agentColumn} AS agent, ${dataColumn} AS data
    FROM ${table} WHERE time_created >= ?`;
}
