// Masks the tokens and passwords on one line, which it knows by their shape, by their place, or by the words near them.

import { looksHexadecimal, looksRandom, MASK } from "./credential-looks.ts";
import {
  type CredentialPlace,
  HASH_WORD,
  NAME,
  NAMED_PLACES,
  OTHER_PLACES,
  OTHER_SIGN,
  TELLING_WORD,
  type Writing,
} from "./credential-places.ts";
import { isSecretName } from "./secret-names.ts";

// To stay linear, a pattern that can fail after an unbounded run starts only at the beginning of that run.
const TOKEN_SHAPES = [
  /ghs_\d+_[\w-]{8,}(?:\.[\w-]+){0,2}/, // GitHub installation token: app id, then a JWT
  /gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,}/,
  /gl(?:pat|dt|rt|ptt|cbt)-[\w-]{20,}(?:\.[\w-]+){0,2}/, // GitLab
  /(?:AKIA|ASIA)[A-Z0-9]{16}\b/, // AWS
  /AIza[\w-]{35}|ya29\.[\w-]{30,}|GOCSPX-[\w-]{24,}/, // Google
  /xox[abeprs]-\d[A-Za-z0-9-]{16,}|xapp-\d-[A-Za-z0-9-]{16,}/, // Slack
  /[sr]k_(?:live|test)_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9+/]{24,}/, // Stripe
  /sk-(?:ant|proj|svcacct|admin|or)-[\w-]{24,}|sk-[A-Za-z0-9]{32,}/, // model providers
  /(?:npm|hf|gsk|shpat|do[opr]_v1)_[A-Za-z0-9]{32,}|pypi-AgE[\w-]{40,}|dckr_pat_[\w-]{24,}/,
  /SG\.[\w-]{20,}\.[\w-]{30,}|hvs\.[\w-]{24,}|AGE-SECRET-KEY-1[A-Z0-9]{50,}/,
  /(?:lin_api|ntn|glsa|glc|figd|sbp|shp(?:ss|ca|pa)|vc[pik])_(?=\w{0,40}[A-Z\d])[\w+/=-]{32,}|dapi[\da-f]{32}|tskey-[a-z]+-\w+-\w{20,}|ops_eyJ[\w+/=-]{40,}/,
  /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/, // JWT
];
const TOKEN = new RegExp(`(?<![\\w-](?<!\\\\[nt]|^-))(?:${TOKEN_SHAPES.map(({ source }) => source).join("|")})`, "g");

/** How many characters before and after a random value a telling word counts. */
const REACH = { before: 80, after: 30 };
const LONG_WORD = /(?<!\\)\w[\w+/%-]{15,}={0,2}/g;

/** A line that holds only a value belongs to the line above, if that one leaves its name without a value. */
const LONE_VALUE = /^\s*[^\s:=]+=*[,;)]?\s*$/;
/** After a comma, this would more likely be the next item of a list. */
const LONE_PHRASE = /^\s*(?:<\w+>[^<]*<\/\w+>|"[^"]*"|'[^']*')[,;)]?\s*$/;
const AWAITS_VALUE = /(?: =|[:(,>]|[|>]-?)$/;

type Span = [start: number, end: number];

/** Masks the credentials that one line holds. */
export function maskCredentials(line: string, above: string, writing: Writing): string {
  if (line.length < 4) return line;
  const text = line.replace(TOKEN, MASK);
  const indent = text.length - text.trimStart().length;
  const isLone = LONE_VALUE.test(text) || (LONE_PHRASE.test(text) && !above.endsWith(","));
  const lead = isLone ? leadIn(above) : "";
  const shift = indent - lead.length;
  const spans = credentialsIn(lead + text.slice(indent), writing).filter(([start]) => start >= lead.length);
  let masked = "";
  let done = 0;
  for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
    if (start + shift >= done) masked += text.slice(done, start + shift) + MASK;
    done = Math.max(done, end + shift);
  }
  return masked + text.slice(done);
}

function leadIn(above: string): string {
  const end = above.trim().slice(-REACH.before);
  return AWAITS_VALUE.test(end) ? `${end.replace(/ [|>]-?$/, "")} ` : "";
}

function credentialsIn(line: string, writing: Writing): Span[] {
  const isTelling = line.search(TELLING_WORD) >= 0;
  return [
    ...(isTelling && NAME.test(line) ? valuesAt(NAMED_PLACES, line, writing) : []),
    ...(isTelling || OTHER_SIGN.test(line) ? valuesAt(OTHER_PLACES, line, writing) : []),
    ...(isTelling ? valuesNearWords(line) : []),
  ];
}

function valuesAt(places: CredentialPlace[], line: string, writing: Writing): Span[] {
  const spans: Span[] = [];
  for (const { pattern, holds } of places) {
    // `matchAll` would copy the pattern for each line.
    for (let match = pattern.exec(line); match; match = pattern.exec(line)) {
      const [value, end] = [match.groups?.value ?? "", pattern.lastIndex];
      const [nameStart, nameEnd] = match.indices?.groups?.name ?? [0, 0];
      const lead = line.slice(Math.max(0, nameStart - REACH.before), nameEnd);
      const before = lead.replace(/(?<![\w.-])[\w.-]+$/, "");
      const [key, joint] = [lead.slice(before.length), line.slice(nameEnd, end - value.length)];
      const owner = match.groups?.owner;
      // In code a dot leads to a member. What was taken for a value may hold a true name, so it is read again.
      if (owner && (!isSecretName(key) || (writing === "code" && owner.startsWith(".")))) pattern.lastIndex = nameEnd;
      else if (holds(value, { value, key, before, joint, after: line.slice(end, end + 3), writing }))
        spans.push([end - value.length, end]);
    }
  }
  return spans;
}

function valuesNearWords(line: string): Span[] {
  const spans: Span[] = [];
  // Long random text holds short words by chance, so it is blanked.
  const words = line.replace(LONG_WORD, (value: string, start: number) => {
    if (!looksRandom(value) && !looksHexadecimal(value)) return value;
    spans.push([start, start + value.length]);
    return " ".repeat(value.length);
  });
  return spans.filter(([start, end]) => {
    const near = `${words.slice(Math.max(0, start - REACH.before), start)} ${words.slice(end, end + REACH.after)}`;
    const isHash =
      looksHexadecimal(line.slice(start, end)) && (HASH_WORD.test(near) || /[@#.]/.test(line[start - 1] ?? ""));
    return !isHash && near.search(TELLING_WORD) >= 0;
  });
}
