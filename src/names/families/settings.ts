// The keys of config files and the code that reads them. Either end may be renamed first, so each way is a family.

import { extname } from "node:path";
import { classify } from "../../files/classify.ts";
import { isCompound, isVariableName, keyOn, spellingsOf } from "../../files/keys.ts";
import { folderOf, stemOf } from "../../languages/paths.ts";
import { joined } from "../../text/patterns.ts";
import { CODE, type Family, fold, type Names, type Site } from "../family.ts";
import type { Found } from "../found.ts";
import type { Text } from "../text.ts";

const CONFIG =
  /^(?!.*(package|composer|[jt]sconfig[\w.]*|schema|openapi|swagger)\.\w+$).*(\.(ya?ml|toml|ini|cfg|conf|properties|json)|(^|[/.])env(\.\w+)?|Dockerfile)$/;
const READ = joined("g", [
  // config.get("a.b"), viper.GetInt("a.b"), settings["a"]["b"], getenv("A")
  String.raw`(?:\b\w*(?:[cC]onf(?:ig|iguration)?|cfg|[sS]ettings|viper|[eE]nv(?:iron)?|ENV|[pP]rop(?:s|erty|erties)|EnvironmentVariable)`,
  String.raw`(?:(?:\.|::|->)(?:[gG]et\w*|fetch|var(?:_os)?)(?:<\w+>)?)?[[(]\s*["'](?<call>[\w.:-]+(?:["'](?:\]\[)["'][\w-]+)*)["']`,
  // A placeholder of Spring's, a field's tag, and Node's environment
  String.raw`|"\\?\$\{(?<placeholder>\w+[.-][\w.-]+)[:}]|\b(?:yaml|toml|mapstructure|koanf|env|envconfig):"(?<tag>\w[\w-]*)|\benv\.(?<variable>[A-Z]\w+))`,
]);

/** As in `env::var(TOKEN_ENV)`, and `const TOKEN_ENV: &str = "SHOP_TOKEN"`. */
const READ_BY_CONSTANT =
  /\b\w*(?:[eE]nv(?:iron)?|ENV|EnvironmentVariable)(?:(?:\.|::)(?:get|fetch|var(?:_os)?))?[[(]\s*(?:\w+(?:\.|::))?(?<name>\w+)\s*[,)\]]/g;
const CONSTANT = /\b(?<constant>\w+)(?:: [&'\w ]+)? +:?= ["'](?<name>[A-Z][A-Z\d]*_[A-Z\d_]+)["']/g;

const shared = {
  chance: { declaration: 0, use: 0 },
  keyOf: ({ name }: Site) => fold(name),
  reach: {
    exists: () => true,
    filesFor: ({ name }: Site, names: Names) => spellingsOf(name).flatMap((word) => names.filesWith(word)),
  },
  respell: (use: Site, gone: Site, now: Site) => (use.name === gone.name ? now.name : undefined),
  labelOf: ({ within, name }: Site) => (within ? `${within}.${name}` : name),
};

/** Code stops reading a key that a file still sets. The code is what gives the key a meaning, so it "declares" it. */
export const settings: Family = {
  ...shared,
  noun: "setting",
  verb: "sets",
  readers: [
    { end: "declaration", files: CODE, read: readsIn },
    { end: "use", files: CONFIG, read: keysIn },
  ],
  fit: (read, key) => (classify(key.path).isData ? 0 : fitOf(key, read)),
  // Code may read it in a way that no pattern knows. A plain word is in any code, so only its whole path counts.
  mayOutlive(key, names, gone) {
    if (isCompound(key.name) && !(gone.within && gone.successor)) return isInCode(key, names);
    const isSpelt = (path: string) => CODE.test(path) && names.text(path).whole.includes(`${gone.within}.${key.name}`);
    return !gone.successor || names.filesWith(key.name).some(isSpelt);
  },
};

/** A file renames a key that code still reads, or that its counterpart for another environment still sets. */
export const configKeys: Family = {
  ...shared,
  noun: "config key",
  verb: "names",
  readers: [
    { end: "declaration", files: CONFIG, read: keysIn },
    { end: "use", files: CODE, read: readsIn },
    { end: "use", files: CONFIG, read: keysIn },
  ],
  // Another file that sets the old key is as stale, so only the renamed one declares it.
  fit(key, use, names) {
    if (key.side === "head" || key.path === use.path || classify(key.path).isData) return 0;
    if (CODE.test(use.path)) return fitOf(key, use);
    const isBeside =
      folderOf(key.path) === folderOf(use.path) &&
      extname(key.path) === extname(use.path) &&
      !/(^|\/)\.\w+\//.test(key.path);
    const isCounterpart = isBeside || stemOf(key.path) === stemOf(use.path);
    return Number(
      isCounterpart &&
        key.within === use.within &&
        !names.text(key.path).whole.includes(key.name) &&
        isKnownToCode(key, names),
    );
  },
  mayOutlive: (_use, _names, gone) => !gone.successor,
};

/** A key belongs to the sections above it, as far as the code spells them. */
function fitOf(key: Site, read: Site): number {
  if (isVariableName(read.name) !== isVariableName(key.name)) return 0;
  if (read.within) return Number(fold(key.within ?? "").endsWith(fold(read.within)));
  // A tag names one step, and any other reader the whole path.
  return isCompound(read.name) && (read.detail === "tag" || isVariableName(read.name) || !key.within) ? 0.8 : 0;
}

/** Whether anything but config and docs has the name, or config puts its value in. */
function isInCode({ name }: Site, names: Names): boolean {
  const isProgram = (path: string) => ["source", "other"].includes(classify(path).kind) && !CONFIG.test(path);
  // A field keeps its name when its tag changes.
  const isTagged = (path: string) =>
    names.sitesIn(path, settings, "declaration", "base").some((read) => read.name === name && read.detail === "tag");
  const spellings = (isVariableName(name) ? [name.toLowerCase()] : spellingsOf(name)).filter((word) =>
    /^[a-z]/.test(word),
  );
  return (
    names.filesWith(name).some((path) => isProgram(path) || names.text(path).whole.includes(`{${name}`)) ||
    names.filesWith(`$${name}`).length > 0 ||
    spellings.some((word) => names.filesWith(word).some((path) => isProgram(path) && !isTagged(path)))
  );
}

/** Files of data rename their own keys freely. A setting's new or old name is in the code, or in a template. */
function isKnownToCode({ name, successor }: Site, names: Names): boolean {
  return [name, successor?.name ?? name]
    .flatMap(spellingsOf)
    .some((word) => names.filesWith(word).some((path) => CODE.test(path) || /(^|\/)templates\//.test(path)));
}

function siteOf(path: string): Pick<Found, "name" | "within"> {
  const steps = path.split(/[.:]|["'][\][]+["']/);
  return { name: steps.at(-1) ?? "", within: steps.slice(0, -1).join(".") || undefined };
}

function readsIn(text: Text): Found[] {
  const direct = text.find(READ, ({ call, placeholder, tag, variable }) => ({
    ...siteOf(call ?? placeholder ?? tag ?? variable ?? ""),
    detail: tag && "tag",
  }));
  const passed = new Set(text.find(READ_BY_CONSTANT).map(({ name }) => name));
  if (passed.size === 0) return direct;
  return [...direct, ...text.find(CONSTANT, ({ constant = "" }) => (passed.has(constant) ? {} : []))];
}

function keysIn(text: Text): Found[] {
  const keyAt = (line: number) =>
    keyOn(text.line(line)) ?? /^\s*(?:- name: (?=[A-Z_]+$)|"?(?=\w+"?:))(\w+)/.exec(text.line(line))?.[1];
  let section: string[] = [];
  return text.lines.flatMap((written, index) => {
    section = /^\[+([\w.-]+)\]/.exec(written)?.slice(1) ?? section;
    const key = keyAt(index + 1);
    if (!key) return [];
    const above = isVariableName(key)
      ? []
      : [
          ...section,
          ...text
            .parents(index + 1)
            .toReversed()
            .flatMap((line) => keyAt(line) ?? []),
        ];
    return { ...siteOf([...above, key].join(".")), line: index + 1 };
  });
}
