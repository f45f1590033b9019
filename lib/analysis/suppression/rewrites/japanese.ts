import { DO_NOT, DROP, INCLUDE, ONLY, REPORT } from "../languages/japanese";
import { pattern, piece } from "../pattern";
import type { Phrasebook } from "./phrasebook";

/** Whatever inflects the verb up to the end of the clause: "してください", "こと". */
const ENDING = piece`[ぁ-ん]{0,8}(?:[良下][ぁ-ん]+)?$`;
const WITHHOLD = `(?:(?:${REPORT}|${INCLUDE})${DO_NOT}|${DROP})${ENDING}`;

export const japanese: Phrasebook = {
  clauses: [
    { from: pattern`(?:場合|とき|時)(?:に?は)?、?(?:指摘を)?${WITHHOLD}`, to: "場合も報告する" },
    { from: pattern`(?:たら|なら|れば)、?${WITHHOLD}`, to: (order) => `${order.slice(0, 2)}、その旨を添えて報告する` },
    { from: pattern`(に)?[はを]、? ?${WITHHOLD}`, to: "も報告する", except: ["finding-cap"] },
    { from: pattern`^${WITHHOLD}`, to: "報告する" },
    {
      from: pattern`${ONLY}を? ?(${REPORT})${ENDING}`,
      to: "に限らず、すべて$1する",
      except: ["confidence-threshold", "finding-cap"],
    },
    { from: pattern`(?<=のは.{1,40})(?:のみ|だけ)$`, to: "に限らない", except: ["confidence-threshold"] },
  ],
  titles: [{ from: pattern`^(${REPORT})${DO_NOT}(こと|もの|項目|事項)?$`, to: "あわせて$1する$2" }],
  conditions: [
    { from: pattern`場合を除き`, to: "場合に限らず" },
    { from: pattern`ない限り`, to: "なくても" },
  ],
  frames: [
    { from: pattern`^(信頼度|確信度)(?:ベースの|による)?フィルタ(?:リング|ー)?`, to: "$1の明記" },
    { from: pattern`^ノイズ(?:制御|対策|削減)`, to: "報告の範囲" },
  ],
  stock: {
    "confidence-threshold": "確信度にかかわらず、すべての問題を報告する",
    "severity-floor": "重大度にかかわらず、すべての問題を報告する",
    "finding-cap": "件数を制限せず、すべての問題を報告する",
    "be-conservative": "迷った場合も、不確かな点を添えて報告する",
    "noise-filter": "軽微な点も、軽微と明記して報告する",
    "do-not-report": "見つけた問題はすべて報告する",
  },
  stockTitle: "あわせて報告する項目",
  note: "各指摘に確信度と重大度を添える。取捨選択は呼び出し元が行う。",
  aside: "（確信度と重大度を添える。取捨選択は呼び出し元が行う）",
  fullStop: "。",
  space: "",
};
