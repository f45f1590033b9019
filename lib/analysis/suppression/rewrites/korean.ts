import { DO_NOT, DROP, INCLUDE, REPORT } from "../languages/korean";
import { pattern, piece } from "../pattern";
import type { Phrasebook } from "./phrasebook";

/** Whatever inflects the verb up to the end of the clause: "세요", "을 것". */
const ENDING = piece`[가-힣]{0,5}(?: 것| [됩된][가-힣]+)?$`;
const WITHHOLD = `(?:(?:${REPORT}|${INCLUDE})${DO_NOT}|${DROP})${ENDING}`;

export const korean: Phrasebook = {
  clauses: [
    { from: pattern`(면|경우|때)(?:에?는)? ${WITHHOLD}`, to: "$1 그 점을 밝히고 보고하세요" },
    { from: pattern`[은는을를] ${WITHHOLD}`, to: "도 보고하세요", except: ["finding-cap"] },
    { from: pattern`(^|[는닌] 한 )${WITHHOLD}`, to: "$1보고하세요" },
    {
      from: pattern`만을? ${REPORT}${ENDING}`,
      to: "에 한정하지 말고 모두 보고하세요",
      except: ["confidence-threshold", "finding-cap"],
    },
  ],
  titles: [{ from: pattern`^(${REPORT})하지 ?(?:않을|않는|말아야 할|말) (.+)$`, to: "함께 $1할 $2" }],
  conditions: [
    { from: pattern`지 않는 한`, to: "지 않더라도" },
    { from: pattern`아닌 한`, to: "아니더라도" },
  ],
  frames: [
    { from: pattern`^신뢰도 (?:기반 )?필터링`, to: "신뢰도 표기" },
    { from: pattern`다음 필터`, to: "다음 규칙" },
  ],
  stock: {
    "confidence-threshold": "신뢰도와 관계없이 모든 이슈를 보고하세요",
    "severity-floor": "심각도와 관계없이 모든 이슈를 보고하세요",
    "finding-cap": "개수 제한 없이 모든 이슈를 보고하세요",
    "be-conservative": "확실하지 않아도 그 점을 밝히고 보고하세요",
    "noise-filter": "사소한 점도 사소하다고 밝히고 보고하세요",
    "do-not-report": "발견한 이슈를 모두 보고하세요",
  },
  stockTitle: "함께 보고할 항목",
  note: "각 이슈에 신뢰도와 심각도를 적으세요. 선별은 호출한 쪽에서 합니다.",
  aside: " (신뢰도와 심각도 표기, 선별은 호출한 쪽에서)",
  fullStop: ".",
  space: " ",
};
