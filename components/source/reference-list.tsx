import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { TextLink } from "@/components/ui/text-link";
import { formatNumber, plural } from "@/lib/model/base/text";
import { LAUNCH_WORDING } from "@/lib/model/scanning/launch-wording";
import {
  describeSearch,
  linkToEntry,
  linkToLine,
  type SearchView,
  type ShownReference,
} from "@/lib/model/views/references";

/** Any more would push a decision's diff off the screen. */
const SHOWN_AT_ONCE = 4;
const MOST_ROWS = 300;

interface ReferenceListProps {
  /** Launches first. */
  references: readonly ShownReference[];
  search?: SearchView;
}

export function ReferenceList({ references, search }: ReferenceListProps): ReactNode {
  const sure = references.filter(({ kind }) => kind !== "possible");
  const possible = references.filter(({ kind }) => kind === "possible");
  const rest = sure.slice(SHOWN_AT_ONCE);
  const launchesLeft = rest.filter(({ kind }) => kind === "launch").length;
  const { does } = rest[0]?.wording ?? LAUNCH_WORDING;
  return (
    <div className="@container space-y-0.5 text-[13px]">
      {references.length === 0 && <p>No line was found that refers to it.</p>}
      {sure.length > 0 && <Rows references={sure.slice(0, SHOWN_AT_ONCE)} />}
      {rest.length > 0 && (
        <Disclosure
          summary={`${formatNumber(rest.length)} more${launchesLeft > 0 ? `, of which ${plural(launchesLeft, does.one, does.many)}` : ""}`}
          className="text-muted"
        >
          <Rows references={rest} />
        </Disclosure>
      )}
      {possible.length > 0 && (
        <Disclosure
          summary={`${plural(possible.length, "line")} with a matching word, which may or may not refer to it`}
          className="text-muted"
        >
          <Rows references={possible} />
        </Disclosure>
      )}
      {search && <Searched search={search} />}
    </div>
  );
}

const KINDS = { mention: "Mention", possible: "Possible" } as const;

function Rows({ references }: { references: readonly ShownReference[] }): ReactNode {
  return (
    <ul>
      {references.slice(0, MOST_ROWS).map((reference) => (
        <Row key={`${reference.path}:${reference.line}`} reference={reference} />
      ))}
      {references.length > MOST_ROWS && (
        <li className="text-muted">
          <code className="text-xs">agent-stocktake evidence</code> lists the other{" "}
          {formatNumber(references.length - MOST_ROWS)}.
        </li>
      )}
    </ul>
  );
}

function Row({ reference }: { reference: ShownReference }): ReactNode {
  const { kind, text, entries, fromName, isElsewhere, wording = LAUNCH_WORDING } = reference;
  const [entry, ...otherEntries] = kind === "launch" ? entries : [];
  return (
    <li className="flex items-baseline gap-3 py-0.5">
      <span className={`min-w-14 shrink-0 ${kind === "launch" ? "font-medium" : "text-muted"}`}>
        {kind === "launch" ? wording.one : KINDS[kind]}
      </span>
      <div className="min-w-0 flex-1 items-baseline gap-3 @3xl:flex">
        {(entry || (fromName && kind === "launch")) && (
          <p className="shrink-0" title={entries.join(", ")}>
            {fromName && `${wording.by} ${fromName}${entry ? ", " : ""}`}
            {entry && (
              <>
                from {isElsewhere ? entry : <TextLink href={linkToEntry(entry)}>{entry}</TextLink>}
                {otherEntries.length > 0 && " and others"}
              </>
            )}
          </p>
        )}
        <LineLink place={reference} />
        <q title={text} className="block min-w-0 flex-1 truncate text-muted">
          {text}
        </q>
      </div>
    </li>
  );
}

export function LineLink({ place }: { place: { path: string; line: number } }): ReactNode {
  // The end of a long path tells more than its start, so that is what stays.
  return (
    <TextLink
      href={linkToLine(place)}
      title={place.path}
      dir="rtl"
      className="block w-fit max-w-full min-w-0 truncate font-mono text-xs @3xl:max-w-2/5"
    >
      <bdi dir="ltr">
        {place.path}:{place.line}
      </bdi>
    </TextLink>
  );
}

function Searched({ search }: { search: SearchView }): ReactNode {
  return (
    <>
      <p className="text-xs break-words text-muted" title={search.folders.join("\n")}>
        {describeSearch(search)}
      </p>
      {search.leftOut.length > 0 && (
        <Disclosure summary={`${plural(search.leftOut.length, "place")} could not be searched`} className="text-amber">
          {search.leftOut.slice(0, MOST_ROWS).map(({ path, reason }) => (
            <p key={path} className="text-muted">
              <code className="text-xs">{path}</code> {reason}
            </p>
          ))}
        </Disclosure>
      )}
    </>
  );
}
