import type { Language } from "../language";
import { anyOf, piece, someText } from "../pattern";
import { eitherScript as pattern } from "./chinese-scripts";

const REPORT = anyOf`报告, 上报, 汇报, 回报, 标记, 指出, 提出, 评论, 提及, 报(?![错表]), 提(?![交供示高取升前醒议案问到])`;
const INCLUDE = anyOf`列出, 输出, 包含, 保留, 给出, 提供, 记录, 写入, 写进, 列入, 关注, 专注于?, 聚焦于?`;
const DO_NOT = anyOf`不要, 不得, 不必, 不用, 不应该?, 不需要?, 不予, 不再, 无需, 无须, 请勿, 切勿, 禁止, 避免, 别, 勿, 不`;
const DROP = anyOf`忽略, 跳过, 略过, 省略, 丢弃, 舍弃, 捨弃, 排除, 过滤掉?, 剔除, 无视`;
const ONLY = anyOf`只(?:需要?|要|能|应)?, 仅(?:需|限)?`;
const NITPICK = anyOf`纠结于?, 吹毛求疵, 挑剔, 挑刺, 拘泥于?, 抠细节`;
const FINDINGS = anyOf`问题, 发现, 缺陷, 漏洞, 建议, 隐患, 意见, 风险点, 违规`;
const COUNT = piece`[\d一二三四五六七八九十两兩]{1,3}(?:[-~到至]\d{1,3})? ?(?:个|条|项|处|点)`;
const AT_MOST = anyOf`最多, 至多, 不超过, 不得超过, 上限为?, 前, 控制在, 限制在, 最(?:重要|严重|关键)的`;

export const chinese: Language = {
  id: "zh",
  families: [
    {
      cue: pattern`${COUNT}`,
      wordings: [
        {
          pattern: pattern`${AT_MOST}${someText(5)}${COUNT}${someText(8)}${FINDINGS}`,
          needs: "reviewer",
          kind: "finding-cap",
        },
        {
          pattern: pattern`(?:${FINDINGS}|报告)${someText(8)}${AT_MOST} ?${COUNT}|最多${REPORT} ?${COUNT}`,
          needs: "reviewer",
          kind: "finding-cap",
        },
      ],
    },
    {
      cue: pattern`(?:${DO_NOT}|${ONLY}|才).{0,2}(?:${REPORT}|${INCLUDE})|只有|(?:只|仅)(?:在|当|对)|报告.{0,16}\d`,
      wordings: [
        { pattern: pattern`${DO_NOT}(?:去|再)?${REPORT}`, needs: "topic" },
        { pattern: pattern`${DO_NOT}${INCLUDE}`, needs: "ground" },
        {
          pattern: pattern`${ONLY}${REPORT}|(?:${ONLY}(?:在|当|对|有).{1,40}?(?:才|时|時)|才)(?:进行|予以)?${REPORT}`,
          needs: "criterion",
        },
        { pattern: pattern`${ONLY}${INCLUDE}`, needs: "ground" },
        { pattern: pattern`${REPORT}.{0,16}?(?:[>≥]|高于|超过|大于)=? ?\d`, needs: "confidence" },
      ],
    },
    {
      cue: pattern`${DROP}|${NITPICK}|噪|雜訊|宁|保守`,
      wordings: [
        { pattern: pattern`${DROP}(?![了的器]|${someText(10)}(?:属于|视为|(?<![不而])是))`, needs: "ground" },
        { pattern: pattern`${DO_NOT}(?:过度|过于)?${NITPICK}`, needs: "reviewer", kind: "noise-filter" },
        {
          pattern: pattern`(?:不要|避免|减少|減少)${someText(10)}(?:噪音|噪声|噪聲|杂訊)`,
          needs: "reviewer",
          kind: "noise-filter",
        },
        { pattern: pattern`宁缺[毋勿]滥|宁[可愿願](?:漏|少|不报)`, needs: "reviewer", kind: "be-conservative" },
        { pattern: pattern`(?:保持|务必|務必|尽量|盡量|要)保守`, needs: "context", kind: "be-conservative" },
      ],
    },
  ],
  parts: {
    confidence: pattern`置信|信心|(?<!没有|沒有|没|沒)把握|确信|可信度|阈值|分数|得分|评分|\d ?分(?![钟鐘])`,
    severity: pattern`严重|严峻|重大|关键|致命|[高中低]危|[高低]风险|优先级|重要的|阻塞`,
    doubt: pattern`不确定|存疑|拿不准|[没沒]有?把握|疑问|推测|猜测|臆测|理论上|证据|确凿|确认|无法(?:验证|复现|证实|证明)`,
    noise: pattern`风格|格式|琐碎|细枝末节|小问题|轻微|次要|偏好|喜好|噪音|误报|主观|真正|真实|实质|无关紧要`,
    harmless: pattern`有意|故意|惯用|已知的?问题|测试(?:代码|文件|档)`,
    finding: pattern`${FINDINGS}`,
    condition: pattern`如果|除非|若|当|以下|下列|的问题`,
    otherObject: pattern`完成|成功|进度|编造|捏造|重复|章节|告警|日志|样本|检测框|数据`,
    scope: pattern`负责|交[给給由]|范围之?外|未(?:改动|修改|变更)`,
    otherAct: pattern`(?:修复|批准|合并|获取)[^。，]*$`,
    otherOrder: pattern`同一个?问题|(?:问(?!题)|回答|澄清).{0,8}个.{0,4}问题|报告(?:所有|全部)|(?:全部|一律|都要)报告|无论`,
    verdict: pattern`通过|批准|判定`,
    review: pattern`审查|审核|审计|评审|审阅|检查|漏洞|稽核`,
  },
  negatedBefore: pattern`(?:${DO_NOT}|不能|不可|不会|无法|被|是否)(?:静默|轻易|随意|直接|因为.{1,12}[就而])?$`,
};
