import { expect, test } from "vitest";
import { sumOf } from "@/lib/model/base/collections";
import { measureSavingsOffer } from "./offers";
import { open, setUp } from "./testing/setup";

const openOther = ({ box }) => open({ ...box, environment: { ...box.environment, cwd: box.at("other") } });
const paid = (app) => app.view().sessions[0].tokens;
const saved = (app) => sumOf(app.view().off, ({ tokens }) => tokens);

test("a plugin that this project keeps on saves nothing here until it is off here too", async () => {
  const plain = await setUp();
  const { tokens } = plain.row("cloud");
  const offer = measureSavingsOffer(plain.workspace);
  const app = await setUp({ "project/.claude/settings.json": '{ "enabledPlugins": { "cloud@m": true } }' });
  expect(app.row("cloud")).toMatchObject({ tokens: 0, caution: "This project's settings keep it on here" });
  expect(measureSavingsOffer(app.workspace)).toMatchObject({
    switches: 2,
    byHost: [{ tokens: offer.byHost[0].tokens - tokens }],
  });

  app.flip("cloud");
  expect(app.view().off).toMatchObject([{ place: "Off", staysOnHere: true, tokens: 0 }]);
  expect(app.row("cloud").tokens).toBe(tokens);
  app.flip("cloud");
  const places = [{ place: expect.stringMatching(/^Off in .*project$/) }, { place: "Off", staysOnHere: false }];
  const there = await openOther(app);
  expect(app.view().off).toMatchObject(places);
  expect(app.view().off.map((each) => each.tokens)).toEqual([tokens, 0]);
  expect(there.view().off.map((each) => each.tokens)).toEqual([0, tokens]);
});

test("Switched off adds up to what the project in view no longer pays", async () => {
  const here = await setUp();
  const there = await openOther(here);
  const before = [here, there].map(paid);
  const expectTrueTotals = () =>
    expect([here, there].map(saved)).toEqual([here, there].map((app, index) => before[index] - paid(app)));

  for (const name of ["infra:helm", "infra", "local", "idle"]) here.flip(name);
  expectTrueTotals();
  const keptThere = { place: expect.stringMatching(/^Only in .*other$/), staysOnHere: false, tokens: 0 };
  expect(there.view().off.slice(1, 3)).toMatchObject([keptThere, keptThere]);

  for (const name of ["local", "infra"]) there.send(there.show(there.row(name).id));
  expectTrueTotals();
  const places = there.view().off.flatMap(({ name, place }) => (name === "infra" ? place : []));
  expect(places).toEqual([expect.stringMatching(/^Off in .*other$/), "Off"]);
});

test("a project that has dropped a plugin by hand is no longer said to keep it", async () => {
  const app = await setUp();
  app.flip("infra");
  app.box.write("other/.claude/settings.local.json", "{}");
  expect(app.view().off).toMatchObject([{ place: "Off" }]);
});
