"use server";

import { answerSkillGrant } from "@/lib/audit/decide/skill-grants";
import type { Result } from "@/lib/model/base/result";
import { type GrantAnswer, grantAnswerSchema } from "@/lib/model/views/skill-grants";
import { performAndRefresh } from "./perform";

export async function answerSkillGrantAction(answer: GrantAnswer): Promise<Result> {
  return performAndRefresh(grantAnswerSchema, answer, answerSkillGrant);
}
