// The notation is explained in ./parse.ts.

/** Properties of software. Whoever is hired for one both finds and mends, so roles matter less here. */
export const QUALITIES = `
security: secure, [sec], appsec, infosec, vulnerability, vuln, owasp, cve, sast, hardening, cybersecurity, セキュリティ, 脆弱性, 安全, 漏洞, 보안, 취약점, exploitable, insecure
performance: perf, bottleneck, latency, profiling, profiler, benchmark, benchmarker, slow, [speed], throughput, [efficiency], パフォーマンス, ボトルネック, 性能, 高速化, 瓶颈, 성능, 병목, memory leak, speed up, speeds up, faster, sluggish
accessibility: a11y, wcag, aria, accessible, screen reader, assistive, アクセシビリティ, 无障碍, 可访问性, 접근성
seo: search engine optimization, serp, search ranking, meta tag, 搜索引擎优化, 検索エンジン最適化, keyword research, backlink
compliance: regulatory, regulation, コンプライアンス, 合规, 규정, 컴플라이언스
privacy < compliance: pii, data protection, プライバシー, 個人情報, 隐私, 개인정보
error handling: silent failure, swallowed error, swallowed exception, exception handling, catch block, error propagation, fail silently, エラーハンドリング, エラー処理, 错误处理, 异常处理, 에러 처리
concurrency: race condition, deadlock, thread safety, [race], 並行, 并发, 동시성
reliability: sre, site reliability, slo, error budget, resilience, resiliency, fault tolerance, 信頼性, 可靠性, 신뢰성
dependency: deps, dep, package manager, outdated package, supply chain security, lockfile, sbom, third party package, 依存, 依赖, 의존성, npm audit, vulnerable package
[cost]: finops, cost optimization, cloud cost, コスト, 成本, 비용
simplicity < refactoring: over engineering, overengineering, over engineered, yagni, unnecessary complexity, [complexity], pragmatist, minimalist
technical debt < refactoring: tech debt, debt, code smell, 技術的負債, 技术债, 기술 부채
developer experience: dx, devex, developer productivity, 開発者体験
`;

export const ENGINEERING = `
code review: code reviewer, code quality, [code analysis], [code analyzer], [code analyst], [code auditor], [code audit], [code critic], [code checker], [code inspector], pr review, pr reviewer, [review pr], diff review, peer review, review code, reviews code, reviewing code, review changes, reviews changes, review the diff, reviews the diff, reviews a diff, review pull request, reviews pull request, コードレビュー, コード品質, 代码审查, 代码评审, 代码审核, 代码质量, 코드 리뷰, 코드 품질, 코드 검토
correctness < code review: logic error, logic bug, [logic], [bug finder], [bug detector], edge case, off by one, 正確性, 正确性
readability < code review: maintainability, [style], code style, naming, clean code, 可読性, 保守性, 可读性, 可维护性, 가독성, 유지보수성
convention: [consistency], [standard], coding standard, project standard, [guideline], project guideline, claude md compliance, project rule, project specific instruction, 規約, 规范, 컨벤션
[comment]: code comment, docstring, jsdoc, comment rot, inline documentation, コメント, 注释, 주석
[type]: type design, type safety, type system, invariant, type hint, 型設計, 型安全, 类型安全
lint: linter, formatter, static analysis, リント, 静的解析, 静态分析, 린트
refactoring: refactor, refactorer, simplify, simplifier, simplification, 簡素化, 简化, 단순화, restructure, code structure, リファクタリング, リファクタ, 重构, 리팩토링, 리팩터링, tidy, preserving behavior, preserving behaviour, preserving functionality, changing behavior, changing behaviour
dead code < refactoring: unused code, unused, cleanup, clean up, cleaner, janitor, unreachable code, デッドコード, 不要コード, 死代码, 冗余代码, 清理, 데드 코드, 미사용
duplication < refactoring: duplicate, [reuse], DRY, deduplication, 重複, 重复, 중복
legacy: modernization, modernize, modernizer, modernisation, レガシー, 遗留, 레거시
migration: migrate, migrator, upgrade, upgrader, porting, 移行, マイグレーション, 迁移, 마이그레이션
debugging: debug, debugger, root cause, underlying cause, causal, hypothesis testing, competing hypotheses, rca, troubleshoot, troubleshooter, bug, bugfix, stack trace, diagnose, diagnosis, diagnostic, diagnostician, [error], [failure], [crash], unexpected behavior, デバッグ, バグ, 不具合, 根本原因, 原因調査, 调试, 排查, 根因, 缺陷, 디버깅, 디버그, 버그, 근본 원인, crashes, 原因, 报错
reproduction < debugging: reproduce, repro, reproducer, 再現, 复现, 재현
build error: build failure, build fail, build resolver, build fixer, build fix, [fix build], [build doctor], compilation error, compile error, compiler error, type error, compilation, broken build, failing build, ビルドエラー, 型エラー, 构建错误, 编译错误, 构建失败, 类型错误, 빌드 에러, 빌드 오류, 빌드 실패, 타입 에러, 컴파일
build system: [build], bundler, build tool, build time, monorepo, ビルド, 构建系统, 빌드
testing: test, unit test, unit testing, integration test, integration testing, test suite, test case, test automation, coverage, test coverage, flaky, テスト, 测试, 測試, 테스트, 커버리지, 覆盖率, 単体テスト, 单元测试, untested
qa < testing: quality assurance, [quality engineer], test plan, test strategy, manual testing, exploratory testing, 品質保証, 质量保证
test run < testing: test runner, test executor, run test, runs test, test execution, test result, テスト実行, 运行测试, run the test, runs the test, execute test, executes test
tdd < testing: test driven, test first, tests first, red green, bdd, テスト駆動, 测试驱动, 테스트 주도
e2e < testing: end to end test, end to end testing, browser test, browser testing, browser automation, [browser], user journey, 端到端
load testing < performance: load test, stress test, stress testing, k6, jmeter, 負荷, 压测, 부하
fuzzing < testing: fuzz, fuzzer, property based, mutation testing
chaos < reliability: failure injection, fault injection
verification: completion, claimed, claim, acceptance criteria, actually work, actually done, definition of done, reality check, quality gate, 完了, 受け入れ, 検証, 验收, 验证, 검증
pentest < security: penetration, penetration test, penetration testing, penetration tester, pentester, pen test, red team, exploit, exploitation, offensive security, ethical hacker, 渗透, ペネトレーション, 침투
threat model < security: threat modeling, threat modeler, threat modelling, threat, STRIDE, attack surface, 脅威, 威胁, 위협
secret < security: credential, api key, シークレット, 密钥
injection < security: sqli, sql injection
xss < security: cross site scripting
csrf < security
ssrf < security
cryptography < security: encryption, tls, 暗号, 加密, 암호
malware < security: reverse engineering, reverse engineer, forensics
authentication: auth, authn, authz, authorization, login, sso, rbac, iam, access control, 認証, 認可, 认证, 鉴权, 인증
architecture: architectural, [architect reviewer], [architect review], [arch], system design, software design, system architect, software architect, solution architect, [solution designer], [system designer], [software designer], design pattern, SOLID, アーキテクチャ, システム設計, 架构, 架構, 系统设计, 아키텍처
microservice < architecture: distributed system, service boundary, マイクロサービス, 微服务, 마이크로서비스
domain driven < architecture: ddd, bounded context, domain model, domain modeling
event driven < architecture: event sourcing, cqrs
adr: decision record, architecture decision record
planning: plan, [implementation planner], [task planner], [feature planner], [project planner], implementation plan, task breakdown, break down, breaks down, decompose, decomposer, decomposition, work plan, 計画, プラン, タスク分解, 规划, 计划, 任务拆解, 계획, 플랜, 分解, 実装計画, 实施计划
requirement: spec, specification, prd, user story, 要件, 仕様, 需求, 规格, 요구사항, 명세, 스펙, product requirement
scope creep: [scope], intent drift
estimation: estimate, estimator, 見積, 估算
[implementation]: [feature developer], [feature builder], [software engineer], [software developer], production code, implementer, implementor, coder, [executor], [worker], [programmer], write code, writes code, implement feature, implements feature, 実装, 编码, 구현
scaffolding: scaffold, scaffolder, boilerplate, project setup, bootstrapper, 雛形, 脚手架
prototype: prototyper, mvp, proof of concept, プロトタイプ, 原型, 프로토타입
exploration: explore, locate, [navigator], [file finder], [code finder], [pattern finder], archaeologist, code search, codebase search, [codebase], [repo analyzer], [repository analyst], [project analyzer], [project analyst], find file, finds file, execution path, unfamiliar codebase, search the codebase, searches the codebase, 探索, コード調査, コードベース調査, 代码搜索, 代码库, 탐색
orchestration: orchestrate, multi agent, coordination, coordinate, delegate, delegation, オーケストレーション, 编排, 协调, 调度, 오케스트레이션, 조율
[context]: context management, context window, context engineering, [memory], handoff, コンテキスト, 上下文, 컨텍스트
agent definition: [meta agent], [agent creator], [agent builder], [agent generator], [agent architect], [agent designer], [agent factory], [agent expert], [subagent creator], agent configuration, agent file, new agent, new subagent, new sub agent, agent prompt, subagent definition
[skill]: skill md, スキル
[plugin]: プラグイン, 插件, 플러그인
[hook]: フック
git: version control, branching, rebase, worktree, バージョン管理, 版本控制
commit < git: commit message, committer, conventional commit, コミット, 提交信息, 커밋
merge conflict < git: [conflict], コンフリクト, 合并冲突, git conflict, rebase conflict
[pr] < git: [pull request], pr description, pull request description, merge request, プルリク
review comment < git: pr comment, review feedback, pr feedback, reviewer feedback
git history < git: [history], historian, blame, archaeology, commit history
release: releaser, versioning, semver, リリース, 发布, 릴리스
changelog < release: release note, change log, 変更履歴, 更新日志
issue tracking: [issue manager], [issue creator], [issue writer], [issue tracker], ticket, triage, triager, github issue, bug report, イシュー, 工单
frontend: front end, client side, web ui, ui component, [web developer], [ui developer], [ui engineer], フロントエンド, 前端, 프론트엔드, [component]
backend: back end, server side, バックエンド, 后端, 後端, 백엔드
fullstack: full stack, フルスタック, 全栈, 풀스택
mobile: mobile app, モバイル, 移动端, 모바일
desktop: desktop app, デスクトップ, 桌面
cli: command line, tui, 命令行
browser extension: chrome extension
api: REST, restful, rest api, endpoint, openapi, swagger, api contract, 接口, エンドポイント
database: db, rdbms, orm, nosql, データベース, 数据库, 資料庫, 데이터베이스
query tuning < database: [query], query performance, database performance, sql performance, database optimizer, database optimization, db optimizer, sql optimizer, query optimization, slow query, query plan, explain plan, execution plan, indexes, indexing, クエリ, 慢查询, 索引
data model < database: [schema], schema design, database schema, database design, database designer, database architect, relational schema, data modeling, data modelling, data modeler, entity relationship, normalization, スキーマ, 스키마
database administration < database: dba, database admin, database administrator, db admin, backup, replication, failover, バックアップ, 备份
caching: cache, cdn, キャッシュ, 缓存, 캐시
messaging: message queue, message broker, pub sub, background job, task queue, 消息队列
search engine: full text search
i18n: internationalize, localize, locale, internationalization, internationalisation, localization, localisation, l10n, 国際化, 国际化, 本地化, 국제화
configuration: config, setting, environment variable, 設定, 配置, 설정
devops: dev ops, [ops], 运维, 데브옵스
ci < devops: ci cd, cicd, continuous integration, continuous delivery, continuous deployment, deployment, deploy, deployer, rollout, デプロイ, 部署, 持续集成, 배포, ci pipeline
infrastructure < devops: infra, iac, infrastructure as code, provisioning, sysadmin, インフラ, 基础设施, 인프라
[platform] < devops: platform engineering, developer platform
cloud: multi cloud, serverless, クラウド, 云原生, 클라우드
network: networking, dns, vpn, firewall, bgp, vlan, ネットワーク, 网络, 네트워크
observability: monitoring, monitor, telemetry, alerting, distributed tracing, apm, 監視, 监控, 可观测, 모니터링
log < observability: logging, ログ, 日志, 로그
incident: outage, on call, oncall, postmortem, post mortem, 障害, インシデント, 故障, 장애, firefighter, production is down
embedded: firmware, microcontroller, rtos, mcu, stm32, esp32, arduino, 組み込み, 嵌入式, 임베디드
iot: internet of things, 物联网
robotics: ros, robot
game: gamedev, gameplay, ゲーム, 游戏, 게임
graphics: shader, 3d, opengl, vulkan
xr: vr, augmented reality, virtual reality, visionos
blockchain: web3, smart contract, defi, ethereum, nft, dapp, ブロックチェーン, 区块链, 블록체인
scraping: scrape, scraper, crawler, crawl, スクレイピング, 爬虫, 크롤링
data engineering: data engineer, etl, elt, data pipeline, data warehouse, lakehouse, data lake, データ基盤, 数据工程, 数据仓库
data analysis: data analyst, analytics, business intelligence, bi, kpi, データ分析, 数据分析, 데이터 분석, dataset, csv
data science < data analysis: data scientist, statistics, statistical, statistician, predictive model, 統計, 数据科学, 统计, 통계
visualization: visualisation, dataviz, chart, 可視化, 可视化, 시각화
experiment: a b test, ab test, a b testing, ab testing, experimentation
machine learning: ml, mle, deep learning, neural network, model training, model trainer, 機械学習, 机器学习, 深度学习, 머신러닝
mlops < machine learning: ml ops, ml infrastructure, model registry, experiment tracking, mlflow
nlp < machine learning: natural language processing, 自然言語処理, 自然语言处理
computer vision < machine learning: object detection, ocr, opencv, 画像認識, 计算机视觉
reinforcement learning < machine learning: rl
llm: large language model, language model, generative ai, genai, [ai engineer], [ai developer], 大模型, 生成 ai
rag < llm: retrieval augmented, embedding, vector database, vector db, vector search, semantic search
prompt < llm: prompt engineering, prompting, プロンプト, 提示词, 프롬프트
eval < llm: llm evaluation, grader, rubric
`;

export const WRITING_AND_DESIGN = `
documentation: docs, doc, document, documenter, documentarian, technical writer, technical writing, tech writer, scribe, user guide, ドキュメント, 文書, 文档, 文檔, 문서
readme < documentation
codemap < documentation: code map, コードマップ, 코드맵
tutorial < documentation: walkthrough, チュートリアル, 教程, 튜토리얼
diagram: flowchart, uml, erd, c4, 図解, 流程图, 다이어그램
prose: [editor], proofread, proofreader, copyedit, copy editor, grammar, editorial, 校正, 推敲, 文章, 校对, 润色, 교정, typo, spelling, punctuation, copy edit, copy editing, 誤字
ai writing < prose: ai slop, slop, ai generated, humanize, humanizer, ai pattern, ai tell
article: [content writer], blog, blog post, blogger, 記事, ブログ, 博客, 블로그
essay: エッセイ
fiction: Novel, novelist, storytelling, screenplay, 小説, 小说, 소설, novels
academic: paper, literature, scholarly, scientific, manuscript, arxiv, thesis, 論文, 论文, 文献, 논문
citation: bibliography, 引用
fact check: fact checker, fact checking, factual, ファクトチェック, 事实核查, 팩트체크
translation: translate, translator, 翻訳, 翻译, 翻譯, 번역
summary: summarize, summarizer, summarise, summariser, summarization, digest, 要約, 总结, 摘要, 요약
synthesis: synthesize, synthesizer, synthesise, synthesiser, aggregate, aggregator, consolidator, 統合, 汇总
presentation: slide, pitch deck, powerpoint, pptx, スライド, 幻灯片
research: online, internet, on the web, web source, web search, web research, web researcher, search the web, searches the web, deep research, [search], information gathering, information retrieval, リサーチ, 調査, 调研, 研究, 리서치, 조사
library docs < research: [docs fetcher], [doc fetcher], [docs finder], [doc finder], [docs explorer], [doc researcher], [library researcher], external library, third party library, up to date documentation, current documentation, docs lookup, doc lookup, documentation lookup, docs researcher, documentation researcher, library documentation, official documentation, official docs, external documentation, framework docs, context7, librarian
teaching: teach, teacher, tutor, mentor, explainer, learner, socratic, educational, 教育, 教学, 学習支援
brainstorm: ideation, idea, brainstormer, ブレスト, アイデア, 头脑风暴, 아이디어
adversarial: devil, devils advocate, skeptic, contrarian, challenger, second opinion, 批判, 反論, sceptic
retrospective: retro, lessons learned, 振り返り, 复盘, 회고
conversation: transcript, 会話, 对话
ui design: ui, user interface, ui ux, ux ui, visual design, interface design, [frontend designer], [web designer], [product designer], [design review], [design reviewer], mockup, wireframe, typography, デザイン, 界面, 디자인
ux < ui design: user experience, usability, interaction design, ユーザビリティ, 用户体验, 사용성
user research < ux: ux research, ux researcher, user researcher, user interview, persona, 用户研究, usability study, usability testing, journey map, customer interview
design system < ui design: design token, component library, デザインシステム, 设计系统
animation < ui design: [motion], micro interaction, アニメーション, 动画
[image]: image generation, illustration, visual asset, 画像, 图像, 이미지
video: 動画, 视频, 영상
audio: podcast, speech, transcription, 音声, 音频
`;

export const BUSINESS = `
product management: [product], product manager, product owner, product strategy, [pm], roadmap, prioritization, prioritizer, プロダクト, 产品经理, 产品, 제품
project management: project manager, program manager, milestone, project plan, project planning, プロジェクト管理, 進捗, 项目管理, 프로젝트 관리
agile: scrum, scrum master, sprint, kanban, backlog, スクラム, 敏捷, 애자일
business analysis: business analyst, business process, [business], 業務分析, 业务分析
market research: market, tam, 市場, 市场, 시장
competitor < market research: competitive, competition, 競合, 竞品, 竞争, 경쟁, rival, swot
trend < market research: トレンド, 趋势, 트렌드
startup: founder, business model, venture, 创业
marketing: marketer, campaign, go to market, gtm, マーケティング, 营销, 마케팅
content marketing < marketing: [content], content marketer, content strategy, content creator, content calendar, コンテンツ, 콘텐츠
copywriting < marketing: copywriter, [copy], landing page, コピーライティング, 文案, 카피, headline, tagline, slogan, marketing copy, ad copy
social media < marketing: [social], influencer, 社交媒体
growth < marketing: growth hacker, user acquisition, viral, conversion rate, cro, funnel, グロース, 增长
advertising < marketing: ads, ppc, paid media, 広告, 广告, 광고
brand < marketing: branding, ブランド, 品牌, 브랜드
app store < marketing: aso
email: newsletter, inbox, smtp, メール, 邮件, 이메일
sales: crm, cold email, outreach, lead generation, 営業, 销售, 영업, prospect, prospecting
customer support: [support], help desk, helpdesk, customer service, support ticket, faq, カスタマーサポート, 客服, 고객 지원
customer success: churn, customer retention
[feedback]: user feedback, customer feedback
pricing: monetization, 定价
payment: billing, checkout, subscription, invoice, 決済, 支付, 결제
ecommerce: e commerce, storefront, 电商
finance: financial, accounting, accountant, bookkeeping, cfo, tax, 財務, 会計, 财务, 재무, budget, valuation, cash flow, expense, revenue
fintech: banking
trading: quant, quantitative, trader, backtest, investment, stock market, 投資, 量化, 交易, 투자
risk: リスク, 风险, 리스크
legal: lawyer, attorney, law, counsel, paralegal, terms of service, privacy policy, 法務, 法律, 法务, 법률
agreement < legal: contract review, contract reviewer, legal contract, nda, clause, indemnity, liability, redline, 契約書, 合同, 계약서
license < legal: licensing, licence, ライセンス, 许可证, 라이선스
hr: human resources, recruiting, recruiter, hiring, 採用, 人事, 招聘, 채용, job description, job posting
career: [resume], cover letter, 履歴書, 简历, 이력서
healthcare: clinical, medical, patient, ehr, fhir, 医療, 医疗, 의료
meeting: meeting note, 議事録, 会议, 회의, action item, meeting minutes, agenda
logistics: supply chain, procurement, 物流
`;
