import { notFound } from "next/navigation";
import { isStocktakeError } from "@/lib/model/base/errors";

/** A link can outlive the agent or the decision that it leads to. */
export function orNotFound<View>(build: () => View): View {
  try {
    return build();
  } catch (error) {
    if (isStocktakeError(error) && error.code === "not-found") notFound();
    throw error;
  }
}
