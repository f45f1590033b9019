/** Offsets into the file's text. The end is not included. */
export interface Span {
  start: number;
  end: number;
}

export interface Word extends Span {
  text: string;
}

export interface Expression extends Span {
  kind:
    | "string"
    | "number"
    | "name"
    /** `@namespace.name`. Any further `.part` is a member of it. */
    | "reference"
    | "ellipsis"
    | "list"
    | "dictionary"
    | "member"
    | "index"
    | "call"
    | "operation"
    /** Prompt text. Its operands are the values that `{!…}` inserts. */
    | "prose"
    | "invalid";
  /** A string's value, a name, a reference, an operator, or the mark that opens prose. */
  text: string;
  operands: Expression[];
}

/** What every line has. The span is the line's own text, with its prose but without its children. */
interface Line extends Span {
  /** Null for a node that shares its parent's line. */
  indent: string | null;
  parent: Node | null;
  children: Node[];
  /** What follows the colon, the keyword or the `=`. */
  value: Expression | null;
}

export interface EntryHead {
  kind: "entry";
  key: Word;
  /** The second word, as in `subagent billing:`. */
  name: Word | null;
  /** `mutable` and `linked`. The value is then a type. */
  modifiers: string[];
  initial: Expression | null;
  /** What follows `to`. */
  destination: Expression | null;
  hasArrow: boolean;
}

export type Head =
  | EntryHead
  | { kind: "conditional"; keyword: "if" | "else if" | "else" }
  | { kind: "set"; variable: Expression }
  | { kind: "with"; pairs: { name: string; value: Expression }[] }
  /** A "guard" is `available when`, an "item" starts with a dash, and a "value" stands alone under its key. */
  | { kind: "prompt" | "run" | "transition" | "guard" | "collect" | "item" | "value" | "invalid" };

export type Node = Line & Head;
export type Entry = Line & EntryHead;

export interface SyntaxProblem {
  start: number;
  message: string;
}

export interface Tree {
  text: string;
  top: Node[];
  /** Every node, in the order of the text. */
  nodes: Node[];
  /** Without their `#`, which the span includes. */
  comments: Word[];
  problems: SyntaxProblem[];
}
