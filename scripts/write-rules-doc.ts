import fs from "node:fs";
import { ruleReference } from "@/lib/scan/rule-reference";
import { rulesDoc } from "./rules-doc";

fs.mkdirSync("docs", { recursive: true });
fs.writeFileSync("docs/rules.md", rulesDoc(ruleReference()));
