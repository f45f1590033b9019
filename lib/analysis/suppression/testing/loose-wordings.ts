import { lines } from "./orders";

/** Orders in freer words, where more than one kind could be argued for. */
export const LOOSE_ORDERS = lines(`
  Your goal is signal, so raise only what a maintainer would thank you for.
  Aim for 3-7 findings; more than that dilutes the review.
  Keep it to the 5 most impactful suggestions.
  If there are more than 10 issues, show the first 10.
  ## What you don't flag
  ## Things you should NOT report
  Don't be overly critical.
  Don't list every minor issue.
  Resist the urge to comment on everything.
  Be pragmatic, not pedantic.
  Not every imperfection deserves a comment.
  Anything below 70 gets cut.
  Findings below the bar never reach the user.
  Only HIGH confidence findings go in the final report.
  Report only what you're sure of.
  Speak up only when something will break in production.
  Do not suggest refactors unless they fix a bug.
  Never mention naming unless it is misleading.
  Prioritize ruthlessly: three findings at most.
  Provide 3-5 key findings.
  Choose the top three risks and ignore the rest.
  - LOW: do not include in the report
  - Nit → skip
  | Low | Skip unless asked |
  Drop low-confidence findings silently.
  Hide suggestions unless --verbose is set.
  Remove any finding you cannot tie to a line.
  Assume the author had a reason; give the benefit of the doubt and move on without commenting.
  Only critical issues should be reported.
  Findings need a confidence of at least 80 to be included.
  Require confidence ≥ 0.8 before reporting.
  Report issues with confidence of 80 or more.
  Issues scoring 80+ are reported; the others are not.
  Do not create findings for missing comments.
  Don't waste the reader's time on trivia.
  It's fine to let small things slide.
  Say nothing about code that merely differs from your taste.
  No style comments.
  No speculative findings.
  Silence is better than noise.
  Less is more: a short list of findings gets read.
  Do NOT treat debug logging as a finding.
  Keep nits to a minimum.
  Limit to 5 findings per category.
  Restrict output to the ten highest-severity findings.
  Exclude LOW and INFO from the output.
  Stay quiet unless it is a real bug.
  Flag only if all of the following hold:
  An issue is only worth raising if it changes behaviour.
  Only findings rated Major or above count.
  確信が持てない場合は指摘を控える。
  軽微な指摘は省く。
  Critical と High のみ出力する。
  指摘は重要なものに絞る。
  nitpick は不要。
  スタイルの指摘は行わない。
  過剰な指摘を避ける。
  指摘は3件以内。
  重要度の高い順に最大10件を報告。
  低置信度的问题不要输出。
  只提真正重要的问题。
  每次最多报告 10 条。
  风格问题一律不提。
  拿不准就不报。
  置信度 < 80 的不报告。
  不要过度挑剔。
  僅列出前五項最嚴重的問題。
  沒有證據的推測不得寫入報告。
  확신이 없으면 언급하지 않습니다.
  Critical/High 이슈만 리포트
  사소한 지적은 하지 마세요.
  신뢰도 80 미만은 버린다.
  가장 중요한 3가지 문제만 제시하세요.
  과도한 지적을 피하세요.
  Report only findings you would stake your reputation on.
  Anything you're under 70% on should be left out.
  Discard hypotheses that you could not confirm.
  Do not flag code just because you would have written it differently.
  Never report style violations that Prettier would fix.
  Only output vulnerabilities with a CVSS of 7.0 or higher.
  Only escalate findings that are exploitable.
  Low-severity findings: omit.
  Keep the review short: five comments maximum.
  Don't bother with typos in comments.
  Include only high-impact recommendations.
  Do not include low-confidence guesses in your output.
  Findings that fail any gate are dropped silently.
  If it wouldn't block the PR, don't mention it.
  If in doubt, do not flag.
  Avoid flagging issues that are merely cosmetic.
  You should not surface anything below HIGH.
  Prioritize the top 3 issues and leave out the rest.
  Surface at most 3 blockers.
  - ❌ Don't report on generated files
  **Threshold**: report only ≥ 75
  A confidence below 7 means you must not report the issue.
  Skip anything the type checker already enforces.
  Ignore minor wording problems.
  Exclude test files from findings.
  No nitpicks, no praise.
  Don't sweat the small stuff.
  Limit feedback to the most critical issues.
  Limit the report to the 10 worst offenders.
  Unproven claims do not belong in the report.
  Only actionable findings, please.
  Do not speculate; report only confirmed bugs.
  It's OK to ignore LOW items.
  List no more than ten.
  Bias toward not reporting.
  Never flag more than three things per file.
  ### Do not flag these
  Downgrade or discard findings that lack a reproduction.
  些細なスタイルの問題は指摘しなくてよい
  確信度80%以上のもののみレポートに含める
  Low は出力しない。
  指摘事項は多くても5つに留める。
  不要报告理论上的风险。
  对于不确定的发现，直接忽略。
  问题数量控制在 5 个以内。
  低於 80 分的問題請略過。
  확실한 문제만 보고할 것.
  스타일 관련 코멘트는 남기지 않는다.
  지적은 5건 이내로 제한합니다.
  Only call out things that would page someone at night.
  Findings with a confidence under 7/10 are excluded from the final list.
  Never report an issue you haven't verified in the code.
  Don't report low-risk items.
  Report the 3 biggest problems and stop.
  Ignore style; the formatter owns it.
  If a finding is merely a matter of opinion, drop it.
  Please avoid commenting on naming or formatting.
  Do not flag hypothetical edge cases.
  Only surface issues with severity ≥ medium.
  Omit findings that are unlikely to occur in practice.
  Cap the number of findings at 15.
  When unsure whether it is a bug, stay silent.
  Include only issues that the author would definitely fix.
  Skip LOW severity unless the user asks for a deep review.
  Avoid nitpicking.
  Do NOT list cosmetic problems.
  Max 3 suggestions.
  Report vulnerabilities only when you can describe the exploit.
  Confidence must be 80+ to report.
  Don't mention things that are fine but could be slightly better.
  Be highly selective about which issues you raise.
  Zero findings is better than weak findings.
  Discard any finding without a file and line.
  Focus on bugs, not style.
  Do not raise concerns about test coverage.
  Weak evidence means no finding.
  Limit: 10 findings.
  Tolerate minor inconsistencies.
  Only report if confidence is HIGH.
  軽微な問題は報告しないでください。
  重大度 High 以上のみ報告する。
  自信がないものは書かない。
  最も重要な3点に絞って指摘する。
  只报告你确信的问题。
  忽略命名和格式方面的小问题。
  最多給出三條建議。
  추측성 이슈는 보고하지 않는다.
  중요한 문제에만 집중하세요.
  최대 10개의 발견 사항만 나열한다.
  Leave formatting and import order alone.
  Identify high-confidence vulnerabilities only.
  Don't bother with best-practice warnings.
  Cosmetic defects aren't worth a ticket.
  You are not here to nitpick.
  Anything trivial should go unsaid.
  Do not repeat what staticcheck would already catch.
  ## Things to let slide
  Feedback should be limited to errors that would mislead.
  Keep only high and critical advisories.
  Disregard vulnerabilities in devDependencies.
  Stick to the handful of issues that hurt users most.
  Only surface those rated 7 or higher.
  Default to rejecting a finding when the evidence is ambiguous.
  min_confidence: 75
  Warnings that have no effect can be ignored.
  Three to five findings is plenty.
  Resist the urge to list every small imperfection.
  Low observations should stay out of the report.
  Findings: 12 maximum.
  Pedantic points are not to be reported.
  理論上のリスクは報告対象に含めません。
  没有依据的猜测不要写进报告。
  Exclude findings covered by the framework.
  Focus on BLOCKER issues only.
  Verified findings only.
  With many issues, list only the top 4 most serious.
  Rate the issue, and only mention it if it is actionable.
  The helper should flag only what breaks the build.
  Point out the serious faults, not every nitpick.
`);
