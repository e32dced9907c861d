import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { describeError } from "../errors.ts";
import { type FailingTest, MOST_REPORT_BYTES, parseTestReport } from "../files/test-report.ts";
import { readAtMost } from "../repo/read-at-most.ts";

/** A build that breaks early leaves no report, or half of one. The context is still worth having, so that only warns. */
export async function readTestReports(paths: string[]): Promise<{ failingTests: FailingTest[]; faults: string[] }> {
  const reports: FailingTest[][] = [];
  const faults: string[] = [];
  const note = (error: unknown) => {
    faults.push(`A test report was left out: ${describeError(error).replace(/\.?$/, ".")}`);
    return [];
  };
  const read = async (file: string) => parseTestReport(await readAtMost(file, MOST_REPORT_BYTES), file);
  for (const path of paths)
    for (const file of await filesAt(path).catch(note)) reports.push(await read(file).catch(note));
  return { failingTests: reports.flat(), faults };
}

/** An input has no shell to expand a pattern, and some runners write a file for each class. */
async function filesAt(path: string): Promise<string[]> {
  if (!(await stat(path)).isDirectory()) return [path];
  const names = (await readdir(path)).filter((name) => /\.xml$/i.test(name));
  return names.sort().map((name) => join(path, name));
}
