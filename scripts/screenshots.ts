// `npm run docs:screenshots`: retakes the pictures in docs/images from the demo.
import path from "node:path";
import { createHome } from "./bench/home";
import { launchBrowser, serveDashboard } from "./dashboard";
import { scratchFolder } from "./setup/scratch.mjs";

const dashboard = await serveDashboard(createHome(scratchFolder(), 0), ["--demo"]);
const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1320, height: 760 }, deviceScaleFactor: 1.5 });

async function capture(name: string): Promise<void> {
  await page.waitForLoadState("networkidle");
  await page.screenshot({ path: path.join(import.meta.dirname, "..", "docs", "images", `${name}.png`) });
}

async function press(keys: string): Promise<void> {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

await page.goto(dashboard.link);
for (const route of ["savings", "launches"]) {
  await page.goto(`${dashboard.origin}/${route}`);
  await capture(route);
}

await page.goto(`${dashboard.origin}/agents`);
await page.getByRole("link", { name: "security-auditor" }).click();
await page.getByText("Tools really granted").waitFor();
await press("r");
await page.getByRole("list", { name: "Questions" }).waitFor();
await press("y y");
await page.getByText("Saved", { exact: true }).waitFor();
await capture("review");

await press("n Enter y y y y 2 n Enter Control+Enter");
await page.getByRole("link", { name: "Decide 1" }).click();
await page.locator(".cm-mergeView").waitFor();
await capture("decide");

await browser.close();
await dashboard.stop();
