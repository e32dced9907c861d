// The jobs of a Bull or BullMQ queue. Each belongs to its queue, and takes the keys that the worker reads from its data.

import { unique } from "../../collections.ts";
import { itemsOf } from "../../text/items.ts";
import { type Family, type Names, SCRIPT, type Site } from "../family.ts";
import type { Found } from "../found.ts";
import type { Text } from "../text.ts";

/** The name of a job whose worker takes all that its queue is given. */
const ANY = "*";
const WORKER = /(?:\bnew Worker(?:<.*>)?|@Processor)\(\s*["']?(?<within>[\w.:-]+)/g;
const BRANCH = /(?:\bcase |\.name ===? |@Process\()["'](?<name>[\w.:-]+)["']/g;
const QUEUE =
  /(\w+)(?::.*)? = new (?:Queue|Bull)(?:<.*>)?\(\s*["']?([\w.:-]+)|@InjectQueue\(["']?([\w.:-]+)["']?\)[\w\s]* (\w+):/g;

export const queuedJobs: Family = {
  noun: "queued job",
  verb: "adds",
  chance: { declaration: 0.5, use: 0.4 },
  readers: [
    { end: "declaration", files: SCRIPT, needs: ["bullmq", "bull"], read: workersIn },
    {
      end: "use",
      files: SCRIPT,
      read: (text) =>
        text.find(
          /\b(?<within>\w+)\.add\(\s*["'](?<name>[\w.:-]+)["'],(?=\s*(?<data>[\s\S]{0,600}))/g,
          ({ data = "" }) => {
            const keywords = itemsOf(data).map((item) => /\w+/.exec(item)?.[0] ?? "");
            const isPlain = data.startsWith("{") && !itemsOf(data).some((item) => item.startsWith("..."));
            return { passes: isPlain ? { count: 0, keywords } : undefined };
          },
        ),
    },
  ],
  keyOf: () => "",
  searchWords: ({ within = "" }, names) =>
    names
      .filesWith(within)
      .flatMap((path) =>
        queuesIn(names.text(path)).flatMap(({ variable, queue }) => (queue === within ? variable : [])),
      ),
  fit: ({ name, within }, use, names) => Number([ANY, use.name].includes(name) && queueOf(use, names) === within),
  respell: (_use, _gone, now) => now.name,
  labelOf: ({ name, within }) => (name === ANY ? `of ${within}` : name),
  misfits: (now, earlier, names) =>
    (earlier ? names.usesOf(now) : []).flatMap(({ site }) => {
      const lacking = now.takes?.find(
        (key) => !earlier?.takes?.includes(key) && site.passes?.keywords.includes(key) === false,
      );
      return lacking
        ? { site, message: `adds the job ${site.name} without \`${lacking}\`, which its worker now reads` }
        : [];
    }),
};

function queuesIn({ whole }: Text): { variable: string; queue: string }[] {
  return Array.from(whole.matchAll(QUEUE), ([, variable, queue, injected = "", field = ""]) => ({
    variable: variable ?? field,
    queue: queue ?? injected,
  }));
}

/** As its own file says, or else all that make a queue of that variable's name. */
function queueOf({ path, within = "" }: Site, names: Names): string {
  const madeIn = (other: string) =>
    queuesIn(names.text(other)).flatMap(({ variable, queue }) => (variable === within ? queue : []));
  return madeIn(path)[0] ?? String(unique(names.filesWith(within).slice(0, 40).flatMap(madeIn)));
}

function workersIn(text: Text): Found[] {
  const branches = /\bjob\.name\b|@Process\(/.test(text.whole) ? text.find(BRANCH) : [];
  return text.find(WORKER, (_, line) => {
    const lastLine = text.blockEnd(text.annotated(/Worker|@Processor/.test(text.line(line)) ? line : line - 1));
    const own = branches.filter((branch) => line <= branch.line && branch.line <= lastLine);
    return (own.length > 0 ? own : [{ name: ANY, line }]).map(({ name, line: first }, at) => {
      const last = (own[at + 1]?.line ?? lastLine + 1) - 1;
      return { name, line: first, lastLine: last, takes: keysRead(text.between(first, last)) };
    });
  });
}

/** Those with a default, or that are tested, may be left out. */
function keysRead(code: string): string[] {
  const picked = [...code.matchAll(/\{([^{}]*)\} = job\.data\b/g)].flatMap(([, keys = ""]) => keys.split(","));
  const keys = picked.flatMap((key) => /^\s*(\w+)[^=]*$/.exec(key)?.[1] ?? []);
  return [...keys, ...(code.match(/(?<=\bjob\.data\.)\w+/g) ?? [])].filter(
    (key) => !new RegExp(`\\b${key} ?(\\?|\\|\\||&&)|if \\(!?(job\\.data\\.)?${key}\\b`).test(code),
  );
}
