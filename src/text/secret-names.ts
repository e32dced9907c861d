// Tells by a key's name that it holds a secret, and so that any literal which it is given is one, a word or a phrase
// too. What stays readable is what only speaks of a secret: a label, a field's name, a type or a placeholder.

import { isStandIn } from "./credential-looks.ts";
import { joined } from "./patterns.ts";

const re = String.raw;

/** What makes a "key" a credential, as in `api_key`. */
const KINDS_OF_KEY =
  "api|app|access|account|auth|client|private|signing|encryption|hmac|jwt|master|license|subscription";
const STAGES = "prod(?:uction)?|staging|dev|test|local|live";

/** Names of what a person chooses, and of what a service issues. */
export const CHOSEN = re`pass(?:words?|wd|phrase|code)|(?<!by|com|sur)pass|pwd|(?<![a-z])(?:pw|psk)|(?:root|bind)pw|secret(?:[_.-]?key(?:[_-]?base)?)?`;
export const ISSUED = re`(?<!publickey)token|credentials?|auth|(?:${KINDS_OF_KEY})[_.-]?keys?`;
/** What may follow such a name and leave its meaning, as in `password2` and `TOKEN_PROD`. */
export const VARIANT = re`(?:[_-]?(?:\d{1,2}|confirm(?:ation)?|again|repeat|value|plain|raw|b(?:ase)?64|${STAGES}|old|new|db|admin|root))?`;
/** What may be a note of whose secret it is, as in `passwordForAdmin` and `API_KEY_STRIPE`. `isSecretName` decides. */
export const OWNER = re`\.?\w{2,40}\b`;

const SECRET_NAME = new RegExp(`^[\\w.-]{0,80}?(?:${CHOSEN}|${ISSUED})${VARIANT}$`, "i");
/** Before another word, `auth` and a leading `pass` or `token` are mostly no secret: `pass_rate`, `TOKEN_COMMA`. */
const OWNED =
  /^(.*(?:passw(?:or)?d|passphrase|secret|\w (?:token|pass|key))) (?:(?:for|of) .+|([a-z]+(?: [a-z]+)?)(?: \d+)?)$/;
/** A word that names a property of the secret, or something that is done with it. */
const PROPERTY = joined("", [
  "^(?:name|id|label|hint|field|url|uri|path|file|dir|type|kind|hash|digest|pattern|regexp?|policy|char|header|param|prefix|suffix",
  "|strength|length|len|size|min|max|count|limit|age|ttl|timeout|lifetime|expir[ey]|format|mode|method|scheme|algo(?:rithm)?|version",
  "|env|var|ref|arg|flag|option|attr(?:ibute)?|property|column|table|cookie|claim|scope|source|store|driver|backend|endpoint|command|cmd",
  "|key|text|tooltip|title|message|msg|error|help|prompt|placeholder|mask|form|input|page|view|template|icon|class|link|status|state|event",
  "|reset|change|update|check|login|auth|access|create|delete|(?:hash|encod|provid|manag|handl)er|\\w+(?:ed|ing|tion|ator))s?$",
]);

/** Keys that end in such a name and mean something else. It is matched against a key's words, with spaces between. */
const OTHER_MEANING = joined("", [
  // More often a method than a secret: `auth: basic`, `credentials: "include"`
  re`\b(?:o?auth|credentials?)(?: \S+)?$`,
  // A switch or an action: `showPassword`, `existingSecret`
  re`|\b(?:is|has|use|no|show|hide|enter|forgot|change|generate|requires?|allow|existing|pull) (?:\w+ key|pass\w+|secret|token)$|\breset password$`,
  // A text or a field: `ERR_BAD_PASSWORD`, `label.password`
  re`|^(?:label|lbl|msg|err|error|hint|field|param|header|column|invalid|missing) `,
  // The tokens of parsers and language models, and the passes of compilers and proxies
  re`|\b(?:[be]os|pad|unk|sep|cls|mask|start|end|next|prev|last|open|close|page|design) token$|\b(?:proxy|\w+cgi|uwsgi|grpc|render|first|second) pass$`,
]);

/** Values that configure or declare a secret, and the words that follow a flag's name in a sentence. */
const KEYWORDS = new Set(
  `true false yes no on off null nil none undefined empty unset required optional hidden enabled disabled auto inherit
  read write string str text bytes number int bool boolean object function any unknown
  flag option argument parameter and or to is if in for with`.split(/\s+/),
);
const TO_FILL_IN =
  /(?:change|replace)[ _-]?(?:me|this)(?![a-z\d])|^(?:fill[ _-]?in|todo$|tbd$|placeholder$|redacted$|your |\[.*\]$|__\w+__$)|[ _-]here$|<%|%\(\w+\)s|%s|\\\(/i;
/** A range of versions, as a package named `jsonwebtoken` is given. */
const VERSION = /^(?:[~^=<>]+ ?v?\d|v?\d+\.\d+\.)[\w.*+-]*$/;

/** With the key's own words, these make up the name of a field: `token = "access_token"`. */
const FIELD_WORDS = new Set(
  "x api access refresh auth csrf id client user db new old current confirm key field input label header".split(" "),
);
/** As labels spell it, for translations that no path gives away. */
const SECRET_WORD =
  /pass(?:word|wd|phrase|code|wort)|secret|token|\bkey|mot de passe|kennwort|contraseña|senha|wachtwoord|hasło|пароль|密码|密碼|パスワード|비밀번호/i;
/** A phrase with one of these is the secret itself, though it names one: "This is my secret". */
const BOAST = /\b(?:my|super|very|top|this is)\b/i;

export function isSecretName(key: string): boolean {
  return SECRET_NAME.test(key) || ownedName(key) !== undefined;
}

/** The words of the secret's name in a key that goes on to say whose it is. */
function ownedName(key: string): string | undefined {
  const [, name = "", owner = ""] = OWNED.exec(wordsOf(key.slice(-80)).join(" ")) ?? [];
  const isOwner = !owner.split(" ").some((word) => PROPERTY.test(word));
  return isOwner && SECRET_NAME.test(name.replaceAll(" ", "_")) ? name : undefined;
}

/** Whether the literal `value` is a secret because it is given to `key`, which is a secret's name. */
export function isSecretOf(key: string, value: string): boolean {
  const keyWords = wordsOf(key);
  const owned = SECRET_NAME.test(key) ? undefined : ownedName(key);
  // The last word may be a property after all, which is given a sentence, a small number or that word again.
  if (owned && (/^\P{Ll}.* |^\d{1,5}$/u.test(value) || wordsOf(value).includes(keyWords.at(-1) ?? ""))) return false;
  if (OTHER_MEANING.test(owned ?? keyWords.join(" ")) || !/[\p{L}\p{N}].|.[\p{L}\p{N}]/u.test(value)) return false;
  if (isStandIn(value) || TO_FILL_IN.test(value) || VERSION.test(value)) return false;
  return !KEYWORDS.has(value.toLowerCase()) && !speaksOfSecret(keyWords, value);
}

function speaksOfSecret(keyWords: string[], value: string): boolean {
  const [word] = SECRET_WORD.exec(value) ?? [];
  if (!word) return false;
  const isSentence = value.includes(" ") && /^\P{Ll}|\b(?:the|your|an?|is|must)\b/u.test(value);
  if (isSentence) return !BOAST.test(value);
  // The key of a message, or a list of rules: `auth.password.label`, `required|confirmed:password`
  if (/^[a-z]\w*(?:[.|:][a-z][\w-]*)+$/i.test(value)) return !BOAST.test(value);
  const isKnown = (one: string) => keyWords.includes(one) || FIELD_WORDS.has(one) || one === word.toLowerCase();
  return value.replace(/[:*]$/, "") === word || (/^[#@:]?[\w -]+$/.test(value) && wordsOf(value).every(isKnown));
}

function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []).map((word) => word.toLowerCase());
}
