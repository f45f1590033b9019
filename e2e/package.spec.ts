import fs from "node:fs";
import path from "node:path";
import { BIN, PROJECT } from "./support/harness";
import { expect, test } from "./support/test";

const DIST = path.dirname(BIN);

test("the licences of the bundled code and fonts are shipped", { tag: "@core" }, () => {
  const shipped = {
    ".": ["commander", "execa", "zod", "drizzle-orm", "@modelcontextprotocol/sdk"],
    web: ["next", "react", "styled-jsx", "recharts", "d3-shape", "tailwindcss", "@fontsource-variable/geist-mono"],
  };
  for (const [folder, names] of Object.entries(shipped)) {
    const licences = fs.readFileSync(path.join(DIST, folder, "THIRD-PARTY-LICENSES.txt"), "utf8");
    for (const name of names) {
      expect(licences.includes(`\n${name} `), name).toBe(true);
      const source = path.join(PROJECT, "node_modules", name);
      for (const file of fs.readdirSync(source).filter((each) => /^licen[cs]e/i.test(each)))
        expect(licences.includes(fs.readFileSync(path.join(source, file), "utf8").trim()), name).toBe(true);
    }
  }
});

test("the page's icon is served from public/", async ({ page, reviewer }) => {
  const { origin } = await reviewer.start();
  const icon = await page.request.get(origin + (await page.locator("link[rel=icon]").getAttribute("href")));
  expect(await icon.text()).toBe(fs.readFileSync(path.join(PROJECT, "public", "icon.svg"), "utf8"));
});
