import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { formatNumber } from "@/lib/model/base/text";
import { SETTLED_AFTER_MS } from "@/lib/scan/disk";
import { createScanner } from "@/lib/scan/scanner";
import { createHome, type Home, USUAL_AGENTS } from "./home";
import type { Row } from "./row";
import { BIN, measurePeakMegabytes, median, runNode, timeMilliseconds } from "./timing";

const ROUNDS = 9;
const EMPTY = ["-e", "0"];
const HELP = [BIN, "--help"];
const EVIDENCE = [BIN, "evidence"];
const LINT = [BIN, "lint"];

export async function scanRows(scratch: string): Promise<Row[]> {
  const usual = createHome(scratch, USUAL_AGENTS);
  const large = createHome(scratch, USUAL_AGENTS * 10);
  return [...commandRows(usual, large), ...(await rescanRows(usual))];
}

function commandRows(usual: Home, large: Home): Row[] {
  const time = (home: Home, args: readonly string[]): number => timeMilliseconds(() => runNode(home, args));
  // Taking turns spreads a busy moment of the machine over all that is compared.
  const rounds = Array.from({ length: ROUNDS }, () => ({
    empty: time(usual, EMPTY),
    help: time(usual, HELP),
    evidence: time(usual, EVIDENCE),
    lint: time(usual, LINT),
    tenfold: time(large, EVIDENCE),
  }));
  const typical = (name: keyof (typeof rounds)[number]): number => median(rounds.map((round) => round[name]));
  const againstEmpty = (name: "help" | "evidence" | "lint"): Pick<Row, "milliseconds" | "ratio"> => ({
    milliseconds: typical(name),
    ratio: { times: typical(name) / typical("empty"), of: "an empty Node process" },
  });

  return [
    {
      what: "An empty Node process",
      milliseconds: typical("empty"),
      peakMegabytes: measurePeakMegabytes(usual, EMPTY),
    },
    { what: "`--help`", ...againstEmpty("help"), peakMegabytes: measurePeakMegabytes(usual, HELP) },
    {
      what: `\`evidence\`, ${USUAL_AGENTS} agents`,
      ...againstEmpty("evidence"),
      peakMegabytes: measurePeakMegabytes(usual, EVIDENCE),
      bar: { times: 25 },
    },
    { what: `\`lint\`, ${USUAL_AGENTS} agents`, ...againstEmpty("lint"), bar: { times: 18 } },
    {
      what: `\`evidence\`, ${formatNumber(USUAL_AGENTS * 10)} agents`,
      milliseconds: typical("tenfold"),
      ratio: { times: typical("tenfold") / typical("evidence"), of: `${USUAL_AGENTS} agents` },
      peakMegabytes: measurePeakMegabytes(large, EVIDENCE),
      bar: { times: 10, peakMegabytes: 500 },
    },
  ];
}

/** In this process, since the dashboard too keeps one scanner. */
async function rescanRows(home: Home): Promise<Row[]> {
  await sleep(SETTLED_AFTER_MS);
  const { path, variables } = home;
  const scanner = createScanner({ dir: null }, { cwd: path, home: path, platform: process.platform, variables });
  const scanAndCompare = (): unknown => scanner.scan().overlaps;
  const first = timeMilliseconds(scanAndCompare);
  const edited = scanner.scan().agents[0]?.path ?? "";

  function row(what: string, work: (round: number) => unknown): Row {
    const milliseconds = median(Array.from({ length: ROUNDS }, (_, round) => timeMilliseconds(() => work(round))));
    return { what, milliseconds, ratio: { times: milliseconds / first, of: "the first scan" } };
  }

  const text = fs.readFileSync(edited, "utf8");
  return [
    row(`Rescan of ${USUAL_AGENTS} agents, none changed`, scanAndCompare),
    row("Scan for the preview of an edit", (round) => scanner.scan(new Map([[edited, `${text}Edit ${round}.\n`]]))),
    row("Rescan, one agent changed", (round) => {
      fs.writeFileSync(edited, `${text}Edit ${round}.\n`);
      return scanAndCompare();
    }),
  ];
}
