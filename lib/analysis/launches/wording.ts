// How people order a launch in plain words. `before` and `after` are the sentence on either side of a name.
import { anyOf } from "../patterns";

export interface Sentence {
  before: string;
  after: string;
}

const pattern = (source: string): RegExp => new RegExp(source, "i");

const AGENT = "(?:sub-?)?agents?";
/** Verbs that are seldom used of anything but an agent. */
const STARTS =
  "launch(?:es|ing)?|(?:re-?)?spawn(?:s|ing)?|(?:re-?)?invok(?:e|es|ing)|dispatch(?:es|ing)?|delegat(?:e|es|ing)|summon|(?:spin|fire) (?:up|off)|kick off|fan out";
const HANDS_OVER =
  "hand(?:s|ed|ing)?(?: \\w+){0,2}[ -]?(?:off|over)|hand|delegat\\w+|dispatched|escalat\\w+|defer(?:s|red)?|rout(?:e|es|ed)|send|pass|assign|forward|switch|submit|give";
/** Verbs that order a launch only when the name is their object. */
const USES =
  "us(?:e|es|ing)|call(?:s|ing)?|(?:re-?)?run(?:s|ning)?|execute|ask|tell|have|let|consult|start|engage|employ|trigger|deploy|activate|request|involve|bring in|task|via|through|resume";
const MARKS = "[\\s`*_\"'\\[(@:]*";
const DETERMINER = "(?:(?:the|an?|our|your|one|two|three|both|each|another|\\d+x?) (?:[\\w-]+ ){0,2})?";
const EARLIER_NAMES =
  '(?:[`*@"]*[\\w:]+[-`*][\\w`*"-]*(?: agent)?(?: \\([^()]*\\))?(?:,? (?:and|or|then|\\+) |, |/)(?:the )?){0,6}';
const OBJECT = `${MARKS}${DETERMINER}(?:${AGENT} )?${EARLIER_NAMES}${MARKS}$`;

const STARTS_SOMETHING = pattern(`\\b(?:${STARTS})\\b|\\b(?:Task|Agent) tool\\b`);
const STARTS_IT = pattern(`\\b(?:${STARTS})\\b${OBJECT}`);
const HANDS_TO_IT = pattern(`\\b(?:${HANDS_OVER})\\b[^.;|]{0,50}?\\bto\\b${OBJECT}`);
const USES_IT = pattern(`\\b(?:${USES})\\b${OBJECT}`);
const WORKS_WITH_IT = pattern(`\\b(?:with|by|to)\\b${OBJECT}`);
const MUST_RUN =
  /^[`*"' ]*(?:(?:sub-?)?agent )?(?:must|should|shall|will) (?:always )?(?:be (?:used|run|called|invoked|launched|consulted)|run|review)/i;
const ORDER_BEFORE =
  /(?:使用|调用|調用|呼叫|启动|啟動|委派|委托|派发|交给|交給|交由|运行|执行|通过|让)[^，。；]{0,12}$|\b(?:usa|usar|utiliza|utilise[rz]?|lance[rz]?|invoca|verwende|nutze|starte) (?:\S+ ){0,3}[`*"@]*$|(?:[Ии]спользуй|[Зз]апусти|[Вв]ызови)\S* (?:\S+ ){0,2}[`*"@]*$/i;
const ORDER_AFTER =
  /^[^、。]{0,16}(?:[をで].{0,10}(?:使|起動|呼|実行|利用)|[にへ].{0,12}(?:委|依頼|渡|任せ))|^[^.]{0,16}(?:[을를로]|에게?) ?.{0,10}(?:사용|호출|실행|위임)/;

const FORBIDS = anyOf(
  /\b(?:do not|don't|never|must not|should not|cannot|no need to|without|avoid)\W+(?:\w+ ){0,2}(?:launch|spawn|invok|dispatch|delegat|us[ei]|call|run|hand)[^;—]*$/,
  /\b(?:instead of|rather than|unlike|not)\W+(?:the )?\W*$/,
  /(?:不要|禁止|不得)[^，。]*$/,
);
/** "Never commit without running…" orders what follows. */
const SETS_CONDITION = /^.*(?:\b(?:never|not|cannot|no)|n['’]t)\b[^;—]*\b(?:without|until|before)\b/i;
/** The line says who launches the writer, and not whom the writer launches. */
const NAMES_ITS_CALLER =
  /\b(?:(?:launched|spawned|invoked|called|dispatched|used|triggered|delegated)(?: \w+)? (?:by|from)|you are|receives? .{0,30}from)\b[^;]{0,40}$/i;

/** The name ends a list of instances. */
const TRAILS_OFF = /^[`*"]*,? etc\b/;

const CALLED_AGENT_AFTER = pattern(
  `^[\`*"'\\])]* ?(?:${AGENT}\\b(?!-)|teammate|(?:サブ)?エージェント|子?代理|智能体|(?:서브)?에이전트)`,
);
const CALLED_AGENT_BEFORE = pattern(`\\b${AGENT}(?: type| named| called)?[*: ]+[\`*"']+$|\\b${AGENT}\\**:\\** *$`);

/** The sentence calls the name an agent. */
export function callsItAgent({ before, after }: Sentence): boolean {
  return CALLED_AGENT_AFTER.test(after) || CALLED_AGENT_BEFORE.test(before);
}

export function deniesLaunch({ before, after }: Sentence): boolean {
  return TRAILS_OFF.test(after) || FORBIDS.test(before.replace(SETS_CONDITION, "")) || NAMES_ITS_CALLER.test(before);
}

/** An order that leaves no doubt that its object is an agent, whatever the name. */
export function ordersOutright({ before }: Sentence): boolean {
  return STARTS_IT.test(before) || (HANDS_TO_IT.test(before) && /hand|delegat|escalat|defer/i.test(before));
}

export function ordersUse({ before }: Sentence): boolean {
  return USES_IT.test(before);
}

/** For a name that is known to stand for the agent. */
export function ordersLaunch(sentence: Sentence): boolean {
  const { before, after } = sentence;
  return (
    STARTS_SOMETHING.test(before) ||
    USES_IT.test(before) ||
    HANDS_TO_IT.test(before) ||
    MUST_RUN.test(after) ||
    ORDER_BEFORE.test(before) ||
    ORDER_AFTER.test(after)
  );
}

const LABELS_STEP = pattern(
  `(?:\\b(?:${AGENT}|executor|owner|worker|delegate)(?: \\w{1,2})?\\**:|→|->|=>)[^|]{0,40}$|^\\W*(?:\\d+[.)]|(?:step|phase|stage|wave) \\w+)${MARKS}$`,
);

/** Such as "Agent: x", "docs → x" or "2. x": an order within a procedure, and a note anywhere else. */
export function labelsStep(sentence: Sentence): boolean {
  return LABELS_STEP.test(sentence.before) || (callsItAgent(sentence) && WORKS_WITH_IT.test(sentence.before));
}

const INTRODUCES_LAUNCHES = pattern(
  `\\b(?:${STARTS}|delegation|hand[ -]?offs?|routing)\\b|\\b(?:${USES})\\b[^.]{0,40}\\b${AGENT}\\b|\\b${AGENT} to (?:use|run|call)|调用|启动|委派|起動|呼び出|委譲|호출|위임`,
);

/** A lead-in, a heading or a table's head that makes an order of each name under it. */
export function introducesLaunches(line: string): boolean {
  return INTRODUCES_LAUNCHES.test(line) && !FORBIDS.test(line) && !/\bwhen (?:not )?to invoke\b/i.test(line);
}

const ORDERS_AGENTS = pattern(`\\b(?:${STARTS}|run)\\b[^.]{0,50}\\b${AGENT}\\b`);

/** Such as "Launch these agents in parallel:". */
export function ordersAgentsBelow(leadIn: string): boolean {
  return ORDERS_AGENTS.test(leadIn) && !FORBIDS.test(leadIn);
}
