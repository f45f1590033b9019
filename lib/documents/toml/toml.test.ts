import { expect, test } from "vitest";
import { planReversal } from "../reversal";
import { lineOf } from "../tree";
import { findNode, removeValue, requireTree, setString } from "./edit";
import { parseToml, readPassage } from "./parse";
import { tomlSyntax } from "./syntax";

const file = (text) => ({ path: "/a.toml", text });
const valueIn = (text, ...keys) => findNode(requireTree(file(text)), keys)?.data;

test("a key is found where it stands, and not in a string, a comment or a list that looks like it", () => {
  const text = `# key = 1
a = """
key = "x" ""\\"
[t]""""
b = [ # ]
  { key = 2 }, '[', [1979-05-27 07:32:00],
]
c = ''''key = 3'''''
[[rows]]
key = 4
[ t . "u\\u002ev" ]  # [x]
'w x'.key = { key = "here" }
`;
  const node = findNode(requireTree(file(text)), ["t", "u.v", "w x", "key", "key"]);
  expect([lineOf(node), text.slice(node.start, node.end)]).toEqual([12, '"here"']);
});

test("a fault has its line", () => {
  const { fault } = parseToml(file('a = "x"\n\na = "y"\n'));
  expect(lineOf(fault.at)).toBe(3);
});

test.each([
  ['k = """\n\nOne.\nSay \\"two\\".\n"""', { firstLine: 3, text: 'One.\nSay "two".', folded: false }],
  ['k = "One.\\nTwo."', { firstLine: 1, text: "One.\nTwo.", folded: true }],
])("the lines of %j", (text, passage) => {
  expect(readPassage(findNode(requireTree(file(text)), ["k"]))).toMatchObject(passage);
});

const VALUES = ["plain", "it's", 'end"', "'''", '""""', "a\\b\\", "\nx\n", "tab\t\x7f\x01", "é😀", "$& # no", "a\r\nb"];
test.each(['"old"', "'old'", '"""\nold\n"""', "'''\nold\n'''"])("any text can replace %j", (old) => {
  for (const value of VALUES) {
    const text = setString(file(`# Top\nk = ${old} # Why\nother = 1\n`), ["k"], value);
    expect(valueIn(text, "k")).toBe(value);
    expect(text).toMatch(/^# Top\nk = .* # Why\nother = 1\n$/s);
  }
});

test("untouched lines of a string keep their escapes", () => {
  const text = 'k = """\nCaf\\u00e9 \\"a\\"\nOld.\n"""\n';
  expect(setString(file(text), ["k"], 'Café "a"\nNew "b".\n')).toBe(text.replace("Old.", 'New "b".'));
});

const LAYOUTS = [
  '# Top\nmodel = "m"\n\n[agents.a]\nf = "1" # Why\n\n[agents.b]\nf = "2"\n\n[last]\nx = 1\n',
  '[agents]\na.f = "1"\nb.f = "2"\n',
  '[agents]\na = { f = "1" }\nb = { f = "2" }',
  'agents = { a = { f = "1" }, b = { f = "2" } }\n',
];

function undo(before, after, today) {
  const [was, became, is] = [before, after, today].map((text) => tomlSyntax.read("/a.toml", text));
  const moves = planReversal({ before: was, after: became, today: is });
  return moves.reduce((text, move) => tomlSyntax.reverse("/a.toml", text, move, before), today);
}

test.each(LAYOUTS)("edits of %j are undone by meaning, and a later change stays", (before) => {
  const edited = [
    setString(file(before), ["agents", "b", "f"], "new"),
    setString(file(before), ["agents", "b", "added"], "new"),
    removeValue(file(before), ["agents", "b"]),
    removeValue(file(removeValue(file(before), ["agents", "b"])), ["agents", "a"]),
  ];
  for (const after of edited) {
    expect(valueIn(after)).not.toEqual(valueIn(before));
    expect(valueIn(undo(before, after, `later = 1\n${after}`))).toEqual({ ...valueIn(before), later: 1 });
  }
});

test("a table goes and comes back in its place, with its comments", () => {
  const before = LAYOUTS[0].replace('f = "2"', '# Within\nf = "2" # Beside');
  const after = removeValue(file(before), ["agents", "b"]);
  expect(after).toBe('# Top\nmodel = "m"\n\n[agents.a]\nf = "1" # Why\n\n[last]\nx = 1\n');
  expect(undo(before, after, `${after}y = 2\n`)).toBe(`${before}y = 2\n`);
});
