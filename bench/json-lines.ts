import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** None if the file is absent. */
export function readRows<Row>(path: string): Row[] {
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n") : [];
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
}

/** The rows of every file in a folder whose name has this ending. */
export function readAllRows<Row>(dir: string, ending: string): Row[] {
  const names = readdirSync(dir).filter((name) => name.endsWith(ending));
  return names.sort().flatMap((name) => readRows<Row>(join(dir, name)));
}

export function writeRows(path: string, rows: object[]): void {
  writeFileSync(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
}
