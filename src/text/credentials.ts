// Masks the tokens and passwords on one line, which it knows by their shape or by the name that they are assigned to.

export const MASK = "[redacted]";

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
  /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/, // JWT
];
const TOKEN = new RegExp(`(?<![\\w-](?<!\\\\[nt]|^-))(?:${TOKEN_SHAPES.map(({ source }) => source).join("|")})`, "g");

const WEBHOOK = /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{40,}/g;
const URL_PASSWORD = /(:\/\/[^\s:/"'`]{0,128}:)([^\s/?#"'`]{1,256})(?=@[\w[$%{<])/g;
const AUTHORIZATION = /\b((?:Bearer|Basic) )([\w.~+/=-]{16,})/g;

const CHOSEN_NAME = "pass(?:word|wd|phrase)|[_.-]pass|pwd|secret(?:[_-]?key(?:[_-]?base)?)?";
const ISSUED_NAME = "token|credentials?|auth|(?:api|access|account|private|signing|encryption|master|license)[_-]?key";
const ASSIGNMENT = new RegExp(
  `(?:(?<chosen>${CHOSEN_NAME})|${ISSUED_NAME})(?:\\\\?["'])?\\]?` +
    // An optional type, as in `token: str = "..."`.
    `(?<operator>(?:: ?[\\w.&\\[\\]]{1,30})? {1,40}= {0,40}|[ \\t]{0,40}(?::=|=>|[:=])[ \\t]{0,40})` +
    `(?:[br]?\\\\?(?<quote>["'\`])(?<literal>[^\\s"'\`]{6,4096}?)(?=\\\\?\\k<quote>)|(?<bare>[^\\s"'\`,;&()\\[\\]{}<>]{6,}))`,
  "gi",
);

const PLACEHOLDER =
  /^[$%]\(?[\w.]+\)?[s%]?$|\$\{|\$\(|\{\{|\{[\w.]*\}|^<.*>$|^(.)\1*$|^\[redacted\]$|^your[_-]|example|xxxx|\.\.\./i;
const LOCATION = /^[a-z]+:\/\/|^[.~]{0,2}\/[a-z._-]+(\/|$)/;
const EXPRESSION = /^[!*-]{0,2}[A-Za-z_$@][\w$]*(?:(?:[?!]?\.#?|::|[-+*|])[\w$]+)*[!?:]?$/;

/** Masks the credentials that one line holds. */
export function maskCredentials(line: string): string {
  if (line.length < 12) return line;
  return maskAssignments(
    line
      .replace(TOKEN, MASK)
      .replace(WEBHOOK, `$1${MASK}`)
      .replace(URL_PASSWORD, (all, before, password) => (isUrlPassword(password) ? before + MASK : all))
      .replace(AUTHORIZATION, (all, scheme, value) => (looksRandom(value) ? scheme + MASK : all)),
  );
}

function isUrlPassword(text: string): boolean {
  return !PLACEHOLDER.test(text) && !/^(pass(word|wd)?|pwd?|secret|token)$/i.test(text);
}

function maskAssignments(line: string): string {
  let masked = "";
  let done = 0;
  for (const match of line.matchAll(ASSIGNMENT)) {
    const { chosen, operator = "", literal, bare = "" } = match.groups ?? {};
    const value = literal ?? bare;
    const end = match.index + match[0].length;
    const isText = literal !== undefined || isBareText(bare, operator, line.slice(end, end + 3));
    if (PLACEHOLDER.test(value) || LOCATION.test(value)) continue;
    const isCredential = isText
      ? looksRandom(value) || (chosen !== undefined && looksLikePassword(value))
      : /^[\w+/=-]{24,}$/.test(value) && looksRandom(value);
    if (!isCredential) continue;
    masked += line.slice(done, end - value.length) + MASK;
    done = end;
  }
  return masked + line.slice(done);
}

/** Whether an unquoted value is text, as in YAML or a shell, rather than code. */
function isBareText(value: string, operator: string, after: string): boolean {
  if (!/^(\r?$| #| -)/.test(after) || / =/.test(operator)) return false;
  if (!EXPRESSION.test(value)) return !/^[=/]/.test(value);
  // `hunter22` is a password; `password2`, `self.key1` and `Uint8Array` are names.
  return !/[.]|pass|pwd|secret|token|key|hash|^(u?int|bytes|base)\d/i.test(value);
}

/** Names and phrases fall into words; random text changes between case and digits every two or three characters. */
function looksRandom(value: string): boolean {
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const numbers = runs.filter((run) => /\d/.test(run)).length;
  const { length } = runs.join("");
  if (length < 12) return false;
  if (numbers >= 4 || runs.some((run) => run.length >= 20)) return true;
  const isMixed = numbers > 0 || /[a-z][A-Z]/.test(value);
  return isMixed && length / runs.length < 3.2;
}

/** A password that a person chose need not look random, but unlike most names it holds a digit or a symbol. */
function looksLikePassword(value: string): boolean {
  return /[A-Za-z]/.test(value) && /[\d!@#$%^&*]/.test(value);
}
