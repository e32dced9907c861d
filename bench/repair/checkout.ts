// A scratch copy of the project that has none of its history.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Edit } from "./mutations.ts";

export class Checkout {
  private readonly paths: Set<string>;

  constructor(
    readonly dir: string,
    clone: string,
    commit: string,
  ) {
    this.git("init", "--quiet", "--template=");
    writeFileSync(join(dir, ".git/objects/info/alternates"), `${join(clone, "objects")}\n`);
    this.git("read-tree", "--reset", "-u", commit);
    this.paths = new Set(this.git("ls-files", "-z").split("\0").filter(Boolean));
  }

  read(path: string): string {
    return readFileSync(join(this.dir, path), "utf8");
  }

  has({ path, line }: Edit): boolean {
    return this.paths.has(path) && line <= this.read(path).split("\n").length;
  }

  /** Holds the edit for as long as `use` runs. */
  async edited<T>({ path, line, text }: Edit, use: () => T | Promise<T>): Promise<T> {
    const before = this.read(path);
    const lines = before.split("\n").with(line - 1, text);
    writeFileSync(join(this.dir, path), lines.join("\n"));
    try {
      return await use();
    } finally {
      writeFileSync(join(this.dir, path), before);
    }
  }

  /** With no parent, so that no diff or log can give a mutation away. */
  commit(): string {
    this.git("add", "--update");
    return this.git("commit-tree", "-m", "snapshot", this.git("write-tree"));
  }

  private git(...args: string[]): string {
    const config = ["user.name=bench", "user.email=bench@example.invalid", "core.autocrlf=false"];
    const flags = config.flatMap((setting) => ["-c", setting]);
    return execFileSync("git", [...flags, ...args], { cwd: this.dir, encoding: "utf8" }).trim();
  }
}
