import { Option } from "commander";
import { type FailingTest, MOST_REPORT_BYTES, parseTestReport } from "../files/test-report.ts";
import { readAtMost } from "../repo/read-at-most.ts";

export function testReportFlag(): Option {
  return new Option(
    "--test-report <file>",
    "A JUnit XML report, whose failing tests rank first. Repeatable.",
  ).argParser((path, earlier?: string[]) => [...(earlier ?? []), path]);
}

export async function readTestReports(paths: string[] = []): Promise<FailingTest[]> {
  const reports: FailingTest[][] = [];
  for (const path of paths) reports.push(await parseTestReport(await readAtMost(path, MOST_REPORT_BYTES), path));
  return reports.flat();
}
