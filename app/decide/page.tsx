import { redirect } from "next/navigation";
import { openDecisions } from "@/lib/audit/decide/queue";
import { servedWorkspace } from "@/lib/audit/served";

export default function NextDecisionPage(): never {
  redirect(`/decide/${openDecisions(servedWorkspace())[0]?.reviewId ?? "summary"}`);
}
