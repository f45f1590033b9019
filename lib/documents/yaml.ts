import {
  type AliasEvent,
  COLLECTION_STYLE,
  CORE_SCHEMA,
  EVENT_ID,
  type Event,
  getScalarValue,
  type MappingEvent,
  NOT_RESOLVED,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
  YAMLException,
} from "js-yaml";
import { clip, formatNumber } from "@/lib/model/base/text";
import { LIMITS } from "@/lib/model/scanning/limits";
import {
  catchRefusal,
  listNode,
  type Member,
  mapNode,
  type Node,
  overLimit,
  type ParsedTree,
  type Quirks,
  Refusal,
  type Source,
  type Spot,
  scalarNode,
  spotAt,
  tooDeep,
} from "./tree";
import { explainYamlFault } from "./yaml-faults";

const MAX_ALIASES = 100;
/** Some ten thousand keys. Each is looked at by many rules. */
const MAX_VALUES = 25_000;
/** The parser refuses these, and the hosts take them as text. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const UNPRINTABLE = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]/g;
/** The parser takes these for indentation if a bracket follows. */
const INNER_TAB = /\t(?<=\S[ \t]{1,80})/g;
const LEADING_COMMA = /^([\w-]+:[ \t]+|),/gm;

// The parser's events say where words stand, but not where marks do. These lead from the last words to a mark.
const GAP = String.raw`\s|#[^\n]*(?:\n|$)`;
const UP_TO_HEADER = new RegExp(String.raw`(?:${GAP}|[-?:]|[&!]\S*)*`, "y");
const PAST_BRACKET = new RegExp(String.raw`(?:${GAP}|[,?:])*[\]}]`, "y");
const PAST_END = new RegExp(String.raw`(?:${GAP}|\.\.\.)*`, "y");
const PAST_INDICATOR = {
  key: new RegExp(String.raw`(?:${GAP}|,)*\??`, "y"),
  value: new RegExp(String.raw`(?:${GAP})*:[ \t]*`, "y"),
  item: new RegExp(String.raw`(?:${GAP})*-[ \t]*`, "y"),
};

type Role = keyof typeof PAST_INDICATOR;

export interface YamlQuirks extends Quirks {
  /** Of two equal keys the last wins, and a key or its value may start with a comma. Otherwise each is a fault. */
  isLenient?: boolean;
}

/** Gives up early on input that is built to explode. Blank YAML is an empty map. */
export function parseYaml(source: Source, quirks: YamlQuirks = {}): ParsedTree {
  const yaml = quirks.standIn ?? source.text;
  return catchRefusal(source, () => {
    const events = listEvents(quirks.isLenient ? yaml.replace(LEADING_COMMA, "$1x") : yaml);
    if (events.length === 0) return mapNode(spotAt(source, yaml.length), [], true);
    return new TreeBuilder(events, yaml, source, quirks).readDocument();
  });
}

function listEvents(yaml: string): Event[] {
  const standIn = yaml.replace(UNPRINTABLE, "\ufffd").replace(INNER_TAB, " ");
  try {
    // A key and a scalar each take a level of the parser's, and none of ours.
    return parseEvents(standIn, { maxDepth: LIMITS.nesting + 3 });
  } catch (thrown) {
    throw thrown instanceof YAMLException ? explainYamlFault(thrown, standIn) : thrown;
  }
}

class TreeBuilder {
  /** The first event opens the document. */
  private next = 1;
  /** Where the text that has been read ends. */
  private offset = 0;
  private aliases = 0;
  /** The event at which each anchor's value starts. */
  private readonly anchors = new Map<string, number>();

  constructor(
    private readonly events: readonly Event[],
    private readonly yaml: string,
    private readonly source: Source,
    private readonly quirks: YamlQuirks,
  ) {}

  readDocument(): Node {
    const tree = this.readNode("key", 1);
    if (this.next + 1 < this.events.length) throw new Refusal(this.skip(PAST_END), "it holds a second YAML document");
    return tree;
  }

  private readNode(role: Role, depth: number): Node {
    const event = this.events[this.next++] as AliasEvent | ScalarEvent | SequenceEvent | MappingEvent;
    if (depth > LIMITS.nesting) throw tooDeep(this.offset);
    if (this.next > MAX_VALUES) throw overLimit(this.offset, `${formatNumber(MAX_VALUES)} YAML keys and values`);
    if (event.type === EVENT_ID.ALIAS) return this.readAlias(event, depth);
    if (event.anchorEnd !== -1) this.anchors.set(this.yaml.slice(event.anchorStart, event.anchorEnd), this.next - 1);
    return event.type === EVENT_ID.SCALAR ? this.readScalar(event, role) : this.readCollection(event, depth + 1);
  }

  /** Reads the anchor's value again, which also gives an end to one that holds itself. */
  private readAlias({ anchorStart, anchorEnd }: AliasEvent, depth: number): Node {
    const start = anchorStart - 1;
    if (++this.aliases > MAX_ALIASES) throw overLimit(start, `${MAX_ALIASES} alias expansions`);
    const target = this.anchors.get(this.yaml.slice(anchorStart, anchorEnd));
    if (target === undefined) throw new Refusal(start, "a value starts with * but is not in quotes");
    const [resumeAt, anchors] = [this.next, [...this.anchors]];
    [this.next, this.offset] = [target, (this.events[target] as ScalarEvent).anchorEnd];
    const node = this.readNode("value", depth + 1);
    for (const [name, at] of anchors) this.anchors.set(name, at);
    this.next = resumeAt;
    return { ...node, ...this.passTo(start, anchorEnd) };
  }

  private readScalar(event: ScalarEvent, role: Role): Node {
    const { readScalar = scalarNode } = this.quirks;
    return readScalar(this.placeScalar(event, role), resolveScalar(event, this.yaml));
  }

  private placeScalar({ style, valueStart, valueEnd, anchorEnd, tagEnd }: ScalarEvent, role: Role): Spot {
    if (valueStart === -1) {
      const at = Math.max(anchorEnd, tagEnd, this.skip(PAST_INDICATOR[role]));
      return this.passTo(at, at);
    }
    if (style === SCALAR_STYLE.PLAIN) return this.passTo(valueStart, valueEnd);
    if (style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED)
      return this.passTo(valueStart - 1, valueEnd + 1);
    const header = this.skip(UP_TO_HEADER);
    return this.passTo(header, header + this.yaml.slice(header, valueEnd).trimEnd().length);
  }

  private readCollection({ type, start, style }: SequenceEvent | MappingEvent, depth: number): Node {
    const isBlock = style === COLLECTION_STYLE.BLOCK;
    // In `[a: b]`, the map has no brackets of its own.
    const hasBrackets = !isBlock && (type === EVENT_ID.SEQUENCE || this.opensBraces(start));
    this.offset = hasBrackets ? start + 1 : start;
    const items: Node[] = [];
    const members = type === EVENT_ID.MAPPING ? this.readMembers(depth) : null;
    while (this.hasChild()) items.push(this.readNode("item", depth));
    this.next++;
    const end = hasBrackets ? this.skip(PAST_BRACKET) : this.offset;
    const spot = this.passTo(start, end);
    return members ? mapNode(spot, members, isBlock) : listNode(spot, items, isBlock);
  }

  private opensBraces(start: number): boolean {
    const first = this.events[this.next];
    return this.yaml[start] === "{" && !(first?.type === EVENT_ID.MAPPING && first.start === start);
  }

  private readMembers(depth: number): Member[] {
    const members: Member[] = [];
    const seen = new Set<string>();
    while (this.hasChild()) {
      const { written: key, start, end: keyEnd } = this.readNode("key", depth);
      if (seen.has(key) && !this.quirks.isLenient)
        throw new Refusal(start, `the key "${clip(key, 40)}" is written twice`);
      seen.add(key);
      const node = this.readNode("value", depth);
      members.push({ source: this.source, start, end: node.end, key, keyEnd, node });
    }
    return members;
  }

  private hasChild(): boolean {
    return this.events[this.next]?.type !== EVENT_ID.POP;
  }

  private skip(pattern: RegExp): number {
    pattern.lastIndex = this.offset;
    return pattern.test(this.yaml) ? pattern.lastIndex : this.offset;
  }

  private passTo(start: number, end: number): Spot {
    this.offset = end;
    return { source: this.source, start, end };
  }
}

/** A tag that is unknown, or that does not fit, leaves the text as it is. */
function resolveScalar(event: ScalarEvent, yaml: string): unknown {
  const text = getScalarValue(yaml, event);
  if (event.tagEnd === -1)
    return event.style === SCALAR_STYLE.PLAIN ? CORE_SCHEMA.resolveImplicitScalarTag(text).value : text;
  const name = yaml.slice(event.tagStart, event.tagEnd).replace("!!", "tag:yaml.org,2002:");
  const value = (CORE_SCHEMA.lookupScalarTag(name) ?? CORE_SCHEMA.defaultScalarTag).resolve(text, true, name);
  return value === NOT_RESOLVED ? text : value;
}
