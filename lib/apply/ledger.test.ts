import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { sandbox } from "@/lib/testing/sandbox";
import { workspaceOf } from "@/lib/testing/workspace";
import { flushLedgers, queueLedgerUpdate } from "./ledger";

const FILE = "home/.claude/stocktake/results.json";
const totals = { evaluated_at: "2026-01-02T03:04:05Z", total_desc_words: 40 };
const entry = (key, fields, more = {}) => ({ kind: "entry", key, fields, totals, ...more });

function setUp(content) {
  const box = sandbox(content === undefined ? {} : { [FILE]: content });
  const { db } = workspaceOf(box);
  const flush = (...updates) => {
    for (const update of updates) queueLedgerUpdate(db, box.at(FILE), update);
    return flushLedgers(db);
  };
  return { box, flush };
}

describe("flushLedgers", () => {
  it("creates the file with the first verdict, never with totals", () => {
    const { box, flush } = setUp();
    expect(flush({ kind: "totals", totals })).toEqual([]);
    expect(box.exists("home/.claude")).toBe(false);

    const fields = { verdict: "Keep", known_findings: ["a", "b"] };
    flush(entry("scout", fields));
    expect(box.read(FILE)).toBe(`${JSON.stringify({ ...totals, agents: { scout: fields } }, null, 2)}\n`);
  });

  it("changes only what it is given", () => {
    const text = (verdict, more) =>
      `\uFEFF{\r\n\t"mine": 12345678901234567890,\r\n\t"agents": {\n\t\t"b": {\r\n\t\t\t"note": "\\u00e9",\r\n\t\t\t"verdict": "${verdict}"${more}\r\n\t\t},\r\n\t\t"7": [1.0]\r\n\t}\r\n}`;
    const { box, flush } = setUp(text("Keep", ""));
    flush(entry("b", { verdict: "Retire", action: "pending" }));
    expect(box.read(FILE)).toBe(text("Retire", ',\r\n\t\t\t"action": "pending"'));
    flush(entry("b", { verdict: "Keep", action: null }));
    expect(box.read(FILE)).toBe(text("Keep", ""));
  });

  it("moves the totals only when told to", () => {
    const { box, flush } = setUp('{"total_desc_words":1,"agents":{}}');
    flush(entry("a", { verdict: "Keep" }));
    expect(box.read(FILE)).toBe('{"total_desc_words":1,"agents":{"a":{"verdict":"Keep"}}}');
    flush({ kind: "totals", totals });
    expect(JSON.parse(box.read(FILE))).toEqual({ ...totals, agents: { a: { verdict: "Keep" } } });
  });

  it.each(["__proto__", "constructor", 'quo"te'])("takes %s as a name", (name) => {
    const { box, flush } = setUp("{}");
    flush(entry(name, { verdict: "Keep" }), entry(name, { reason: "Why" }));
    expect(Object.entries(JSON.parse(box.read(FILE)).agents)).toEqual([[name, { verdict: "Keep", reason: "Why" }]]);
  });

  it("keeps a renamed entry's place and unknown keys", () => {
    const { box, flush } = setUp('{"agents":{"old":{"mine":1},"z":{}}}');
    flush(entry("new", { verdict: "Keep" }, { movedFrom: "old" }));
    expect(box.read(FILE)).toBe('{"agents":{"new":{"mine":1,"verdict":"Keep"},"z":{}}}');
  });

  it("edits the entry that counts where a key stands twice, and replaces one that is no object", () => {
    const { box, flush } = setUp('{"agents":{"a":{},"a":{"action":"x","action":"y"},"b":null}}');
    flush(entry("a", { verdict: "Keep", action: null }), entry("b", { verdict: "Keep" }));
    expect(JSON.parse(box.read(FILE)).agents).toEqual({ a: { verdict: "Keep" }, b: { verdict: "Keep" } });
  });

  it.each([
    ["torn", '{"agents": {', /not valid JSON/],
    ["conflicted", '{\n<<<<<<< HEAD\n"a": 1\n=======\n"a": 2\n>>>>>>> theirs\n}', /merge-conflict/],
    ["empty", "", /empty/],
    ["misshapen", '{"agents": []}', /wrong shape/],
    ["Latin-1", Buffer.from('{"caf\xe9": 1}', "latin1"), /not UTF-8/],
  ])("leaves a %s ledger alone, and writes once it is mended", (_, content, message) => {
    const { box, flush } = setUp(content);
    expect(flush(entry("a", { verdict: "Keep" }))).toMatchObject([
      { path: box.at(FILE), message: expect.stringMatching(message) },
    ]);
    expect(fs.readFileSync(box.at(FILE))).toEqual(Buffer.from(content));

    box.write(FILE, "{}");
    expect(flush()).toEqual([]);
    expect(JSON.parse(box.read(FILE)).agents.a).toEqual({ verdict: "Keep" });
  });

  it("respects a read-only ledger", () => {
    const { box, flush } = setUp("{}");
    fs.chmodSync(box.at(FILE), 0o444);
    expect(flush(entry("a", { verdict: "Keep" }))[0].message).toMatch(/read-only/);
    expect(box.read(FILE)).toBe("{}");
  });

  it.each(["{}", null])("writes through a link (target: %s)", (content) => {
    const { box, flush } = setUp();
    if (content) box.write("dotfiles/ledger.json", content);
    fs.mkdirSync(box.at(FILE, ".."), { recursive: true });
    fs.symlinkSync("../../../dotfiles/ledger.json", box.at(FILE));
    flush(entry("a", { verdict: "Keep" }));
    expect(fs.lstatSync(box.at(FILE)).isSymbolicLink()).toBe(true);
    expect(JSON.parse(box.read("dotfiles/ledger.json")).agents.a.verdict).toBe("Keep");
  });
});
