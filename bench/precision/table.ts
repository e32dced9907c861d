import type { Judged, JudgedLink } from "./judge.ts";

export const HEADER = [
  "| Project | Kind | Precision | Stated only | Guesses only | Links not judged | Recall |",
  "|---|---|---|---|---|---|---|",
].join("\n");

export function tableRow(project: string, kind: string, judged: Judged[]): string {
  const links = judged.flatMap(({ links }) => links);
  const wanted = judged.filter(({ wanted }) => wanted.length > 0);
  const cells = [
    precision(links),
    precision(links.filter(({ isGuess }) => !isGuess)),
    precision(links.filter(({ isGuess }) => isGuess)),
    share(links, ({ verdict }) => verdict === "unjudged"),
    share(wanted, isFound),
  ];
  return `| ${[project, kind, ...cells].join(" | ")} |`;
}

/** A line for each wrong link and each definition missed. */
export function mistakes(judged: Judged[]): string[] {
  return judged.flatMap((one) => {
    const { path, line, name, reference } = one.site;
    const use = `${reference.usage} ${name} at ${path}:${line}`;
    const truth = `the checker says ${one.wanted.join(" ") || "local or outside"}`;
    const wrong = one.links
      .filter(({ verdict }) => verdict === "wrong")
      .map(({ isGuess, target }) => `wrong ${use} ${isGuess ? "~>" : "->"} ${target}; ${truth}`);
    return one.wanted.length > 0 && !isFound(one) ? [...wrong, `missed ${use}; ${truth}`] : wrong;
  });
}

function isFound({ links }: Judged): boolean {
  return links.some(({ verdict }) => verdict === "right");
}

function precision(links: JudgedLink[]): string {
  const judged = links.filter(({ verdict }) => verdict !== "unjudged");
  return share(judged, ({ verdict }) => verdict === "right");
}

function share<T>(items: T[], holds: (item: T) => boolean): string {
  const count = items.filter(holds).length;
  return items.length === 0 ? "none" : `${((100 * count) / items.length).toFixed(1)}% (${count}/${items.length})`;
}
