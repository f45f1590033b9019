import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import { execa } from "execa";
import which from "which";
import { sandbox } from "@/lib/testing/sandbox";
import { callTool, DONE, readResults, readText, stall, startModel } from "./model";

if (!process.env.STOCKTAKE_TEST_HOSTS) throw new Error("Start these tests with `npm run test:hosts`.");
export const HOSTS = JSON.parse(process.env.STOCKTAKE_TEST_HOSTS);

const PROMPT = "Follow the script of this test.";
const TIME_LIMIT_MS = 300_000;
const MOST_STALLS = 120;
/** All that a host finds on PATH. A folder such as /usr/bin could also hold someone's own, logged-in host. */
const PROGRAMS = ["bash", "sh", "git", "env", "touch"];

/** A sandbox that a host can run in. Its `projects` are repositories, where its search for settings ends. */
export function prepareBox(files = {}, projects = ["project", "other"]) {
  const box = sandbox(files);
  for (const project of projects) {
    box.write(`${project}/.git/HEAD`, "ref: refs/heads/main\n");
    for (const folder of ["objects", "refs"]) fs.mkdirSync(box.at(project, ".git", folder));
  }
  for (const name of PROGRAMS) fs.symlinkSync(which.sync(name), box.at("bin", name));
  fs.mkdirSync(box.at("tmp"));
  Object.assign(box.environment.variables, { TMPDIR: box.at("tmp"), SHELL: box.at("bin", "bash") });
  return box;
}

export function pointClaudeAt(model) {
  return {
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: "not-a-key",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    DISABLE_TELEMETRY: "1",
  };
}

export function runClaude(box, { args = [], prompt = PROMPT, variables, ...options } = {}) {
  return runSession(box, options, (model) => ({
    program: HOSTS.claude.program,
    args: ["-p", prompt, "--permission-mode", "default", ...args],
    variables: { ...pointClaudeAt(model), ...variables },
  }));
}

export function runOpenCode(version, box, options = {}) {
  return runSession(box, options, (model) => ({
    program: HOSTS[`opencode${version}`].program,
    args: ["run", ...(version === 2 ? ["--standalone"] : []), "--title", "Test", PROMPT],
    variables: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: "anthropic/claude-sonnet-4-6",
        provider: { anthropic: { options: { baseURL: `${model.url}/v1`, apiKey: "not-a-key" } } },
      }),
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      // It installs its plugin kit into each config folder.
      npm_config_offline: "true",
    },
  }));
}

/**
 * One session, in which the model makes `calls` one after the other. A call is `[tool, input]`, or a function from the
 * results so far to that. Any other conversation, such as a subagent's, is answered with one word. The calls
 * begin once a request holds the text `waitFor`, since a host may start before its MCP servers have connected.
 */
async function runSession(box, { cwd = "project", calls = [], waitFor = "" }, describeCommand) {
  let opening = null;
  let stalls = 0;
  const isMain = (request) => readText(request.messages[0]) === opening && request.tools?.length > 0;
  const model = await startModel(async (request) => {
    if (request.tools?.length > 0) opening ??= readText(request.messages[0]);
    if (isMain(request) && !JSON.stringify(request).includes(waitFor)) {
      if (++stalls > MOST_STALLS) throw new Error(`The host never sent "${waitFor}".`);
      return setTimeout(1_000, [stall()]);
    }
    const results = readResults(request);
    const call = isMain(request) && calls[results.length];
    return call ? [callTool(...(typeof call === "function" ? call(results) : call))] : DONE;
  });
  const { program, args, variables } = describeCommand(model);
  const { exitCode, all } = await execa(program, args, {
    cwd: box.at(cwd),
    env: { ...box.environment.variables, PWD: box.at(cwd), ...variables },
    extendEnv: false,
    stdin: "ignore",
    all: true,
    timeout: TIME_LIMIT_MS,
    reject: false,
  });
  const main = model.requests.filter(isMain);
  const results = main.length > 0 ? readResults(main.at(-1)) : [];
  return { exitCode, output: all, first: main[0], last: main.at(-1), results, requests: model.requests };
}
