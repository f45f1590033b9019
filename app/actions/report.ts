"use server";

import { z } from "zod";
import { buildReport } from "@/lib/audit/report/report";
import type { Result } from "@/lib/model/base/result";
import { writeReportPage } from "@/lib/model/report/page";
import { perform } from "./perform";

export async function writeReportAction(): Promise<Result<string>> {
  return perform(z.null(), null, (workspace) => writeReportPage(buildReport(workspace)));
}
