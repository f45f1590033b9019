import { expect } from "@playwright/test";

const VERDICT_KEYS = { Keep: "1", Improve: "2", Update: "3", Merge: "4", Demote: "5", Dissolve: "6", Retire: "7" };

/** Works the dashboard as a person would, by keyboard. */
export function reviewerAt(page, box) {
  const heading = page.getByRole("heading", { level: 1 });
  const ready = () => page.locator("html[data-keys=ready]").waitFor({ state: "attached" });
  let origin = "";

  async function press(keys) {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  }

  /** Confirms the focused field, with `text` in place of what it was prefilled with. */
  async function confirm(text) {
    if (typeof text === "string") {
      await press("ControlOrMeta+a");
      await page.keyboard.type(text);
    }
    await press("Enter");
  }

  async function visit(route) {
    await page.goto(origin + route);
    await ready();
  }

  /** `nos` maps a question's number to its evidence, or to true for the prefilled line. */
  async function answer(nos = {}) {
    for (let question = 1; question <= 7; question++) {
      await press(nos[question] ? "n" : "y");
      if (nos[question]) await confirm(nos[question]);
    }
  }

  async function survivePressureTest() {
    const rule = page.getByRole("region", { name: "Pressure test" }).getByText(/refutes the verdict|counter-question/);
    while (await rule.count()) {
      await press((await rule.textContent()).startsWith("No") ? "y" : "n");
      await expect(page.getByLabel("Evidence for that answer")).not.toHaveValue("");
      await confirm();
    }
  }

  async function save() {
    const here = page.url();
    await press("Control+Enter");
    await expect(page).not.toHaveURL(here);
    await expect(page.locator("main [inert]")).toHaveCount(0);
  }

  return {
    heading,
    press,
    confirm,
    visit,
    answer,
    survivePressureTest,
    save,

    async start(...args) {
      const server = await box.serve(...args);
      origin = server.origin;
      await page.goto(server.link);
      await ready();
      return server;
    },

    async openReviewOf(name) {
      await visit(`/agents?q=${encodeURIComponent(name)}`);
      const href = await page.getByRole("link", { name, exact: true }).first().getAttribute("href");
      await visit(href.replace("/agents/", "/review/"));
    },

    /** Reviews the agent on screen. `details` fill the verdict's fields in turn; undefined takes one as it is. */
    async review({ verdict = "Keep", nos, details = [] } = {}) {
      await answer(nos);
      await press(VERDICT_KEYS[verdict]);
      for (const detail of details) await confirm(detail);
      await survivePressureTest();
      await save();
    },

    async decide(key) {
      if (key === "y") await expect(page.locator("button[aria-keyshortcuts=y]")).toBeEnabled();
      await press(key);
      await expect(page.getByText({ y: "Applied.", n: "Declined.", s: "Skipped." }[key])).toBeVisible();
    },

    async nextDecision() {
      const here = page.url();
      await press("]");
      await expect(page).not.toHaveURL(here);
    },
  };
}
