import { classifyLine } from "@/lib/documents/markdown-lines";
import type { Block } from "./blocks";
import { WARNS } from "./orders";
import type { Outline } from "./outline";
import { anyOf, pattern } from "./pattern";

/**
 * The words of titles under which an order means what it says. There is no end to the ways of saying "not this", so
 * any other word leaves the order to a writer.
 */
const NEUTRAL = new RegExp(
  String.raw`\b${anyOf`when (?:invoked|reviewing|reporting), review(?:s|ing)?, process, procedure, workflow, steps?, phase, stage, method(?:ology)?,
  approach, strategy, instructions?, rules?, guidelines?, guidance, principles?, policy, standards?, requirements?, criteria, checklist,
  operating, core, key, general, main, final, important, critical, high, real, quality, code, security, notes?, reminders?, tips, best, practices,
  role, mission, goals?, purpose, tasks?, job, responsibilities, overview, tone, style, communication, work, working, how, what,
  outputs?, format(?:ting)?, responses?, results?, deliverables?, report(?:s|ing)?, feedback, findings?, issues?, problems?, bugs, changes, diff,
  analy[sz]e, analysis, assess(?:ment)?, evaluat(?:e|ion), verif(?:y|ication), find, write, present, follow, remember, do, use, apply,
  confidence, severity, priority, prioriti[sz]\w+, scor(?:e|es|ing), rating, levels?, calibration, thresholds?, filter(?:s|ing)?, noise, signal, based,
  always, must, should, only, each, every, these, this, following, below, you, your, the, a, an, and, to, of, for, in, is, are`}\b|` +
    "ステップ|ワークフロー|レビュー|プロセス|フォーマット|ルール|ガイドライン|フィルタ(?:リング)?|呼び出されたら|手順|所見|報告|出力|形式|方針|原則|指摘|確信度|信頼度|の|" +
    "当被调用时|[审審]查|流程|步[骤驟]|[输輸]出|格式|报告|[规規][则則]|原则|[发發][现現]|置信度|工作|的|" +
    "호출 시|리뷰|프로세스|절차|단계|출력|형식|결과|보고|규칙|원칙|신뢰도",
  "gi",
);
/** The title of a whole prompt may hold any subject, if it ends on what the agent is. */
const NAMES_AN_AGENT = pattern`\b${anyOf`agent, reviewer, auditor, checker, analy[sz]er, analyst, hunter, critic, inspector, scanner, specialist, expert, review, audit`}$|レビュアー$|エージェント$|[审審]查[员員]$|리뷰어$`;
const NEGATES = pattern`\b${anyOf`not, never, avoid, skip, ignore, exclu\w+, false.positives?, examples?, bad, wrong, forbidden,
  refus\w+, prohibit\w+, out.of.scope`}\b|n['’]t|ない|不要|勿|않|말 것|❌|✗|✘|🚫|⛔`;
const LIMITS_TO_A_CASE = pattern`\b${anyOf`if, when(?! invoked| reviewing| reporting), unless, modes?, quick, rounds?, summary`}\b|場合|モード|模式|如果|경우|모드`;
/** A whole sentence that is about the lines after it. */
const ANNOUNCES = pattern`\b${anyOf`following, follows, below(?! \d), next, these, here, examples?, bad, wrong, refus\w+, forbidden, prohibit\w+, out.of.scope`}\b`;
const EARLIER_SENTENCES = /^.*(?:[a-z]\. |。)(?=.)/;
const LABEL = /(?:[:：][*_]{0,2}|^\*\*[^*]+\*\*)$/;
const BOLD_LINE = /^\*\*[^*]+\*\*[:：]?$/;
const FINISHED = /[.!?。！？][*_"”)]{0,3}$/;
const LONGEST_LABEL = 40;
const MOST_LINES_ABOVE = 60;

interface LinesAbove {
  labels: number[];
  sentences: number[];
}

/** Why the text above an order, or `before` it in its block, may give a new sentence another meaning. */
export function checkSetting(block: Block, before: string, outline: Outline): string | undefined {
  const { leadIns, headings } = outline.findTitles(block.first);
  const read = (line: number): string => outline.titleAt(line).replace(EARLIER_SENTENCES, "");
  // A table's head names columns, which may be anything.
  const head = block.shape === "row" ? leadIns[0] : undefined;
  const above = findLinesAbove(block, outline, headings[0] ?? -1);
  const sentences = [before.trim().replace(EARLIER_SENTENCES, ""), ...above.sentences.map(read)];
  const lines = [...leadIns, ...above.labels, ...headings];
  const announcing = sentences.filter((sentence) => ANNOUNCES.test(sentence) && !isNeutral(sentence));
  if ([...lines.map(read), ...announcing].some((title) => NEGATES.test(title) || WARNS.test(title)))
    return "Its heading or lead-in would turn a new sentence round.";

  const isName = (line: number): boolean => /^# /.test(outline.lines[line] ?? "") && NAMES_AN_AGENT.test(read(line));
  const titles = lines.filter((line) => line !== head && !isName(line)).map(read);
  if (titles.some((title) => LIMITS_TO_A_CASE.test(title))) return "It holds for one case only.";
  if (announcing.length > 0 || !titles.every(isNeutral)) return "Its heading or lead-in may change what it means.";
  return undefined;
}

function isNeutral(title: string): boolean {
  return !/\p{L}/u.test(title.replace(NEUTRAL, " "));
}

/** What Markdown does not tie to the block: a label over prose, and the sentences that lead up to it or to its list. */
function findLinesAbove(block: Block, outline: Outline, heading: number): LinesAbove {
  const found: LinesAbove = { labels: [], sentences: [] };
  let depth = block.marker.search(/\S|$/);
  let isInReach = true;
  let isOverList = block.shape !== "prose";
  let isOverOwnList = isOverList;
  for (let line = block.first - 1; line > Math.max(heading, block.first - MOST_LINES_ABOVE); line--) {
    const whole = outline.lines[line] ?? "";
    const text = whole.trim();
    if (text === "" || outline.findFence(line)) continue;
    const indent = whole.search(/\S/);
    const shape = classifyLine(whole);
    if (shape !== "prose" || indent > 0) {
      if (shape === "item" && indent < depth) {
        found.sentences.push(line);
        depth = indent;
      }
      isOverList = true;
      isInReach &&= isOverOwnList;
      continue;
    }
    const isShort = isInReach && text.length <= LONGEST_LABEL && !FINISHED.test(text);
    if (LABEL.test(text) || isShort) {
      // A lead-in ends with its list. A bold line is a heading in all but form.
      if (!isOverList || isOverOwnList || BOLD_LINE.test(text)) found.labels.push(line);
      break;
    }
    if (isInReach) found.sentences.push(line);
    [isInReach, isOverList, isOverOwnList] = [false, false, false];
  }
  return found;
}
