import fs from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { formatNumber } from "@/lib/model/base/text";
import { launchBrowser, serveDashboard } from "../dashboard";
import { writeSkills } from "./graph";
import { createHome, type Home, USUAL_AGENTS } from "./home";
import type { Row } from "./row";
import { median } from "./timing";
import { writeTranscripts } from "./transcripts";

const ROUNDS = 5;

export async function browserRows(scratch: string): Promise<Row[]> {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const usual = await measure(page, scratch, USUAL_AGENTS);
    const large = await measure(page, scratch, USUAL_AGENTS * 10);
    return [...(await measureBusyHome(page, scratch)), ...usual, ...large.map((row) => ({ ...row, bar: undefined }))];
  } finally {
    await browser.close();
  }
}

/** 100 agents, 1,000 other files and 2 GB of transcripts, none of them read yet. */
async function measureBusyHome(page: Page, scratch: string): Promise<Row[]> {
  const home = createHome(scratch, 100);
  writeSkills(home, 1_000);
  const transcripts = path.join(home.root, "projects");
  writeTranscripts(transcripts, 2_000);
  const starts: number[] = [];
  for (let round = 0; round < ROUNDS; round++) starts.push(await timeFirstPage(page, home));
  fs.rmSync(transcripts, { recursive: true });

  const dashboard = await serveDashboard(home);
  await page.goto(dashboard.link);
  await page.locator("html[data-keys=ready]").waitFor({ state: "attached" });
  await timeKeys(page, ["g", "s"], "h1");
  const previews: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    previews.push(await timeKeys(page, ["j", "Enter"], "h1"));
    await timeKeys(page, ["Escape"], "h1");
  }
  await page.goto("about:blank");
  await dashboard.stop();

  const what = "100 agents and 1,000 other files";
  return [
    { what: `Command to first page, ${what}, 2 GB unread`, milliseconds: median(starts), bar: { milliseconds: 2_000 } },
    { what: `Preview of a switch, ${what}`, milliseconds: median(previews), bar: { milliseconds: 300 } },
  ];
}

async function measure(page: Page, scratch: string, agents: number): Promise<Row[]> {
  const home = createHome(scratch, agents);
  const starts: number[] = [];
  for (let round = 0; round < ROUNDS; round++) starts.push(await timeFirstPage(page, home));

  const dashboard = await serveDashboard(home);
  await page.goto(dashboard.link);
  await page.locator("html[data-keys=ready]").waitFor({ state: "attached" });

  const times = { agents: [] as number[], overlap: [] as number[], answer: [] as number[], save: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    times.agents.push(await timeKeys(page, ["g", "a"], "h1"));
    times.overlap.push(await timeKeys(page, ["g", "v"], "h1"));
  }
  await timeKeys(page, ["g", "r"], "[aria-current=step] h3");
  for (let round = 0; round < ROUNDS; round++) {
    for (let question = 1; question < 7; question++)
      times.answer.push(await timeKeys(page, ["y"], "[aria-current=step] h3"));
    for (const key of ["y", "1"]) await page.keyboard.press(key);
    times.save.push(await timeKeys(page, ["Control+Enter"], "h1"));
  }
  await page.goto("about:blank");
  await dashboard.stop();

  const row = (what: string, milliseconds: number, most: number): Row => ({
    what: `${what}, ${formatNumber(agents)} agents`,
    milliseconds,
    bar: { milliseconds: most },
  });
  return [
    row("Command to first page", median(starts), 2_000),
    row("Key to next question", median(times.answer), 50),
    row("Save to next agent", median(times.save), 300),
    row("Opening Agents", median(times.agents), 500),
    row("Opening Overlap", median(times.overlap), 500),
  ];
}

/** With a new database each time, as on a first visit. */
async function timeFirstPage(page: Page, home: Home): Promise<number> {
  const dataDir = fs.mkdtempSync(path.join(home.path, "data-"));
  const start = performance.now();
  const dashboard = await serveDashboard(home, ["--data-dir", dataDir]);
  await page.goto(dashboard.link, { waitUntil: "commit" });
  await page.locator("h1").waitFor();
  const elapsed = performance.now() - start;
  await page.goto("about:blank");
  await dashboard.stop();
  return elapsed;
}

/** In the page's own clock: from the last key going down to the first frame in which `selector` reads differently. */
const WATCH = (selector: string): string => `window.measured = new Promise((resolve) => {
  const read = () => document.querySelector(${JSON.stringify(selector)})?.textContent;
  const before = read();
  let pressedAt = 0;
  addEventListener("keydown", (event) => { pressedAt = event.timeStamp; }, true);
  const look = () => (read() && read() !== before ? resolve(performance.now() - pressedAt) : requestAnimationFrame(look));
  look();
}); null`;

async function timeKeys(page: Page, keys: readonly string[], selector: string): Promise<number> {
  await page.evaluate(WATCH(selector));
  for (const key of keys) await page.keyboard.press(key);
  return page.evaluate<number>("window.measured");
}
