interface Binding {
  keys: readonly string[];
  does: string;
  where: "Everywhere" | "Lists" | "Savings" | "Questions" | "Verdict" | "Decide";
}

/** The only place that names a key, so that what a button hints at and what the help lists cannot drift. */
export const KEYMAP = {
  help: { keys: ["?"], does: "Show the keys", where: "Everywhere" },
  search: { keys: ["/"], does: "Search the agents", where: "Everywhere" },
  close: { keys: ["Escape"], does: "Close, or leave a field", where: "Everywhere" },
  go: { keys: ["g"], does: "Go to a screen: then its letter", where: "Everywhere" },
  proceed: { keys: ["Enter"], does: "Take the next step, on the Overview", where: "Everywhere" },
  nextRow: { keys: ["j"], does: "Next row", where: "Lists" },
  previousRow: { keys: ["k"], does: "Previous row", where: "Lists" },
  openRow: { keys: ["Enter"], does: "Open", where: "Lists" },
  reviewRow: { keys: ["r"], does: "Review", where: "Lists" },
  openSwitch: { keys: ["o"], does: "Open an agent's switch, on its page or in Review", where: "Savings" },
  applySwitch: { keys: ["y"], does: "Apply the open switch", where: "Savings" },
  leaveSwitch: { keys: ["Escape"], does: "Back, with nothing changed", where: "Savings" },
  switchReason: { keys: ["e"], does: "Give a reason", where: "Savings" },
  undoSwitch: { keys: ["u"], does: "Take the last switch back", where: "Savings" },
  switchedOff: { keys: ["o"], does: "Go to what is switched off", where: "Savings" },
  yes: { keys: ["y"], does: "Yes", where: "Questions" },
  no: { keys: ["n"], does: "No", where: "Questions" },
  nextQuestion: { keys: ["j"], does: "Next question", where: "Questions" },
  previousQuestion: { keys: ["k"], does: "Previous question", where: "Questions" },
  nextEvidence: { keys: ["e"], does: "Next evidence", where: "Questions" },
  dismiss: { keys: ["x"], does: "Dismiss a candidate", where: "Questions" },
  take: { keys: ["t"], does: "Take a model's draft", where: "Questions" },
  takeOffer: { keys: ["c"], does: "Take the answers given for another copy", where: "Questions" },
  previousAgent: { keys: ["["], does: "Previous agent", where: "Questions" },
  nextAgent: { keys: ["]"], does: "Next agent", where: "Questions" },
  queueOrder: { keys: ["s"], does: "Sort the queue the other way", where: "Questions" },
  undo: { keys: ["u"], does: "Undo", where: "Questions" },
  verdict: { keys: ["1", "2", "3", "4", "5", "6", "7"], does: "Choose a verdict", where: "Verdict" },
  editReason: { keys: ["e"], does: "Edit the reason", where: "Verdict" },
  save: { keys: ["Mod+Enter"], does: "Save and go on", where: "Verdict" },
  apply: { keys: ["y"], does: "Apply", where: "Decide" },
  acceptHazards: { keys: ["a"], does: "Accept the harm that a change would do", where: "Decide" },
  decline: { keys: ["n"], does: "Decline", where: "Decide" },
  skip: { keys: ["s"], does: "Skip", where: "Decide" },
  edit: { keys: ["e"], does: "Edit the change", where: "Decide" },
  useStock: { keys: ["Mod+Enter"], does: "Type the stock sentence, on a marked line", where: "Decide" },
  nextDecision: { keys: ["]"], does: "Next decision", where: "Decide" },
  undoDecision: { keys: ["u"], does: "Undo, on a receipt", where: "Decide" },
  closeAudit: { keys: ["c"], does: "Close the audit, on its summary", where: "Decide" },
} as const satisfies Record<string, Binding>;

export type KeyAction = keyof typeof KEYMAP;

export const SCREENS = [
  { href: "/", label: "Overview", letter: "o" },
  { href: "/savings", label: "Savings", letter: "s" },
  { href: "/agents", label: "Agents", letter: "a" },
  { href: "/review", label: "Review", letter: "r" },
  { href: "/decide", label: "Decide", letter: "d" },
  { href: "/overlap", label: "Overlap", letter: "v" },
  { href: "/trends", label: "Trends", letter: "t" },
  { href: "/history", label: "History", letter: "h" },
  { href: "/rules", label: "Rules", letter: "l" },
] as const;
