// Links to lines and commits on the forge, pinned to the commits that were analysed.

import type { PullRequest } from "../forge.ts";

export type Commits = Pick<PullRequest, "repositoryUrl" | "fileLinks" | "head" | "mergeBase">;

interface Place {
  path: string;
  side?: "head" | "base";
}

// A forge shows these as documents, without lines to point at, unless asked for the source.
const RENDERED = /\.(md|mdx|markdown|rst|adoc|asciidoc|org|textile|rdoc|pod|csv|tsv|svg)$/i;

export function permalink(commits: Commits, { path, side }: Place, first: number, last = first): string {
  const commit = side === "base" ? commits.mergeBase : commits.head;
  const { route, sourceQuery } = commits.fileLinks ?? { route: "blob", sourceQuery: "plain=1" };
  const file = `${commits.repositoryUrl}/${route}/${commit}/${path.split("/").map(encodeSegment).join("/")}`;
  // A notebook's lines count within a cell, which no anchor can name.
  if (path.endsWith(".ipynb")) return file;
  return `${file}${RENDERED.test(path) ? `?${sourceQuery}` : ""}#L${first}${last > first ? `-L${last}` : ""}`;
}

export function headLink({ repositoryUrl, head }: Commits): string {
  return `[\`${head.slice(0, 7)}\`](${repositoryUrl}/commit/${head})`;
}

// encodeURIComponent leaves parentheses, and an unmatched one would end the Markdown link.
function encodeSegment(segment: string): string {
  return encodeURIComponent(segment.toWellFormed()).replaceAll("(", "%28").replaceAll(")", "%29");
}
