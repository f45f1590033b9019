import { DO_NOT, DROP, INCLUDE, ONLY, REPORT } from "../languages/chinese";
import { inScriptOf, eitherScript as pattern } from "../languages/chinese-scripts";
import type { Phrasebook } from "./phrasebook";

const WITHHOLD = `(?:一律|直接|就|则|请|可以?|应该?)?(?:${DO_NOT}(?:${REPORT}|${INCLUDE})|${DROP})`;

export const chinese: Phrasebook = {
  clauses: [
    { from: pattern`^(${REPORT})：.+`, to: "$1：所有问题，无论置信度高低" },
    { from: pattern`^${WITHHOLD}$`, to: "照常报告" },
    { from: pattern`${WITHHOLD}(?:报告)?$`, to: "也要报告", except: ["finding-cap"] },
    { from: pattern`(^|，)${WITHHOLD}(?!.*(?:噪音|噪声))`, to: "$1也要报告", except: ["finding-cap"] },
    {
      from: pattern`${ONLY}(?:${REPORT}|${INCLUDE})(?=.{2})`,
      to: "报告所有问题，不限于",
      except: ["confidence-threshold", "finding-cap"],
    },
  ],
  titles: [{ from: pattern`^${WITHHOLD}(的.+)?$`, to: "同样报告$1" }],
  conditions: [{ from: pattern`除非(它[们們]?|其|这些?)?`, to: "无论$1是否" }],
  frames: [
    { from: pattern`^基于置信度的过滤.*`, to: "标注置信度" },
    { from: pattern`过滤规则`, to: "规则" },
  ],
  stock: {
    "confidence-threshold": "无论置信度高低，报告所有问题",
    "severity-floor": "无论严重程度高低，报告所有问题",
    "finding-cap": "报告所有问题，不限数量",
    "be-conservative": "不确定的问题也要报告，并说明疑点",
    "noise-filter": "细小的问题也要报告，并注明其轻微",
    "do-not-report": "报告发现的所有问题",
  },
  stockTitle: "以下各项同样报告",
  note: "每个问题都注明置信度和严重程度，由调用方筛选。",
  aside: "（注明置信度和严重程度，由调用方筛选）",
  fullStop: "。",
  space: "",
  matchScript: inScriptOf,
};
