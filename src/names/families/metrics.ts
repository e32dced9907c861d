// Metrics, as alerts and dashboards query them: after their namespace, and with the endings that an exporter adds.

import { joined } from "../../text/patterns.ts";
import { CODE, type Family, type Reader, type Site } from "../family.ts";
import type { Found } from "../found.ts";
import type { Text } from "../text.ts";

const MADE = joined("gi", [
  // Counter(, NewGaugeVec(, Timer.builder(, register_histogram!(, statsd.increment(
  String.raw`(?:(?:counter|gauge|histogram|summary|timer|@timed|@counted|\.increment|\.timing)(?:_?vec|opts|func|\.builder)?`,
  String.raw`(?:<\w+>)?!?(?:\.new)?[({]+|\bOpts::new\(|\.build(?:er)?\(\)\s*\.name\()`,
  // The name, as the first argument or among the options
  String.raw`\s*(?:(?:[^(){}]{0,300}?\b)?(?:name|value)\s*[:=]\s*)?["':](?<name>[a-z][\w.]+)`,
]);
const ENDING = /^(_(milliseconds|seconds|bytes|ratio))?(_(total|count|sum|bucket|max|created|avg|\d+percentile))?$/;

const declared: Reader = {
  end: "declaration",
  files: CODE,
  needs:
    "prometheus Prometheus prometheus_client promauto prom micrometer opentelemetry otel Metrics metrics statsd StatsD".split(
      " ",
    ),
  read: metricsIn,
};
const queried: Reader = {
  end: "use",
  files: /\.(ya?ml|json|jsonnet|libsonnet|rules|tf|promql)$/,
  needs: ["expr", "query", "expression"],
  read: (text) =>
    text.find(/(?<![\w.$-]|\w:(?=\w+:))(?<name>[a-z]\w*[._][\w.]*\w)(?![\w-]|:\w|"?:)/g, (_, line) =>
      [line, ...text.parents(line)].some((at) => /\b(expr|query|expression)"? *[:=]/.test(text.line(at))) ? {} : [],
    ),
};

export const metrics: Family = {
  noun: "metric",
  verb: "queries",
  chance: { declaration: 0.3, use: 0.4 },
  readers: [declared, queried],
  keyOf: () => "",
  reach: {
    exists: (names) => names.filesOf(queried).length > 0,
    filesFor: (site, names) =>
      site.end === "use"
        ? names.filesOf(declared)
        : names.filesOf(queried).filter((path) => flat(names.text(path).whole).includes(coreOf(site))),
  },
  fit(declaration, use, names) {
    const [before = "", after] = flat(use.name).split(coreOf(declaration));
    if (after === undefined || !ENDING.test(after)) return 0;
    if (before === "") return after === "" ? 1 : 0.9;
    // A prefix that is set once for a program is a string somewhere in it. Any other is another program's.
    const prefix = before.slice(0, -1);
    const isSet = (path: string) =>
      new RegExp(`(prefix|namespace).*["' ]${prefix}[_.]?(["']|$)`, "im").test(names.text(path).whole);
    const holders = [prefix, before].flatMap((word) => names.filesWith(word));
    return !declaration.within && before.endsWith("_") && holders.slice(0, 40).some(isSet) ? 0.7 : 0;
  },
  respell(use, gone, now) {
    const [before, after = ""] = flat(use.name).split(coreOf(gone));
    const name = `${before}${coreOf(now)}${after || (now.name.endsWith("_total") ? "_total" : "")}`;
    return use.name.includes(".") ? use.name.replace(gone.name, now.name) : name;
  },
  labelOf: ({ within, name }) => (within ? `${within}_${name}` : name),
};

function flat(text: string): string {
  return text.replaceAll(".", "_");
}

function coreOf({ within, name }: Site): string {
  return flat(within ? `${within}_${name}` : name).replace(/_total$/, "");
}

function metricsIn(text: Text): Found[] {
  return text.find(MADE, (_, line) => {
    const opener = /^\s*(name\b|["'])/i.test(text.line(line)) ? (text.parents(line)[0] ?? line) : line;
    const options = text.between(opener, text.blockEnd(opener));
    const parts = ["namespace", "subsystem"].flatMap((option) => {
      const [, quote, value] = new RegExp(`\\b${option}\\s*[:=(]\\s*(["']?)(\\w+)`, "i").exec(options) ?? [];
      return (quote ? value : value && new RegExp(`\\b${value}\\b.*= *["'](\\w+)`).exec(text.whole)?.[1]) ?? [];
    });
    // A prefix that another file holds leaves the whole of it unknown.
    return {
      within: parts.length === options.match(/\b(namespace|subsystem)\s*[:=(]/gi)?.length ? parts.join("_") : undefined,
    };
  });
}
