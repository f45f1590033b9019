import { type ReactNode, useState } from "react";
import { Section } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import { formatNumber } from "@/lib/model/base/text";
import { DAY_MS } from "@/lib/model/usage";
import type { WordsTrend } from "@/lib/model/views/trends";
import { WordsChart } from "./words-chart";

interface WordsSectionProps {
  trend: WordsTrend;
  namesHost: boolean;
  now: number;
}

export function WordsSection({ trend, namesHost, now }: WordsSectionProps): ReactNode {
  const { hostLabel, folders } = trend;
  const [chosen, setChosen] = useState("");
  const folder = folders.find(({ label }) => label === chosen);
  const { points, marks } = folder ?? trend;
  const title = namesHost ? `${trend.title}: ${hostLabel}` : trend.title;
  const picker = folders.length > 1 && (
    <select
      aria-label={`Whose words, ${hostLabel}`}
      value={chosen}
      onChange={(event) => setChosen(event.target.value)}
      className="field h-7 max-w-[min(16rem,45vw)] py-0 text-ink"
    >
      <option value="">All that load here</option>
      {folders.map(({ label }) => (
        <option key={label}>{label}</option>
      ))}
    </select>
  );
  const caption = folder ? (
    "This folder's own agents, with any that another folder's agent of the same name replaces here."
  ) : (
    <LateStarts trend={trend} />
  );
  return (
    <Section title={title} aside={picker}>
      {points.length + marks.length > 1 && (
        <p className="mb-1">
          <span className="text-2xl font-semibold tabular-nums">{formatNumber(points.at(-1)?.words ?? 0)}</span>{" "}
          <span className="text-muted">words today</span>
        </p>
      )}
      <WordsChart
        label={folder ? `${title}: ${folder.label}` : title}
        points={points}
        marks={marks}
        caption={caption}
        until={now}
        height={220}
      />
    </Section>
  );
}

/** A step where a folder was first read is no growth. */
function LateStarts({ trend: { folders, points } }: { trend: WordsTrend }): ReactNode {
  return folders.map(({ label, points: own }) => {
    const [first] = own;
    const firstScan = first?.source === "git" && own.find(({ source }) => source === "scan");
    return (
      <span key={label} className="block">
        {first && first.at - (points[0]?.at ?? first.at) >= DAY_MS && (
          <>
            Nothing is on record for {label} before <Time at={first.at} />, so the line leaves it out until then.{" "}
          </>
        )}
        {firstScan && firstScan.moved.length > 0 && (
          <>
            Before <Time at={firstScan.at} />, the figures for {label} come from git, which lacks installed plugins and
            uncommitted files.
          </>
        )}
      </span>
    );
  });
}
