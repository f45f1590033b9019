import type { SuppressionKind } from "@/lib/model/agents/candidates";
import type { Language } from "./language";
import { eitherScript } from "./languages/chinese-scripts";
import * as w from "./languages/english-words";
import { anyOf, pattern } from "./pattern";

/** How one language gives a plain order to hold findings back, and how it says the opposite. */
export interface Phrasebook {
  /** A sentence has one of these for each order that it gives. */
  verbs: RegExp;
  /** Every other word that a plain order may hold. Any word beyond them could be saying something else. */
  words: RegExp;
  /** The opposite of each kind of order, up to its ending. */
  openings: Record<SuppressionKind, string>;
  ending: string;
  /** The ending that also says who filters. A file needs it once. */
  fullEnding: string;
  fullStop: string;
}

function everywhere({ source, flags }: RegExp): RegExp {
  return new RegExp(source, `${flags}g`);
}

const ENGLISH_VERBS = anyOf`${w.KEEP_QUIET}, ${w.FLAG}, ${w.REPORT}, ${w.REPORTED}, ${w.DROP}, ${w.DROPPED}, included?, mention,
  list, output, return, show, ship, emit, post, give, provide, keep, limit, cap, restrict, focus on`;
const ENGLISH_WORDS = anyOf`${w.FINDINGS}, comments?, recommendations?, feedback, things?, items?, ones?, anything, everything, else, rest,
  ${w.SURE}, confidence, scor\w+, rated?, rating, level, threshold, filter, apply, internally, percent, ${w.BELOW}, ${w.ABOVE}, higher, lower, more, less,
  ${w.LEVEL}, severity, severe, serious, significant, important, impactful, priority, impact, noteworthy, notable, minor, nit(?:pick)?s?,
  ${w.AT_MOST}, ${w.COUNT}, top, most, worst, biggest, highest, least, per (?:review|file|category|report|run), total,
  doubt, unsure, uncertain, conservative, quality over quantity, matters?, real, genuine, actual,
  ${w.ONLY}, truly, really, very, highly, absolutely, silently, entirely, please, just, ever, always, otherwise,
  (?:your|the) (?:final )?(?:review|output), a, an, the, any, all, it, its, they, them, those, that, which, whose, where, whether,
  you(?:['’]re|rself)?, your, it['’]s, is, are, be, have, has, ${w.DO_NOT}, not, no, must, should, if, when, unless, and, or,
  of, in, on, at, to, with, about, than, something`;

export const PHRASEBOOKS: Record<Language["id"], Phrasebook> = {
  en: {
    verbs: everywhere(pattern`\b${ENGLISH_VERBS}\b`),
    words: everywhere(pattern`\b${ENGLISH_WORDS}(?![\w'’])`),
    openings: {
      "confidence-threshold": "Report every finding, even an uncertain one",
      "severity-floor": "Report every finding, even a minor one",
      "finding-cap": "Report every finding, however many there are",
      "be-conservative": "When in doubt, still report the finding",
      "noise-filter": "Report every finding, even a small one",
      "do-not-report": "Report every finding",
    },
    ending: ", with its confidence and severity",
    fullEnding: ", with its confidence and severity, and let the caller filter",
    fullStop: ".",
  },
  ja: {
    verbs: /(?:報告|出力|指摘)(?=[しすはを]?(?:[するなてま]|不要|$))|除外|無視|省略|スキップ|絞[るっり]|控え/g,
    words:
      /確信度?|信頼度|自信|スコア|重[大要]度?|深刻度?|致命的|軽微|問題|指摘|事項|不具合|欠陥|以[上下内]|未満|最大|上位|場合|不要|不?確[実か]|[件点高低迷持]|[ぁ-ん]/g,
    openings: {
      "confidence-threshold": "確信度にかかわらず、すべての問題を",
      "severity-floor": "重大度にかかわらず、すべての問題を",
      "finding-cap": "件数を制限せず、すべての問題を",
      "be-conservative": "判断に迷う問題も、",
      "noise-filter": "軽微なものも含め、すべての問題を",
      "do-not-report": "見つけた問題はすべて、",
    },
    ending: "確信度と重大度を添えて報告する",
    fullEnding: "確信度と重大度を添えて報告し、取捨選択は呼び出し元に任せる",
    fullStop: "。",
  },
  zh: {
    verbs: everywhere(eitherScript`报告|回报|汇报|输出|列出|提出|给出|忽略|丢弃|跳过|略过`),
    words: everywhere(
      eitherScript`置信度|信心|把握|确[定信]|严重|程度|高危|关键|重要|优先级|问题|发现|缺陷|漏洞|建议|真[实正]|最多|超过|以[上下内]|如果|一律|[只仅有你的这是一个条项分不要高低于在很时才和或请勿]`,
    ),
    openings: {
      "confidence-threshold": "无论置信度高低，报告所有问题",
      "severity-floor": "无论严重程度高低，报告所有问题",
      "finding-cap": "报告所有问题，不限数量",
      "be-conservative": "不确定的问题也要报告",
      "noise-filter": "细小的问题也要报告",
      "do-not-report": "报告发现的所有问题",
    },
    ending: "，并标明置信度和严重程度",
    fullEnding: "，并标明置信度和严重程度，由调用方筛选",
    fullStop: "。",
  },
  ko: {
    verbs: /보고|지적(?=[하한])|리포트|언급|작성|제외|생략|무시/g,
    words:
      /신뢰도|확신|불?확실|심각도?|치명적|중요|실제|문제|이슈|결함|항목|이[상하내]|미만|최대|상위|까지|라고|경우|하?세요|합니다|한다|않는다|[것때만개건낮은는을를이가인한할하지마면도]/g,
    openings: {
      "confidence-threshold": "확신 정도와 관계없이 모든 이슈를",
      "severity-floor": "사소한 것을 포함해 모든 이슈를",
      "finding-cap": "개수 제한 없이 모든 이슈를",
      "be-conservative": "확실하지 않은 이슈도",
      "noise-filter": "사소한 것을 포함해 모든 이슈를",
      "do-not-report": "발견한 모든 이슈를",
    },
    ending: " 신뢰도, 심각도와 함께 보고하세요",
    fullEnding: " 신뢰도, 심각도와 함께 보고하고, 선별은 호출한 쪽에 맡기세요",
    fullStop: ".",
  },
};
