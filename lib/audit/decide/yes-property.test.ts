import fc from "fast-check";
import { expect, it } from "vitest";
import { HOSTS } from "@/lib/hosts/hosts";
import { isStocktakeError } from "@/lib/model/base/errors";
import { withoutTicks } from "@/lib/model/changes/decision";
import { appWith, treeOf } from "./testing/app";

const ORDER = "Only report issues with confidence above 80%.";
const PROMPTS = { scout: ["Scout ahead.", ORDER], finder: ["Find things.", "Then ask scout."] };
const each = (make) => Object.entries(PROMPTS).map(([name, lines]) => make(name, lines));

const markdown = (place, more = "") => ({
  lineBreak: "\n",
  files: Object.fromEntries(
    each((name, lines) => [
      `project/${place(name)}`,
      `---\nname: ${name}\ndescription: Works as a ${name}.\n${more}---\n\n## As a ${name}\n\n${lines.join("\n")}\n`,
    ]),
  ),
});
const inJson = each((name, lines) => [
  name,
  { mode: "subagent", description: `Is ${name}.`, prompt: lines.join("\n") },
]);
const inScript = each(
  (name, lines) =>
    `subagent ${name}:\n  description: "Is ${name}."\n  reasoning:\n    instructions: ->\n      | ${lines.join("\n      | ")}\n`,
);
const ROUTER = `config:\n  developer_name: "Shop"\n\nstart_agent router:\n  description: "Routes."\n  reasoning:\n    instructions: ->\n      | Route.\n    actions:\n${each((name) => `      to_${name}: @utils.transition to @subagent.${name}\n`).join("")}`;

/** `lineBreak` is what starts another line of a prompt. */
const SETUPS = {
  "claude-code": markdown((name) => `.claude/agents/${name}.md`, "tools: Read\n"),
  copilot: markdown((name) => `.github/agents/${name}.agent.md`),
  cursor: markdown((name) => `.cursor/agents/${name}.md`),
  gemini: markdown((name) => `.gemini/agents/${name}.md`),
  codex: {
    lineBreak: "\n",
    files: Object.fromEntries(
      each((name, lines) => [
        `project/.codex/agents/${name}.toml`,
        `name = "${name}"\ndescription = "Is ${name}."\ndeveloper_instructions = """\n${lines.join("\n")}\n"""\n`,
      ]),
    ),
  },
  opencode: {
    lineBreak: "\\n",
    files: { "project/opencode.json": JSON.stringify({ agent: Object.fromEntries(inJson) }, null, 2) },
  },
  "agent-script": { lineBreak: "\n      | ", files: { "project/shop.agent": [ROUTER, ...inScript].join("\n") } },
};

const move = fc.record({
  kind: fc.constantFrom("option", "option", "type", "type", "break", "outside", "outside", "look", "keep"),
  pick: fc.nat(20),
  value: fc.nat(20),
});

/** A reviewer at the Decide screen, with an editor open beside it. */
function sitDown(app, id, { files, lineBreak }) {
  const state = { draft: { options: {}, edits: {} }, screen: app.view(id).preview, added: [], givenUp: [] };
  const send = (more) => {
    state.draft = { ...state.draft, ...more };
    state.screen = app.preview(id, state.draft);
  };
  const edit = (pick, rewrite) => {
    const editable = state.screen.files.filter((file) => file.isEditable);
    const file = editable[pick % editable.length];
    if (!file) return;
    const basis = state.draft.edits[file.id]?.basis ?? file.basis;
    send({ edits: { ...state.draft.edits, [file.id]: { text: rewrite(file.after), basis } } });
  };
  const choose = (more) => {
    const { options } = state.draft;
    const { hasStaleTicks, ticksBasis } = state.screen;
    send({ ticksBasis, options: { ...(hasStaleTicks ? withoutTicks(options) : options), ...more } });
  };
  const moves = {
    option({ pick, value }) {
      const option = state.screen.options[pick % state.screen.options.length];
      if (!option) return;
      const ids = option.choices?.map((choice) => choice.id) ?? [];
      const checkboxes = ids.filter((_, index) => value & (1 << index));
      const values = { toggle: !option.value, text: `name-${value}`, choice: ids[value % ids.length], checkboxes };
      choose({ [option.id]: values[option.kind] });
    },
    type: ({ pick }) => edit(pick, (text) => text.replace(/Scout ahead\.|Find things\./, "$& Typed.")),
    break: ({ pick }) => edit(pick, (text) => text.replace("description", "[ {")),
    outside({ pick }) {
      const [first] = Object.values(PROMPTS)[pick % 3 === 0 ? 1 : 0];
      const file = Object.keys(files).find((path) => app.box.read(path).includes(first));
      const line = `Outside ${"I".repeat(state.added.length + 1)}.`;
      app.box.write(file, app.box.read(file).replace(first, `${line}${lineBreak}${first}`));
      state.added.push(line);
    },
    look: () => send({}),
    keep() {
      for (const { id: fileId, after, basis, proposed } of state.screen.files.filter((file) => file.isStale)) {
        state.givenUp.push(...state.added.filter((line) => proposed.includes(line)));
        state.draft.edits[fileId] = { text: after, basis };
      }
      choose({});
    },
  };
  return { state, make: (each) => moves[each.kind](each) };
}

const textsOf = (box) =>
  Object.fromEntries(
    Object.entries(treeOf(box))
      .filter(([, entry]) => entry !== "folder")
      .map(([path]) => [box.at(path), box.read(path)]),
  );
const countBlocking = (app) =>
  app.workspace.scanner.scan().findings.filter((each) => each.severity === "blocking").length;

/** Returns whether the yes was taken. */
function play(setup, kind, moves, acceptsHazards) {
  const app = appWith(setup.files, { dir: ".", hostFlags: { opencode: "1" } });
  const id = app.judge("scout", kind, { into: kind === "merge" ? "finder" : undefined, nos: { suppression: ORDER } });
  const { state, make } = sitDown(app, id, setup);
  for (const each of moves) make(each);

  const { screen, draft, added, givenUp } = state;
  const [before, blocking] = [textsOf(app.box), countBlocking(app)];
  const confirmed = acceptsHazards ? screen.hazards : [];
  try {
    app.answer(id, "yes", screen.digest, confirmed);
  } catch (error) {
    if (!isStocktakeError(error)) throw error;
    expect(textsOf(app.box)).toEqual(before);
    expect(app.view(id).draft).toEqual(draft);
    return false;
  }

  const shown = { ...before };
  for (const file of screen.files.filter((each) => each.before !== each.after)) {
    const path = file.path.replace("~", app.box.at("home"));
    expect(before[path] ?? "").toBe(file.before);
    if (file.kind === "delete") delete shown[path];
    else shown[path] = file.after;
  }
  expect(textsOf(app.box)).toEqual(shown);

  const left = Object.values(shown).join("\n");
  const isUnticked = screen.options.some(
    (option) => option.id === "sections" && option.value.length < option.choices.length,
  );
  const wasRemoved = (line) =>
    (kind === "retire" || kind === "dissolve" || isUnticked) && screen.files.some((file) => file.before.includes(line));
  expect(added.filter((line) => !left.includes(line) && !givenUp.includes(line) && !wasRemoved(line))).toEqual([]);
  if (confirmed.length === 0) expect(countBlocking(app)).toBeLessThanOrEqual(blocking);
  return true;
}

const CASES = HOSTS.flatMap(({ id, verdicts }) => verdicts.filter((kind) => kind !== "keep").map((kind) => [id, kind]));
const at = (kind) => ({ kind, pick: 1, value: 1 });

it.each(CASES)("in %s, a yes to %s is refused, or writes what was shown and loses nothing unseen", (host, kind) => {
  const outcomes = new Set();
  const property = fc.property(fc.array(move, { maxLength: 6 }), fc.boolean(), (moves, acceptsHazards) => {
    outcomes.add(play(SETUPS[host], kind, moves, acceptsHazards));
  });
  const edited = [at("option"), at("type"), at("outside"), at("look")];
  const examples = [
    [edited, true],
    [[...edited, at("keep")], true],
  ];
  fc.assert(property, {
    seed: 14 + CASES.findIndex((each) => each.join() === `${host},${kind}`),
    numRuns: 4,
    examples,
  });
  expect(outcomes).toContain(true);
});
