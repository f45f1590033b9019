import { redirect } from "next/navigation";
import { servedWorkspace } from "@/lib/audit/served";
import { nextDecisionPath } from "../paths";

export default function NextDecisionPage(): never {
  redirect(nextDecisionPath(servedWorkspace()));
}
