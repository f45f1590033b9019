import type { Places } from "@/lib/model/scanning/host-profile";

export const PROJECT_FILE = "sfdx-project.json";

export const places: Places = { projectMarks: [PROJECT_FILE], treeMarks: [PROJECT_FILE], extension: ".agent" };
