// Draws the comment for a range of a local clone, with GitHub's styles, in headless Chromium.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Command } from "commander";
import MarkdownIt from "markdown-it";
import { diffContext } from "../src/engine.ts";
import { firstComment } from "../src/github/comment.ts";

// About that of a comment in a pull request's conversation.
const WIDTH = 840;
const FRAME = `
  body { margin: 0; padding: 8px; background: #fff; }
  .markdown-body { font-size: 14px; padding: 16px; border: 1px solid #d1d9e0; border-radius: 6px; }`;

function page(markdown: string, unfold: boolean): string {
  // In comments, unlike files, GitHub keeps line breaks.
  const html = new MarkdownIt({ html: true, linkify: true, breaks: true }).render(markdown);
  const styles = readFileSync(new URL(import.meta.resolve("github-markdown-css/github-markdown-light.css")), "utf8");
  return `<!doctype html><meta charset="utf-8"><style>${styles}${FRAME}</style>
    <div class="markdown-body">${unfold ? html.replaceAll("<details>", "<details open>") : html}</div>
    <script>document.body.dataset.height = document.body.offsetHeight</script>`;
}

function photograph(html: string, target: string): void {
  const scratch = mkdtempSync(join(tmpdir(), "diffhalo-picture-"));
  const file = join(scratch, "comment.html");
  // Chromium will not start as root with its sandbox on.
  const flags = ["--headless", "--hide-scrollbars", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  const chromium = (height: number, action: string) =>
    execFileSync(
      process.env.CHROMIUM ?? "chromium-headless-shell",
      [...flags, `--user-data-dir=${scratch}`, `--window-size=${WIDTH},${height}`, action, pathToFileURL(file).href],
      { encoding: "utf8", stdio: "pipe" },
    );
  try {
    writeFileSync(file, html);
    // A screenshot is as tall as the window, so the page is measured first.
    const height = /<body data-height="(\d+)"/.exec(chromium(600, "--dump-dom"))?.[1];
    if (!height) throw new Error("Chromium did not lay out the page");
    chromium(Number(height), `--screenshot=${resolve(target)}`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

await new Command("comment-picture")
  .argument("<repo>", "a local clone")
  .argument("<range>", "as for `diffhalo diff`")
  .argument("<png>", "where the picture goes")
  .option("--unfold", "open the collapsed sections")
  .addHelpText("after", "\nIt runs chromium-headless-shell, or the program that CHROMIUM names.")
  .action(async (repo: string, range: string, png: string, { unfold = false }: { unfold?: boolean }) => {
    const { result } = await diffContext({ repo, range });
    photograph(page(firstComment(result, "changes"), unfold), png);
  })
  .parseAsync();
