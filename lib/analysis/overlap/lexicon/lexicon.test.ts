import { expect, it } from "vitest";
import { groupBy } from "@/lib/model/base/collections";
import { readName } from "../mentions";
import { lexicon, subjectForms } from "./lexicon";
import { parseTable } from "./parse";
import { ROLES } from "./roles";

const forms = subjectForms();

it("gives each form one meaning", () => {
  for (const table of [forms, parseTable(ROLES, "role").filter(({ words, concept }) => words !== concept.id)]) {
    const repeated = [...groupBy(table, ({ words }) => words)].filter(([, same]) => same.length > 1);
    expect(repeated.map(([words]) => words)).toEqual([]);
  }
});

it("defines every broader concept that it names", () => {
  const parents = [...forms, ...parseTable(ROLES, "role")].flatMap(({ concept }) => concept.parent ?? []);
  expect(parents.filter((id) => !lexicon().conceptOf(id))).toEqual([]);
});

it("writes every form so that it can be found", () => {
  const lost = forms.filter(({ words, concept }) => readName(words).mentions[0]?.key !== concept.id);
  expect(lost.map(({ words }) => words)).toEqual([]);
});
