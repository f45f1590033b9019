import type { Dialect, Editor } from "@/lib/model/dialect";

export const agentScript: Dialect = {
  id: "agent-script",
  discover: () => ({
    definitions: [],
    subjects: [],
    roots: [],
    companions: [],
    unreadable: [],
    problems: [],
    searched: [],
    facts: {},
  }),
  editor: {} as Editor,
  verdicts: [],
  catalog: { asOf: "2026-12-25", absorbers: [], currentModels: [] },
  hasChecklist: false,
};
