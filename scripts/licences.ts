import fs from "node:fs";
import path from "node:path";
import { z } from "zod";
import { groupBy, unique } from "@/lib/model/base/collections";

export const LICENCES_FILE = "THIRD-PARTY-LICENSES.txt";

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/@]+(?=\/)/;
const NOTICE = /(^|[\\/])(licen[cs]e|copying|notice)(-\w+)?(\.md|\.txt)?$/i;
/** That licence asks for a copy of itself, which drizzle-orm does not bring. */
const APACHE_TEXT = "node_modules/typescript/LICENSE";
const manifestSchema = z.object({ name: z.string(), version: z.string(), license: z.string().optional() });

/** Writes into `folder` the licence of each package that one of `files` belongs to. Equal texts stand once. */
export function writeLicences(folder: string, files: readonly string[]): void {
  const packages = unique(files.flatMap((file) => PACKAGE_FOLDER.exec(file.replaceAll("\\", "/"))?.[0] ?? []));
  const sections = [...groupBy(packages.sort().flatMap(readNotices), ({ text }) => text)].map(
    ([text, holders]) => `${"=".repeat(80)}\n${unique(holders.map(({ title }) => title)).join("\n")}\n\n${text}\n`,
  );
  const head = "This build holds work from the packages below, each under its own licence.\n";
  fs.writeFileSync(path.join(folder, LICENCES_FILE), [head, ...sections].join("\n"));
}

/** At any depth, since a package such as Next carries others inside it. */
function readNotices(folder: string): { title: string; text: string }[] {
  const read = (file: string): string => fs.readFileSync(path.join(folder, file), "utf8").trim();
  const { name, version, license } = manifestSchema.parse(JSON.parse(read("package.json")));
  const notices = fs
    .readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => NOTICE.test(file) && !file.includes("node_modules"))
    .sort()
    .map((file) => ({ title: `${name} ${version} (${file})`, text: read(file) }));
  if (notices.length > 0) return notices;
  if (!license) throw new Error(`${name} states no licence, so it cannot be shipped. Use another package.`);
  const text = license === "Apache-2.0" ? fs.readFileSync(APACHE_TEXT, "utf8").trim() : `Licence: ${license}.`;
  return [{ title: `${name} ${version}`, text }];
}
