"use server";

import { refresh } from "next/cache";
import { RedirectType, redirect } from "next/navigation";
import { type Landing, linkToSavings } from "@/components/savings/href";
import { served } from "@/lib/audit/served";
import { answerSwitch } from "@/lib/audit/switches/answer";
import type { Result } from "@/lib/model/base/result";
import { type SwitchAnswer, switchAnswerSchema } from "@/lib/model/changes/switch";
import { perform } from "./perform";

/** It leads to the list, where a second press of the key approves nothing. */
export async function answerSwitchAction(request: SwitchAnswer & Landing): Promise<Result> {
  const result = await perform(switchAnswerSchema, request, async (workspace, answer) => {
    await served().catchUp();
    return answerSwitch(workspace, answer);
  });
  refresh();
  if (!result.ok) return result;
  redirect(linkToSavings(null, { done: result.value, at: request.at, review: request.review }), RedirectType.replace);
}
