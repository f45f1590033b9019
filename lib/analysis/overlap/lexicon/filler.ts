/** Words that descriptions of every kind use. A small collection is too small to show that by itself. */
export const FILLER = `
ability able accurate across actionable active actually add advanced agent ai already always analysis analyze app
application apply approach appropriate area ask automatic automatically available based basic best better build call
capability case change claude clear code codebase coding common complete complex comprehensive concrete conduct correct
cover create critical current custom dedicated deep deeply define deliver design detail detailed develop development
different directly dispatch domain edit effective efficient elite emphasis enable end enforce engineering enhance ensure
enterprise especially essential establish even example excel execute existing experienced expertise explicitly feature
file find finding first fix flow focus follow framework full general generate get give given good grade handle help high
identify idiomatic immediately implement implementation improve improvement include information input instead intelligent
invoke involve issue keep key knowledge language large latest launch level leverage like look made main maintain
maintainable make making manage management many mastery mention method methodology mode modern modify multi multiple
need needed never new one optimal optimization optimize output pattern perform phase potential practice principal
principle proactive proactively problem process produce production professional program programming project proper
properly provide purpose quality quick read ready real receive recent recently recommendation related relevant report
request require result return review robust run say scalable scale senior service set simple single skilled software
solution spawn specialize specialized specializing specialise specialising specific specifically staff standalone
standard step strategy strict structure structured sub subagent suggest support system systematic take task team
technical technique technology thorough time tool trigger two type ultimate understand usage use used user using various
want way well work workflow world write written
honest brutal brutally ruthless rigorous meticulous seasoned friendly fast short small don doesn something anything turn
list known clean powerful smart seamless pull mastering capable responsible primary
コード エラー ファイル エージェント プロジェクト ユーザー タスク システム 変更 使用 実行 専門 提案 指摘 問題 方法 確認 機能 担当 対応 必要
代码 文件 代理 智能体 项目 用户 任务 系统 使用 主动 负责 专注 专业 擅长 提供 进行 确保 问题 功能 潜在 执行 必须 用于 适用 资深
코드 파일 에이전트 프로젝트 사용 작업 변경 수행
`;
