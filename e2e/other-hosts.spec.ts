import { hash } from "node:crypto";
import { agentFile } from "./support/harness";
import { expect, test } from "./support/test";

const HOLDS_BACK = "Only report issues you are at least 80% confident about.";
const writeMarkdown = (more) => (name, body) => agentFile(name, `Does ${name} work.`, body, `# Ours\n${more}`);

/** `prepare` gives what else the host needs to load the two files. `note` stands beside an edit in its preview. */
const HOSTS = [
  { label: "Copilot", folder: ".github", ending: ".agent.md", write: writeMarkdown("tools: [read]\n") },
  {
    label: "Gemini CLI",
    folder: ".gemini",
    ending: ".md",
    write: writeMarkdown("tools: [read_file]\n"),
    prepare: (project, texts) => ({
      "home/.gemini/trustedFolders.json": JSON.stringify({ [project]: "TRUST_FOLDER" }),
      "home/.gemini/acknowledgments/agents.json": JSON.stringify({
        [project]: { judge: hash("sha256", texts.judge), relic: hash("sha256", texts.relic) },
      }),
    }),
    note: "until it is acknowledged again",
  },
  { label: "Cursor", folder: ".cursor", ending: ".md", write: writeMarkdown("readonly: true\n") },
];

for (const { label, folder, ending, write, prepare, note } of HOSTS) {
  test(`a whole audit of ${label} agents, with an edit and a removal undone`, async ({ page, box, reviewer }) => {
    const texts = { judge: write("judge", `Review the diff.\n\n${HOLDS_BACK}`), relic: write("relic", "Do the work.") };
    const file = (name) => `project/${folder}/agents/${name}${ending}`;
    box.write({ [file("judge")]: texts.judge, [file("relic")]: texts.relic, ...prepare?.(box.at("project"), texts) });
    await reviewer.start();
    await expect(page.locator("main")).toContainText(label);

    await reviewer.openReviewOf("judge");
    await reviewer.review({ verdict: "Improve", nos: { 3: true } });
    await reviewer.openReviewOf("relic");
    await reviewer.review({ verdict: "Retire", details: ["the pre-commit hook"] });

    await reviewer.visit("/decide");
    for (let decided = 0; decided < 2; decided++) {
      await expect(page.getByRole("button", { name: "Decline" })).toBeVisible();
      const isEdit = (await reviewer.heading.textContent()).includes("judge");
      if (isEdit && note) await expect(page.getByText(note)).toBeVisible();
      await reviewer.decide("y");
      if (!isEdit) {
        expect(box.exists(file("relic"))).toBe(false);
        await reviewer.press("u");
        await expect(page.getByRole("button", { name: "Decline" })).toBeVisible();
        await reviewer.decide("n");
      }
      await reviewer.nextDecision();
    }
    await page.getByRole("button", { name: "Close audit" }).click();
    await expect(page.getByText("The audit is closed.")).toBeVisible();

    expect(box.read(file("relic"))).toBe(texts.relic);
    expect(box.read(file("judge"))).not.toContain(HOLDS_BACK);
    expect(box.read(file("judge"))).toContain(texts.judge.split(HOLDS_BACK)[0]);
    expect(box.json(`project/${folder}/stocktake/results.json`).agents).toMatchObject({
      judge: { action: "applied" },
      relic: { action: "declined" },
    });
  });
}
