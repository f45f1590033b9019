// `npm run test:hosts [-- --newest] [vitest's arguments]`: holds the product against the real hosts.
import path from "node:path";
import { execaSync } from "execa";
import { installHosts } from "./real-hosts";
import { scratchFolder, withThrowawayHome } from "./setup/scratch.mjs";
import { orExit, ROOT, run, say } from "./setup/shell.mjs";

const VITEST = path.join(ROOT, "node_modules", "vitest", "vitest.mjs");
const WITH_LOOPBACK = ["sh", "-c", '{ ip link set lo up || ifconfig lo up; } 2>/dev/null && exec "$@"', "sh"];

/** What to put before a command so that it reaches loopback alone. Empty where the system has no such means. */
function findIsolation(env: NodeJS.ProcessEnv): string[] {
  const ways = [["--net"], ["--net", "--map-root-user"]].map((flags) => [...flags, ...WITH_LOOPBACK]);
  const way = ways.find((args) => !execaSync("unshare", [...args, "true"], { env, reject: false }).failed);
  return way ? ["unshare", ...way] : [];
}

await orExit(async () => {
  if (process.platform === "win32") throw new Error("These tests need Linux or macOS. On Windows, run them in WSL.");
  const args = process.argv.slice(2);
  const hosts = await installHosts(args.includes("--newest"));
  const env = {
    ...withThrowawayHome(process.env, scratchFolder()),
    // `ip` and `ifconfig` live here, which only root has on PATH.
    PATH: [process.env.PATH, "/usr/sbin", "/sbin"].join(path.delimiter),
    STOCKTAKE_TEST_HOSTS: JSON.stringify(hosts),
  };
  const isolation = findIsolation(env);
  say(
    isolation.length > 0
      ? "The hosts run in a network namespace that has loopback alone."
      : "No network namespace can be made here, so only their settings keep the hosts off the network.",
  );
  const vitest = [
    VITEST,
    "run",
    "--config",
    "real-hosts/vitest.config.ts",
    ...args.filter((arg) => arg !== "--newest"),
  ];
  const [program = "", ...rest] = [...isolation, process.execPath, ...vitest];
  process.exitCode = (await run(program, rest, { env, showAs: "result" })) ? 0 : 1;
});
