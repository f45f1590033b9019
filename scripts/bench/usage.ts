import fs from "node:fs";
import path from "node:path";
import { createHome } from "./home";
import type { Row } from "./row";
import { BIN, measurePeakMegabytes, median, runNode, timeMilliseconds } from "./timing";
import { writeTranscripts } from "./transcripts";

const MEGABYTES = 200;
const ROUNDS = 3;

export function usageRows(scratch: string): Row[] {
  const home = createHome(scratch, 20);
  writeTranscripts(path.join(home.root, "projects"), MEGABYTES);

  /** With a database of its own, so that the first run has everything to read and the second nothing. */
  function readTwice(measure: (args: readonly string[]) => number): { first: number; second: number } {
    const args = [BIN, "usage", "--json", "--data-dir", fs.mkdtempSync(path.join(home.path, "data-"))];
    return { first: measure(args), second: measure(args) };
  }

  const rounds = Array.from({ length: ROUNDS }, () => readTwice((args) => timeMilliseconds(() => runNode(home, args))));
  const first = median(rounds.map((round) => round.first));
  const second = median(rounds.map((round) => round.second));
  const peaks = readTwice((args) => measurePeakMegabytes(home, args));
  return [
    { what: `\`usage\`, ${MEGABYTES} MB of transcripts`, milliseconds: first, peakMegabytes: peaks.first },
    {
      what: "`usage` again",
      milliseconds: second,
      ratio: { times: second / first, of: "the first read" },
      peakMegabytes: peaks.second,
    },
  ];
}
