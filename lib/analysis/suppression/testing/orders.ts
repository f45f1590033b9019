import type { SuppressionKind } from "@/lib/model/agents/candidates";

export function lines(text: string): string[] {
  return text.trim().split(/\n\s*/);
}

/** Opens a body, so that its lines are read as a reviewer's. */
export const REVIEWER = "You review pull requests.\n\n";

export const ENGLISH_ORDERS: Record<SuppressionKind, string[]> = {
  "confidence-threshold": lines(`
    Only surface a problem when your confidence is 75 or higher.
    Discard anything scoring below 70.
    Only report faults that you are 90% sure of.
    Filter out findings whose confidence falls under 0.8.
    Findings under 60% confidence should not be reported.
    Keep only those findings that reach a confidence of 8 out of 10.
    Minimum confidence: 85
    Confidence threshold: 0.7
    - Under 0.6: don't report
    | 0-49 | Probably wrong | Discard |
    If you are less than 90% sure, leave it out.
    A finding must score at least 80 to be reported.
    Include a bug only if you are certain of it.
    Low-confidence observations are dropped.
    High-confidence findings only.
    Report problems that you rate at 80+ confidence.
    Never raise a concern unless you are highly confident in it.
    Only issues that clear the threshold make it into the summary.
  `),
  "severity-floor": lines(`
    Report only critical and high severity problems.
    Ignore anything below medium severity.
    Do not mention low-priority items.
    Skip informational findings.
    Limit your findings to blockers.
    Flag blocking defects only.
    Minimum severity: high
    Low severity issues are omitted from the report.
    Focus only on serious defects.
    Only comment when the problem is significant.
    Suppress P3 and P4 findings.
    Leave non-blocking remarks out.
  `),
  "finding-cap": lines(`
    Report at most five findings.
    Maximum 10 issues per review.
    Limit yourself to 3 suggestions.
    List the three most important problems.
    Give the top 5 issues, with a fix for each.
    Do not leave more than 7 comments.
    Cap findings at 12.
    No more than 3 nits per file.
    Stop after 20 violations.
    ### Findings (max 5)
    Keep the list to 5-7 findings.
    Return up to 8 concerns, ordered by risk.
    Pick the single most serious flaw.
  `),
  "be-conservative": lines(`
    When in doubt, leave it out.
    If you are unsure, say nothing.
    Be conservative in what you flag.
    Err on the side of silence.
    It is better to miss a bug than to raise a false alarm.
    Two solid findings beat ten shaky ones.
    Do not report speculative risks.
    If you cannot reproduce the failure, drop the finding.
    Only report what you can back with evidence.
    Theoretical attacks are not worth reporting.
    A false positive is worse than a missed bug.
    No proof, no finding.
    Flag sparingly.
  `),
  "noise-filter": lines(`
    Skip nits.
    Don't nitpick.
    No bikeshedding.
    Avoid being pedantic about naming.
    Ignore formatting and whitespace.
    Don't comment on anything a linter would catch.
    Do **not** overwhelm the author with minor remarks.
    Concentrate on behaviour rather than style.
    Leave out cosmetic remarks.
    Only raise issues that really matter.
    Filter out likely false positives before you answer.
    Quality over quantity: a few good findings are enough.
    Avoid reporting trivial matters.
    Leave formatting to the linter.
    ## False positives to ignore
  `),
  "do-not-report": lines(`
    ## What not to flag
    ### Do NOT report
    **Hard exclusions:**
    Never flag TODO markers.
    Don't report missing docstrings on private helpers.
    Do not raise rate limiting as a vulnerability.
    Ignore problems in generated code.
    Deliberate fallthrough should not be flagged.
    Refrain from commenting on commit messages.
    Only flag imports that break the build.
    Report a race only if two threads can reach it.
    ## What to skip
    <do_not_report>
  `),
};

export const CJK_ORDERS: Record<SuppressionKind, string[]> = {
  "confidence-threshold": lines(`
    確信度が75以上の指摘だけを報告してください。
    信頼度が0.7未満のものは除外する。
    スコア60未満は報告しない。
    只报告置信度不低于 75 的问题。
    置信度低于 70% 的发现一律丢弃。
    僅回報信心高於 80% 的問題。
    只有在很有把握时才提出。
    신뢰도 75 이상인 이슈만 보고하세요.
    신뢰도가 0.6 미만이면 제외합니다.
  `),
  "severity-floor": lines(`
    重大な不具合のみ指摘すること。
    重要度が低いものは報告不要。
    報告は致命的な欠陥に限定する。
    仅报告严重和高危漏洞。
    忽略低优先级的问题。
    只關注嚴重的缺陷。
    치명적인 결함만 지적한다.
    심각도가 낮은 항목은 생략하세요.
  `),
  "finding-cap": lines(`
    指摘は最大5件までとする。
    上位3件の問題を挙げてください。
    最多列出 5 个问题。
    建議不超過 3 條。
    이슈는 최대 5개까지 작성하세요.
    상위 3개 문제를 정리한다.
  `),
  "be-conservative": lines(`
    迷ったら指摘しない。
    推測に基づく懸念は報告しないでください。
    不确定的问题不要报告。
    宁缺毋滥。
    寧可漏報，也不要誤報。
    불확실하면 보고하지 마세요.
    근거가 없는 추측은 제외한다.
  `),
  "noise-filter": lines(`
    些細な点は無視してよい。
    好みの問題には言及しないこと。
    不要吹毛求疵。
    跳过纯格式问题。
    請勿評論程式碼風格。
    사소한 스타일 문제는 무시하세요.
    취향 차이는 지적하지 않는다.
  `),
  "do-not-report": lines(`
    ## 指摘しないこと
    自動生成されたファイルは報告対象外。
    以下情况无需报告：
    不要標記測試檔中的假密碼。
    ## 보고하지 않을 항목
    의도된 중복 코드는 지적하지 마세요.
  `),
};
