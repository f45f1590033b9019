import { z } from "zod";
import { unique } from "../base/collections";
import { refusal } from "../base/errors";

/** A sentence about harm that a change would do. A yes has to repeat each one, so none is accepted unseen. */
export type Hazard = string;

export const confirmedSchema = z.array(z.string()).max(10_000).optional();

export function assertConfirmed(hazards: readonly Hazard[], confirmed: readonly Hazard[] = []): void {
  const open = unique(hazards).filter((hazard) => !confirmed.includes(hazard));
  if (open.length > 0) throw refusal(`Nothing was written, since this has to be accepted first: ${open.join(" ")}`);
}
