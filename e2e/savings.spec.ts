import { agentFile } from "./support/harness";
import { expect, test } from "./support/test";

const USER = "home/.claude";
const DAY_MS = 86_400_000;
const PLUGINS = { cloud: 16, chain: 18, mobile: 12, games: 8, infra: 10, notes: 8 };
const range = (count) => Array.from({ length: count }, (_, index) => index);
const USED = [
  ...range(8).map((index) => [`own-${index}`, index % 2 ? "project" : "other"]),
  ["own-1", "other"],
  ...range(4).map((index) => [`infra:infra-${index}`, "other"]),
];

/** 90 agents in six plugins, a team and two projects. A dozen are used, and `notes` only through its skill. */
function writeHome(box) {
  const agents = (folder, prefix, count) =>
    range(count).map((index) => [
      `${folder}/agents/${prefix}-${index}.md`,
      agentFile(`${prefix}-${index}`, `Handles part ${index} of the ${prefix} work. Use it when that part comes up.`),
    ]);
  const byKey = (valueFor) =>
    Object.fromEntries(Object.keys(PLUGINS).map((name) => [`${name}@market`, valueFor(name)]));
  const session = (id, folder, age, name, input) => [
    `${USER}/projects/${folder}/${id}.jsonl`,
    `${JSON.stringify({
      type: "assistant",
      timestamp: new Date(Date.now() - age * DAY_MS).toISOString(),
      cwd: box.at(folder),
      sessionId: id,
      message: { content: [{ type: "tool_use", id, name, input }] },
    })}\n`,
  ];
  box.write({
    ...Object.fromEntries([
      ...Object.entries(PLUGINS).flatMap(([name, count]) => agents(`plugins/${name}`, name, count)),
      ...agents(USER, "own", 15),
      ...agents("project/.claude", "shop", 3),
      ...USED.map(([name, folder], index) =>
        session(`s${index}`, folder, 28 - index, "Agent", { subagent_type: name }),
      ),
      ...["project", "other"].map((folder) => session(`note-${folder}`, folder, 1, "Skill", { skill: "notes:jot" })),
    ]),
    "project/.git/HEAD": "",
    "other/.git/HEAD": "",
    "plugins/notes/skills/jot/SKILL.md": "---\ndescription: Takes a note.\n---\nWrite it down.\n",
    [`${USER}/commands/mint.md`]: 'Call Task(subagent_type="chain:chain-0").\n',
    [`${USER}/settings.json`]: JSON.stringify({ enabledPlugins: byKey(() => true) }, null, 2),
    [`${USER}/plugins/installed_plugins.json`]: JSON.stringify({
      plugins: byKey((name) => [{ installPath: box.at("plugins", name) }]),
    }),
  });
}

test("a third of the agents' tokens go in a few decisions, with nothing used or launched lost", {
  tag: "@core",
}, async ({ page, box, reviewer }) => {
  writeHome(box);
  const readEvidence = () => JSON.parse(box.run("evidence").stdout);
  const before = readEvidence();
  expect(before.agents).toHaveLength(90);
  await reviewer.start();
  await expect(page.getByText("Reading usage")).toBeHidden();

  const focused = page.locator("[data-row]:focus");
  const spent = { keys: 0, decisions: 0 };
  async function press(keys) {
    spent.keys += keys.split(" ").length;
    await reviewer.press(keys);
  }
  async function apply(title, keys = "y") {
    await expect(reviewer.heading).toHaveText(title);
    await press(keys);
    spent.decisions++;
    await expect(page.getByText(`Done: ${title}.`)).toBeVisible();
  }

  await press("g s");
  await expect(page.getByRole("heading", { name: "Not used in the 28 days covered", exact: true })).toBeVisible();
  for (const name of ["cloud", "mobile", "games"]) {
    await expect(focused).toContainText(name);
    await press("Enter");
    await apply(`Switch off the ${name} plugin`);
  }
  const after = readEvidence();
  expect(after.total_listing_tokens).toBeLessThan((2 / 3) * before.total_listing_tokens);
  expect(spent).toEqual({ decisions: 3, keys: 8 });
  const needed = after.agents.filter(
    ({ name, reached_by }) => reached_by === "name" || USED.some(([used]) => used === name),
  );
  expect(needed.map(({ status }) => status)).toEqual(Array(13).fill("active"));
  expect(after.resident.find(({ name }) => name === "notes:jot").sent).toBe(true);

  await test.step("one from the middle is turned back on", async () => {
    await press("o j");
    await expect(focused).toContainText("mobile");
    await press("Enter");
    await apply("Turn the mobile plugin back on");
    expect(box.json(`${USER}/settings.json`).enabledPlugins).toMatchObject({
      "cloud@market": false,
      "mobile@market": true,
      "games@market": false,
    });
  });

  await test.step("a switch that breaks a launch waits for its own key, and Escape leaves it", async () => {
    await page.getByRole("link", { name: /^chain plugin/ }).click();
    await expect(page.getByRole("region", { name: "Hazards" })).toContainText(
      "mint.md:1 (/mint) launches chain:chain-0",
    );
    await expect(page.getByRole("button", { name: "Switch off" })).toBeDisabled();
    await press("y Escape");
    await expect(focused).toContainText("chain");
    expect(box.json(`${USER}/settings.json`).enabledPlugins["chain@market"]).toBe(true);
  });

  await test.step("a plugin is kept to the projects that are ticked", async () => {
    await page.getByRole("link", { name: /^infra plugin/ }).click();
    await page.getByRole("checkbox", { name: /project$/ }).click();
    await expect(page.getByRole("region", { name: /settings\.local\.json/ })).toHaveCount(2);
    await press("y");
    await expect(page.getByText("Done: Keep the infra plugin only in")).toBeVisible();
    for (const folder of ["project", "other"])
      expect(box.json(`${folder}/.claude/settings.local.json`)).toEqual({ enabledPlugins: { "infra@market": true } });
  });

  await test.step("Review orders its queue and switches an agent off, with a reason that History keeps", async () => {
    await reviewer.visit("/review");
    await press("s");
    await expect(page.getByText("tokens still to review")).toBeVisible();
    await reviewer.openReviewOf("own-9");
    await expect(page.getByText(/^\d+ of 66$/)).toBeVisible();
    await press("o");
    await expect(reviewer.heading).toHaveText("Switch off own-9");
    await press("e");
    await reviewer.confirm("Only for year's end");
    await apply("Switch off own-9");
    await press("Enter");
    await expect(page.getByText(/^\d+ of 65$/)).toBeVisible();
    await reviewer.visit("/history");
    await expect(page.getByRole("article", { name: "Switch off own-9" })).toContainText("Only for year's end");
  });

  await test.step("a refusal goes as soon as the switch is tried again", async () => {
    await reviewer.visit("/savings");
    await page.getByRole("link", { name: /^mobile plugin/ }).click();
    await expect(reviewer.heading).toHaveText("Switch off the mobile plugin");
    const settings = box.json(`${USER}/settings.json`);
    box.write({ [`${USER}/settings.json`]: JSON.stringify({ ...settings, theme: "dark" }) });
    await press("y");
    const refusal = page.getByText("nothing was written");
    await expect(refusal).toBeVisible();
    await expect(page.getByRole("button", { name: "Switch off" })).toHaveAttribute("aria-busy", "false");

    let release = () => {};
    const held = new Promise((resolve) => {
      release = resolve;
    });
    await page.route("**/savings/*", (route) => held.then(() => route.continue()), { times: 1 });
    await press("y");
    await expect(refusal).toBeHidden();
    release();
    await expect(page.getByText("Done: Switch off the mobile plugin.")).toBeVisible();
    expect(box.json(`${USER}/settings.json`).theme).toBe("dark");

    // An undo that is refused names the file as every screen does.
    box.write({ [`${USER}/settings.json`]: JSON.stringify({ enabledPlugins: { "mobile@market": ["other"] } }) });
    await reviewer.visit("/history");
    const card = page.getByRole("article", { name: "Switch off the mobile plugin" }).first();
    await card.getByRole("button", { name: "Undo" }).click();
    await expect(card).toContainText("in ~/.claude/settings.json has changed since");
  });
});

test("an agent that is launched while its switch is open is shown again first", async ({ page, box, reviewer }) => {
  writeHome(box);
  await reviewer.start();
  await expect(page.getByText("Reading usage")).toBeHidden();
  await reviewer.visit("/savings");
  await page.getByRole("link", { name: /^own-9 / }).click();
  await expect(page.getByText("No use in the 28 days covered")).toBeVisible();

  const launch = { type: "tool_use", id: "new", name: "Agent", input: { subagent_type: "own-9" } };
  const record = { type: "assistant", timestamp: new Date(), cwd: box.at("project"), message: { content: [launch] } };
  box.write({ [`${USER}/projects/project/new.jsonl`]: `${JSON.stringify({ ...record, sessionId: "new" })}\n` });
  await reviewer.press("y");
  await expect(page.getByText("New use is on record")).toBeVisible();
  await expect(page.getByText("1 use on record")).toBeVisible();
  expect(box.json(`${USER}/settings.json`).permissions).toBeUndefined();

  await expect(page.getByRole("button", { name: "Switch off" })).toHaveAttribute("aria-busy", "false");
  await reviewer.press("y");
  await expect(page.getByRole("link", { name: /^own-9 / })).toContainText("Use by then: 1 use on record");
});
