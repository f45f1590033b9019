import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  // Generous, so that a busy machine never fails a test. Speed is measured by `npm run bench`.
  timeout: 240_000,
  expect: { timeout: 30_000 },
  // `npm test` takes one path through each screen, and `npm run test:slow` the others.
  projects: [
    { name: "core", grep: /@core/ },
    { name: "rest", grepInvert: /@core/ },
  ],
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    // Recording a trace of every test is costly. Run a failed one again with `--trace on`.
    screenshot: "only-on-failure",
    launchOptions: { args: ["--disable-gpu"], executablePath: process.env.AGENT_STOCKTAKE_CHROMIUM || undefined },
  },
});
