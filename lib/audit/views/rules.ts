export { ruleReference as rulesView } from "@/lib/scan/rule-reference";
