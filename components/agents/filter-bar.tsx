import clsx from "clsx";
import { type ReactNode, useEffect, useRef } from "react";
import { KeyHint, shortcutOf } from "@/components/keys/key-hint";
import { useKeys } from "@/components/keys/use-keys";
import { Button } from "@/components/ui/button";
import { groupBy } from "@/lib/model/base/collections";
import type { AgentRow } from "@/lib/model/views/agents";
import { describeFilter, FACET_NAMES, FACETS, type Facet, type FacetName, type Filter } from "./facets";

interface FilterBarProps {
  rows: readonly AgentRow[];
  filter: Filter;
  /** Null clears it. */
  onChange(filter: Partial<Filter> | null): void;
  children: ReactNode;
}

export function FilterBar({ rows, filter, onChange, children }: FilterBarProps): ReactNode {
  const search = useRef<HTMLInputElement>(null);
  useKeys({ search: () => search.current?.select() });
  useEffect(() => {
    if (location.hash === "#search") search.current?.focus();
  }, []);

  return (
    <search className="mb-3 flex flex-wrap items-center gap-2">
      <div className="relative">
        <input
          ref={search}
          id="search"
          aria-label="Search agents"
          aria-keyshortcuts={shortcutOf("search")}
          placeholder="Search"
          autoComplete="off"
          value={filter.q}
          onChange={(event) => onChange({ q: event.target.value })}
          onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
          className="field h-8 w-56 pr-8 text-[13px]"
        />
        <span className="pointer-events-none absolute top-1.75 right-2 flex text-muted">
          <KeyHint action="search" />
        </span>
      </div>
      {FACET_NAMES.map((name) => (
        <FacetSelect
          key={name}
          name={name}
          rows={rows}
          value={filter[name]}
          onChange={(value) => onChange({ [name]: value })}
        />
      ))}
      {describeFilter(filter) && (
        <Button look="quiet" onClick={() => onChange(null)}>
          Clear
        </Button>
      )}
      <div className="ml-auto flex flex-wrap items-center gap-x-3 gap-y-2">{children}</div>
    </search>
  );
}

interface FacetSelectProps {
  name: FacetName;
  rows: readonly AgentRow[];
  value: string;
  onChange(value: string): void;
}

function FacetSelect({ name, rows, value, onChange }: FacetSelectProps): ReactNode {
  const { label, valuesOf, isLinkedOnly }: Facet = FACETS[name];
  const options = [
    ...groupBy(
      rows.flatMap((row) => valuesOf(row)),
      ([each]) => each,
    ),
  ];
  // A facet that cannot narrow the table is left out.
  if (value === "" && (isLinkedOnly || options.every(([, holders]) => holders.length === rows.length))) return null;
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.target.value)}
      className={clsx(
        "field field-sizing-content h-8 max-w-56 py-0 text-[13px]",
        value ? "border-accent text-accent" : "text-muted",
      )}
    >
      <option value="">{label}</option>
      {options.map(([each, holders]) => (
        <option key={each} value={each}>
          {holders[0]?.[1]} ({holders.length})
        </option>
      ))}
    </select>
  );
}
