// The notation is explained in ./parse.ts. A role's parent is its subject when the agent's name gives no other,
// so a role takes one line for each such subject.

export const ROLES = `
build < implementation: builder, develop, developer, dev, development, engineer, implement, implementer, implementor, coder, programmer, executor, worker, craftsman, integrator, administrator, admin, optimize, optimise, optimizer, optimiser, tuner, automate, automator, operator, refactor, refactorer, simplify, simplifier, cleaner, migrate, migrator, modernizer, 実装, 開発, 構築, 最適化, 开发, 实现, 优化, 工程师, 구현, 개발, 최적화
write: writer, author, craft, compose, rewrite, create, creator, generate, generator, maker, draft, drafter, update, updater, maintainer, documenter, scribe, copywriter, translator, 作成, 生成, 執筆, 更新, 编写, 撰写, 작성, 생성, 갱신
design < ui design: designer
design < architecture: architect, modeler, 設計, 设计, 架构师, 설계
plan < planning: planner, strategist, decomposer, 計画, 规划, 계획
review < code review: reviewer, audit, auditor, critic, critique, inspect, inspector, judge, evaluate, evaluator, assess, assessor, check, checker, scan, scanner, hunter, detect, detection, detector, guardian, guard, sentinel, enforcer, gatekeeper, linter, editor, proofreader, flag, レビュー, レビュア, 監査, 評価, 検出, チェック, 审查, 审核, 评审, 审计, 检查, 评估, 리뷰, 검토, 감사, 점검, 평가
verify < verification: verifier, validate, validator, confirm, 検証, 验证, 校验, 검증
analyze: analyse, analyzer, analyser, analyst, analysis, profiler, scientist, 分析, 解析, 분석
test: runner, attacker
test < testing: tester, qa
fix < debugging: fixer, resolve, resolver, resolution, repair, healer, doctor, debug, debugger, troubleshoot, troubleshooter, diagnose, detective, investigator, tracer, responder, 修正, 修復, デバッグ, 修复, 调试, 排查, 수정, 디버깅, 복구
research < exploration: explore, explorer, scout, finder, locator
research < research: researcher, investigate, search, searcher, lookup, librarian, fetcher, 調査, 検索, 探索, 调研, 搜索, 조사, 검색, 탐색
lead < orchestration: leader, orchestrate, orchestrator, coordinate, coordinator, conductor, dispatcher, supervisor, organizer, director, delegator, 統括, 编排, 协调, 조율
`;

/** Titles that leave open what the agent does. */
export const TITLES = `expert specialist pro master guru wizard ninja advisor adviser consultant assistant helper guide
coach manager officer professional 専門家 エキスパート スペシャリスト 专家 專家 전문가 전문`;
