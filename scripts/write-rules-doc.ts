import fs from "node:fs";
import { ruleReference } from "@/lib/scan/rule-reference";
import { rulesPages } from "./rules-doc";

fs.mkdirSync("docs/rules", { recursive: true });
for (const [file, text] of rulesPages(ruleReference())) fs.writeFileSync(file, text);
