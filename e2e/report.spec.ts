import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { agentFile } from "./support/harness";
import { expect, test } from "./support/test";

test("what the reviewer typed reaches a report that stands alone", async ({ page, box, reviewer }) => {
  const own = "Nobody here writes <b>Perl</b> any more";
  box.write(Object.fromEntries(["perl", "scout"].map((name) => [`home/.claude/agents/${name}.md`, agentFile(name)])));
  await reviewer.start();
  await reviewer.openReviewOf("perl");
  await reviewer.answer({});
  await reviewer.press("7");
  await reviewer.confirm("nothing");
  await reviewer.press("n");
  await reviewer.confirm(own);
  await reviewer.save();
  await reviewer.visit("/decide");
  await reviewer.decide("y");
  expect(box.json("home/.claude/stocktake/results.json").agents.perl.reason).toMatch(/^Nobody here writes/);

  await reviewer.visit("/decide/summary");
  await expect(page.getByText("1 agent has left the listing: 1 removed by a verdict")).toBeVisible();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Report for colleagues" }).click();
  await (await download).saveAs(box.at("report.html"));

  const address = pathToFileURL(box.at("report.html")).href;
  const requests = [];
  await page.goto("about:blank");
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(address);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("1 agent with 3 description words, down from 6");
  await expect(page.getByRole("row", { name: /^perl/ })).toContainText(own);
  await expect(page.getByText("1 agent has not been reviewed.")).toBeVisible();
  expect(requests).toEqual([address]);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    expect((await new AxeBuilder({ page }).options({ preload: false }).analyze()).violations).toEqual([]);
  }
});
