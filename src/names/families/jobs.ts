// Background jobs and their queues. A sender names the job and lists its arguments, and only the worker finds them wrong.

import { stemOf } from "../../languages/paths.ts";
import { itemsOf } from "../../text/items.ts";
import { type Arguments, argumentsOf, faultOf, keywordOf } from "../arguments.ts";
import { CODE, type Family, SCRIPT, type Site } from "../family.ts";
import type { Found } from "../found.ts";
import { matching, type Text } from "../text.ts";

/** In `within`: the job is named by its function or class, and not by a string. */
const BY_SYMBOL = "symbol";
const PYTHON_JOB =
  /^[ \t]*@(?:\w+\.)*(?:shared_task|task|actor|job|db_task)\b(?<options>(?:.|\n(?![ \t]*(?:async )?def )){0,600})\n[ \t]*(?:async )?def (?<name>\w+)/gm;
const QUEUE_OPTION = /^(job_\w+|(\w+_)?ttl|on_\w+|depends_on|at_front|description|meta|retry|hook|group|q_options)$/;
const CLASS_JOB = /^[ \t]*(?:final )?class (?:\w+::)*(?<name>\w+)/gm;

export const jobs: Family = {
  noun: "job",
  verb: "sends",
  chance: { declaration: 0.5, use: 0.4 },
  readers: [
    {
      end: "declaration",
      files: /\.py$/,
      needs: ["shared_task", "celery", "dramatiq", "huey", "delay", "task"],
      read: tasksIn,
    },
    { end: "declaration", files: /(^|\/)(jobs|tasks)(\/.*)?\.py$/, read: plainTasksIn },
    { end: "declaration", files: /\.rb$/, needs: ["perform"], read: classesWith(/\bdef (?:self\.)?perform\b/) },
    { end: "declaration", files: /\.php$/, needs: ["ShouldQueue"], read: classesWith(/\bfunction __construct\b/) },
    {
      end: "declaration",
      files: SCRIPT,
      needs: ["bullmq", "Processor", "agenda", "boss"],
      read: matching(
        /(?:\bnew Worker(?:<.*>)?|@Processor|\bagenda\.define|\bboss\.work)\(\s*["'](?<name>[\w.:-]+)["']/g,
      ),
    },
    {
      end: "use",
      files: SCRIPT,
      needs: ["Queue", "InjectQueue", "agenda", "boss"],
      read: matching(
        /(?:\bnew Queue(?:<.*>)?\(|@InjectQueue\(|\bboss\.(?:send|schedule)\(|\bagenda\.(?:now\(|\w+\([^,()]+,))\s*["'](?<name>[\w.:-]+)["']/g,
      ),
    },
    { end: "use", files: /\.py$/, needs: ["send_task", "signature", "delay", "apply_async"], read: sentTasksIn },
    { end: "use", files: /\.py$/, needs: ["enqueue", "async_task", "add_task"], read: enqueuedIn },
    { end: "use", files: /\.(rb|rake|php)$/, read: sentClassesIn },
    // Schedules.
    {
      end: "use",
      files: /\.(py|ya?ml|json)$/,
      needs: ["task"],
      read: matching(/\btask["']?: ["']?(?<name>\w+(?:\.\w+)+)/g),
    },
    {
      end: "use",
      files: /\.(rb|ya?ml)$/,
      needs: ["cron", "every", "schedule", "Sidekiq"],
      read: matching(/\bclass["']?(?::| =>) ["']?(?:\w+::)*(?<name>[A-Z]\w+)(?=["',]|$)/gm),
    },
  ],
  keyOf: ({ name }) => name.replace(/.*\./, ""),
  searchWords: ({ name }) => [name.replace(/.*\./, "")],
  fit({ name, within, path }, use, names) {
    if (!path.endsWith(".py"))
      return Number(name === use.name && (!CODE.test(use.path) || SCRIPT.test(path) === SCRIPT.test(use.path)));
    if (within !== use.within) return 0;
    if (within !== BY_SYMBOL) return Number(`.${name}`.endsWith(`.${use.name}`));
    // A function is its module's, so the more of that module's path the sender spells, the better.
    const spelt = path
      .split("/")
      .slice(-2)
      .map(stemOf)
      .filter((part) => names.mentions(part).has(use.path));
    return path === use.path ? 1 : 0.45 * spelt.length;
  },
  // The resolver follows a function or a class that goes.
  mayOutlive: ({ within }) => within === BY_SYMBOL,
  respell: (use, gone, now) => now.name.slice(gone.name.length - use.name.length),
  misfits(now, earlier, names) {
    const faultAt = ({ passes }: Site, { takes }: Site) => passes && takes && faultOf(passes, takes);
    if (!earlier || String(earlier.takes) === String(now.takes)) return [];
    return names.usesOf(now).flatMap(({ site }) => {
      const fault = names.declarationsOf(site).length === 1 && !faultAt(site, earlier) && faultAt(site, now);
      return fault ? { site, message: `sends the job ${now.name} ${fault}` } : [];
    });
  },
};

/** The list that opens just after the first match from this line on. */
function argumentsAfter(text: Text, line: number, opener: string): string[] | undefined {
  return itemsAfter(text.between(line, line + 40), opener);
}

function itemsAfter(code: string, opener: string): string[] | undefined {
  const list = code.slice(code.indexOf(opener) + opener.length);
  return list.startsWith("(") ? itemsOf(list) : undefined;
}

/** A task that is given no name has its module's and its function's. */
function tasksIn(text: Text): Found[] {
  return text.find(PYTHON_JOB, ({ name = "", options = "" }, line) => {
    const takes = argumentsAfter(text, line, `def ${name}`)?.slice(Number(/\bbind=True/.test(options)));
    const given = /\bname=["']([^"']+)/.exec(options)?.[1];
    const module = text.path.replace(/(\/__init__)?\.py$/, "").replaceAll("/", ".");
    const both = { takes, lastLine: text.blockEnd(line) };
    const above = options.slice(options.indexOf("name=")).split("\n").length;
    return [
      { ...both, within: BY_SYMBOL },
      given ? { ...both, name: given, line: line - above } : { ...both, name: `${module}.${name}` },
    ];
  });
}

/** RQ and its like run any function that they are handed. */
function plainTasksIn(text: Text): Found[] {
  return text.find(/^(?<!^[@)].*\n)(?:async )?def (?<name>\w+)/gm, ({ name }, line) => ({
    within: BY_SYMBOL,
    takes: argumentsAfter(text, line, `def ${name}`),
  }));
}

function enqueuedIn(text: Text): Found[] {
  return text.find(/\b(?<call>enqueue|async_task|add_task)\((?:\w+\.)*(?<name>\w+)[,)]/g, ({ call = "" }, line) => {
    const items = argumentsAfter(text, line, call)?.slice(1) ?? ["*"];
    const own = items.filter((item) => !QUEUE_OPTION.test(keywordOf(item) ?? ""));
    return { within: BY_SYMBOL, passes: own.some((item) => /^(kw)?args=/.test(item)) ? undefined : argumentsOf(own) };
  });
}

function classesWith(entry: RegExp): (text: Text) => Found[] {
  return (text) =>
    text.find(CLASS_JOB, (_, line) => {
      const lastLine = text.blockEnd(line);
      const body = text.between(line, lastLine);
      const [opener] = entry.exec(body) ?? [];
      if (!opener) return [];
      // Ruby writes a keyword's default after its colon.
      const takes = itemsAfter(body, opener)?.map((item) => item.replace(/^(\w+): /, "$1="));
      return { lastLine, takes: body.includes(`${opener}\n`) ? [] : takes };
    });
}

function sentTasksIn(text: Text): Found[] {
  const sent =
    /\b(?<call>send_task|signature)\(\s*["'](?<name>[\w.:-]+)["']|\b(?<task>\w+)\.(?<method>delay|apply_async)\(/g;
  return text.find(sent, ({ call, task, method }, line) => {
    const first = call && !text.line(line).includes(call) ? line - 1 : line;
    const items = argumentsAfter(text, first, call ?? `${task}.${method}`) ?? ["*"];
    // A signature may be given the rest of its arguments later.
    const passes =
      method === "delay" ? argumentsOf(items) : call === "signature" ? undefined : packed(items.slice(call ? 1 : 0));
    return task ? { name: task, within: BY_SYMBOL, passes } : { passes };
  });
}

/** From `args=[...], kwargs={...}`, with or without their names. */
function packed(items: string[]): Arguments | undefined {
  const [args = "[]", kwargs = "{}"] = ["args", "kwargs"].map((keyword, at) =>
    (items.find((item) => keywordOf(item) === keyword) ?? items.filter((item) => !keywordOf(item))[at])?.replace(
      /^\w+\s*=\s*/,
      "",
    ),
  );
  const isPlain =
    argumentsOf(items) && /^[[(]/.test(args) && kwargs.startsWith("{") && !/\bfor\b|[\])] *\+/.test(args + kwargs);
  return isPlain ? argumentsOf([...itemsOf(args), ...itemsOf(kwargs)]) : undefined;
}

function sentClassesIn(text: Text): Found[] {
  const sent =
    /\b(?<name>[A-Z]\w+)(?<call>(?:\.set\(.*?\))?\.perform_(?:async|later|now|inline|(?<delay>in|at))|::dispatch(?:Sync)?)\b(?<bare> [\w@:"'].*)?/g;
  return text.find(sent, ({ name, call, delay, bare }, line) => {
    const unbracketed = bare && !/,$|^ (if|unless)\b/.test(bare) ? itemsOf(`(${bare})`) : undefined;
    const items = argumentsAfter(text, line, `${name}${call}`) ?? unbracketed;
    return { within: BY_SYMBOL, passes: items && argumentsOf(items.slice(delay ? 1 : 0)) };
  });
}
