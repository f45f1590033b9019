import type { ReactNode } from "react";
import { Fact } from "@/components/ui/page";
import { formatNumber, plural } from "@/lib/model/base/text";
import type { BeforeAfter, Outcome } from "@/lib/model/changes/decision";

function Shift({ figure: { before, after }, unit }: { figure: BeforeAfter; unit: string }): ReactNode {
  return (
    <span className="tabular-nums">
      {before !== after && <span className="text-muted">{formatNumber(before)} → </span>}
      {formatNumber(after)} {unit}
    </span>
  );
}

/** Net of the list of skills, which every session pays for too. Empty where nothing changes. */
export function describeSaving({ totalsByHost, totalDescWords, totalTokens, skillList }: Outcome): string {
  const paidIn = totalsByHost?.[0] ? `every ${totalsByHost[0].label} session` : "every session";
  const words = totalDescWords.before - totalDescWords.after;
  const tokens = totalTokens.before - totalTokens.after - (skillList?.tokens ?? 0);
  const about = `about ${plural(Math.abs(tokens), "token")}`;
  if (skillList?.tokens) {
    const net = tokens === 0 ? "Saves nothing" : `${tokens > 0 ? "Saves" : "Adds"} ${about}`;
    return `${net} in ${paidIn}, counting the skill list.`;
  }
  const verb = (saved: number): string => (saved > 0 ? "Saves" : "Adds");
  if (words === 0) return tokens === 0 ? "" : `${verb(tokens)} ${about} in ${paidIn}.`;
  const cost = words * tokens < 0 ? `but ${verb(tokens).toLowerCase()} ${about}` : about;
  return `${verb(words)} ${plural(Math.abs(words), "word")}, ${cost}, in ${paidIn}.`;
}

/** Rows for a `Facts` list. */
export function OutcomeFacts({ outcome }: { outcome: Outcome }): ReactNode {
  const { cures, breaks, descWords, listingTokens, totalDescWords, skillList } = outcome;
  return (
    <>
      {cures.length > 0 && (
        <Fact label="Cures">
          <Lines lines={cures} className="text-green" />
        </Fact>
      )}
      <Fact label="Breaks">
        {breaks.length > 0 ? <Lines lines={breaks} className="text-red" /> : "Nothing that the scan can see"}
      </Fact>
      <Fact label="This agent">
        <Shift figure={descWords} unit="words" />, <Shift figure={listingTokens} unit="tokens" />
      </Fact>
      {skillList && (
        <Fact label="Skill list">
          {skillList.tokens === 0
            ? "Nothing is added to it."
            : `It ${skillList.tokens > 0 ? "gains" : "loses"} ${plural(Math.abs(skillList.words), "word")}, ${plural(Math.abs(skillList.tokens), "token")}.`}{" "}
          {describeSaving(outcome)}
        </Fact>
      )}
      <Fact label="New total">
        {outcome.totalsByHost?.map((total) => (
          <p key={total.label}>
            <Shift figure={total} unit={`words in ${total.label}`} />
          </p>
        )) ?? <Shift figure={totalDescWords} unit="words" />}
        {skillList && ", for agents alone"}
      </Fact>
    </>
  );
}

export function Lines({ lines, className }: { lines: readonly string[]; className?: string }): ReactNode {
  return (
    <ul className={className}>
      {[...new Set(lines)].map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}
