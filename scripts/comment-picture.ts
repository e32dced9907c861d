// Draws the comment for a range of a local clone, with GitHub's styles, in headless Chromium.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Command } from "commander";
import MarkdownIt from "markdown-it";
import { diffAnswer } from "../src/engine.ts";
import { firstComment } from "../src/pull/comment.ts";

// About that of a comment in a pull request's conversation.
const WIDTH = "840";
const FRAME = `
  body { margin: 0; padding: 8px; }
  .markdown-body { font-size: 14px; padding: 16px; border: 1px solid #8886; border-radius: 6px; }`;

interface Flags {
  unfold?: boolean;
  dark?: boolean;
  full?: boolean;
  width: string;
}

function page(markdown: string, { unfold, dark }: Flags): string {
  // In comments, unlike files, GitHub keeps line breaks.
  const html = new MarkdownIt({ html: true, linkify: true, breaks: true }).render(markdown);
  const sheet = import.meta.resolve(`github-markdown-css/github-markdown-${dark ? "dark" : "light"}.css`);
  const styles = `${readFileSync(new URL(sheet), "utf8")} body { background: ${dark ? "#0d1117" : "#fff"}; }`;
  return `<!doctype html><meta charset="utf-8"><style>${styles}${FRAME}</style>
    <div class="markdown-body">${unfold ? html.replaceAll("<details>", "<details open>") : html}</div>
    <script>document.body.dataset.height = document.body.offsetHeight</script>`;
}

function photograph(html: string, target: string, width: string): void {
  const scratch = mkdtempSync(join(tmpdir(), "diffhalo-picture-"));
  const file = join(scratch, "comment.html");
  // Chromium will not start as root with its sandbox on.
  const flags = ["--headless", "--hide-scrollbars", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  const chromium = (height: number, action: string) =>
    execFileSync(
      process.env.CHROMIUM ?? "chromium-headless-shell",
      [...flags, `--user-data-dir=${scratch}`, `--window-size=${width},${height}`, action, pathToFileURL(file).href],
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
  .option("--dark", "use the dark theme")
  .option("--full", "draw the full report, as with `comment-on: changes`")
  .option("--width <pixels>", "the width of the page", WIDTH)
  .addHelpText("after", "\nIt runs chromium-headless-shell, or the program that CHROMIUM names.")
  .action(async (repo: string, range: string, png: string, flags: Flags) => {
    const { whole, analysis } = await diffAnswer({
      repo,
      range,
      options: { "comment-on": flags.full ? "changes" : "leads" },
    });
    const comment = firstComment(whole.result, analysis, "./actions");
    if (!comment) throw new Error("This change gets no comment");
    photograph(page(comment, flags), png, flags.width);
  })
  .parseAsync();
