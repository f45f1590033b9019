import { test as base, expect } from "@playwright/test";
import { createHarness } from "./harness";
import { reviewerAt } from "./reviewer";

export { expect };

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async box({}, use) {
    const box = createHarness();
    await use(box);
    await box.dispose();
  },

  /** Every test also holds that the console stays clean, and that the page talks to nobody but its server. */
  async reviewer({ page, box }, use) {
    const complaints = [];
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on(
      "request",
      (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && complaints.push(request.url()),
    );
    await use({ ...reviewerAt(page, box), complaints });
    expect(complaints).toEqual([]);
  },
});
