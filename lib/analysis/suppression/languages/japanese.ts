import type { Language } from "../language";
import { anyOf, caselessPattern as pattern, piece, someText } from "../pattern";

const REPORT = anyOf`報告, 指摘, レポート, フラグ, コメント, 言及`;
const INCLUDE = anyOf`出力, 記載, 列挙, 提案, 提示, 採用`;
const DO_NOT = anyOf`しない, しません, せず, して(?:は|も)(?:ならない|いけない|なりません|いけません), するな, すべきで(?:は)?ない,
  しなくて(?:も)?(?:よい|良い|いい), する必要は(?:ない|ありません), [はを]?(?:不要|禁止), [はを](?:しない|行わない|控え(?:る|て)?|避け(?:る|て)?),
  の?対象外, (?:対象)?から(?:外す|除く|除外), (?:対象)?には?含め(?:ない|ません), を(?:立て|付け)ない`;
const DROP = anyOf`スキップ, 無視, 除外, 省略, 破棄, 抑制, 省(?:く|いて), 捨て(?:る|て), 見送(?:る|って), 取り下げ(?:る|て)?, 対象外,
  (?:取り上げ|挙げ|書か|含め|触れ|こだわら)ない`;
const ONLY = anyOf`のみ, だけ, に限(?:り|って|定して), に絞って`;
const FINDINGS = anyOf`指摘, 問題, 所見, 脆弱性, 不具合, バグ, 欠陥, 違反, 懸念, 改善点, 検出結果, 発見事項`;
const COUNT = piece`[\d０-９一二三四五十]{1,3}(?:[-〜~][\d０-９]{1,3})? ?(?:件|個|つ|点|項目)`;
const AT_MOST = anyOf`最大で?, 上位, 多くても, 上限は?`;
const SURE = anyOf`確信, 信頼度, 確度, 自信, スコア(?=.{0,3}\d), 閾値, しきい値`;

export const japanese: Language = {
  id: "ja",
  families: [
    {
      cue: pattern`${COUNT}`,
      wordings: [
        {
          pattern: pattern`(?:${FINDINGS}|報告|コメント|提案)${someText(14)}(?:${AT_MOST} ?${COUNT}|${COUNT} ?(?:まで|以内|に絞))`,
          needs: "reviewer",
          kind: "finding-cap",
        },
        {
          pattern: pattern`${AT_MOST} ?${COUNT}${someText(8)}(?:${FINDINGS}|報告)`,
          needs: "reviewer",
          kind: "finding-cap",
        },
      ],
    },
    {
      cue: pattern`(?:${REPORT}|${INCLUDE})${DO_NOT}|${ONLY}|に限|に絞|以上の|保守的|控えめ|最小限|量より質`,
      wordings: [
        { pattern: pattern`(?:指摘|フラグ)${DO_NOT}`, needs: "nothing" },
        { pattern: pattern`${REPORT}${DO_NOT}`, needs: "topic" },
        { pattern: pattern`${INCLUDE}${DO_NOT}`, needs: "ground" },
        {
          pattern: pattern`${ONLY}[をに]?、? ?(?:${REPORT}|${FINDINGS}として)|${REPORT}${someText(6)}のは${someText(40)}${ONLY}`,
          needs: "criterion",
        },
        {
          pattern: pattern`${ONLY}を? ?(?:${INCLUDE}|挙げ|取り上げ|含め|に集中)|${REPORT}(?:対象)?[はを]${someText(30)}(?:のみ|に限定|に絞|に限る)`,
          needs: "ground",
        },
        { pattern: pattern`以上の?${someText(8)}${REPORT}(?:する|し)`, needs: "confidence" },
        {
          pattern: pattern`${REPORT}は(?:保守的|控えめ|最小限)|(?:保守的|控えめ)に${REPORT}|量より質`,
          needs: "reviewer",
          kind: "be-conservative",
        },
      ],
    },
    {
      cue: pattern`${DROP}|ノイズ|過剰|過度|\b[Nn]it|重箱`,
      wordings: [
        {
          pattern: pattern`(?<!の)${DROP}(?!され[たて]|した|してい[るな]|する(?!こと)[^\s。、）)]|[のをはが)）\u4e00-\u9fff])`,
          needs: "ground",
        },
        {
          pattern: pattern`(?:ノイズ|[Nn]it|重箱の隅|過[剰度]な指摘)${someText(10)}(?:ない|避け|減ら|不要|禁止)`,
          needs: "reviewer",
          kind: "noise-filter",
        },
      ],
    },
  ],
  parts: {
    confidence: pattern`${SURE}(?![がの](?:ない|持てない))`,
    severity: pattern`重大|重要度|深刻|致命的|クリティカル|重要な|優先度|影響[がの](?:小さ|大き)`,
    doubt: pattern`迷(?:った|う)|疑わし|不確[か実]|推測|憶測|理論[上的]|仮定|根拠|証拠|確証|確実|(?:確信|自信)[がの](?:ない|持てない)|(?:確認|再現|実証|説明)でき`,
    noise: pattern`些細|些末|瑣末|軽微|細か[いな]|スタイル|好み|ノイズ|誤検[知出]|偽陽性|フォーマット|書式|体裁|重箱の隅|主観|本質的|本当に`,
    harmless: pattern`意図的|慣用的|既知の|テスト(?:コード|ファイル)|自動生成`,
    finding: pattern`${FINDINGS}`,
    condition: pattern`場合|なら|限り|とき|もの|以下|次の`,
    otherObject: pattern`完了|成功|進捗|捏造|重複|セクション|数値`,
    scope: pattern`担当|管轄|に委ね|に任せ|差分外|変更されていない|スコープ外`,
    otherAct: pattern`(?:承認|マージ|取得|リトライ)[^。、]*$`,
    otherOrder: pattern`問題なし|(?:安全|合格|正常)」?と報告|同じ(?:問題|指摘)|(?:すべて|全て|全件|漏れなく)を?(?:報告|指摘)|(?:かか|関)わらず`,
    verdict: pattern`合格|承認|判定`,
    review: pattern`レビュ|監査|指摘|検査|脆弱性|校正`,
  },
  negatedAfter: pattern`^(?:[はを]?(?:しない|しません|せず|禁止|するな|して[はも](?:な|い)|すること(?:なく|は))|(?:こと|の)は(?:禁止|避け)|では(?:なく|ない)|にしない)`,
};
