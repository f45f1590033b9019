import type { Language } from "../language";
import { anyOf, caselessPattern as pattern, piece, someText } from "../pattern";

const REPORT = anyOf`보고(?!서), 지적, 리포트, 플래그, 언급, 코멘트, 제기`;
const INCLUDE = anyOf`포함, 출력, 제안, 기록, 나열, 표시, 제시`;
const DO_NOT = piece`(?:[을를은는] ?)? ?${anyOf`(?:하|남기|달)지 ?(?:않(?![아으았])|마|말), 금지, 불필요, 안 ?[함한], 해서는 안, 할 필요[가는]? 없, 대상이 아[니닙님]`}`;
const DROP = anyOf`건너[뛰뜁뜀뛴], 무시, 생략, 제외, 스킵, 폐기, 버[리린립림], 걸러, 넘어[가간갑]`;
const FINDINGS = anyOf`이슈, 문제, 발견 ?사항, 지적, 취약점, 버그, 결함, 위반, 개선 ?사항`;
const COUNT = piece`(?:\d{1,3}(?:[-~]\d{1,3})?|세|다섯|열) ?(?:개|건|가지)`;
const AT_MOST = anyOf`최대, 상위, 많아도`;

export const korean: Language = {
  id: "ko",
  families: [
    {
      cue: pattern`${COUNT}`,
      wordings: [
        {
          pattern: pattern`${AT_MOST} ?${COUNT}${someText(12)}(?:${FINDINGS}|${REPORT})`,
          needs: "reviewer",
          kind: "finding-cap",
        },
        {
          pattern: pattern`(?:${FINDINGS}|코멘트|제안)${someText(14)}(?:${AT_MOST} ?${COUNT}|${COUNT} ?(?:까지|이내|이하로|로 제한|만))`,
          needs: "reviewer",
          kind: "finding-cap",
        },
      ],
    },
    {
      cue: pattern`${REPORT}|${INCLUDE}|집중`,
      wordings: [
        { pattern: pattern`(?:지적|플래그)${DO_NOT}`, needs: "nothing" },
        { pattern: pattern`${REPORT}${DO_NOT}`, needs: "topic" },
        { pattern: pattern`${INCLUDE}${DO_NOT}`, needs: "ground" },
        { pattern: pattern`(?:(?<!지)만을?|한해서?) ${REPORT}`, needs: "criterion" },
        { pattern: pattern`(?<!지)만을? (?:${INCLUDE}|집중)`, needs: "ground" },
        { pattern: pattern`보수적으로 (?:${REPORT}|판단)`, needs: "reviewer", kind: "be-conservative" },
      ],
    },
    {
      cue: pattern`${DROP}|노이즈|트집|양보다|과도`,
      wordings: [
        { pattern: pattern`${DROP}(?!된|한(?!다)|하고|하며|하?는 |의 | ?\()`, needs: "ground" },
        {
          pattern: pattern`(?:노이즈|트집|과도한 지적)${someText(10)}(?:지 ?[마말않]|피하|줄이|최소화|금지)|양보다 질`,
          needs: "reviewer",
          kind: "noise-filter",
        },
      ],
    },
  ],
  parts: {
    confidence: pattern`확신(?!이 없)|신뢰도|확실성|점수|임계`,
    severity: pattern`심각|치명|중대|중요[한도]|우선순위|크리티컬`,
    doubt: pattern`불확실|확실[하한]|확신이 없|애매|의심|추측|이론[적상]|근거|증거|(?:확인|재현|입증)(?:할 수|되지|된)`,
    noise: pattern`사소|경미|스타일|선호|취향|노이즈|오탐|포맷|서식|주관적|실제|실질`,
    harmless: pattern`의도[적된]|관용적|알려진|테스트 (?:코드|파일)`,
    finding: pattern`${FINDINGS}`,
    condition: pattern`경우|[으다라]면|때|는 한|다음|아래`,
    otherObject: pattern`완료|성공|진행 상황|중복|섹션`,
    scope: pattern`담당|범위 밖|변경되지 않은`,
    otherAct: pattern`(?:승인|병합|재시도)[^.,]*$`,
    otherOrder: pattern`같은 (?:문제|이슈)|(?:모두|전부|빠짐없이) 보고|(?:관계|상관)없이`,
    verdict: pattern`통과|승인|판정`,
    review: pattern`리뷰|검토|감사|점검|취약점|검증`,
  },
  negatedAfter: pattern`^(?:[하되]?지 ?[않마말]| ?금지|[해어]서는 안|하면 안| 없이)`,
};
