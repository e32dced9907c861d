// The places on a line where a credential stands, as data. Each pattern ends with the value, and names the look that
// the value needs there. To stay linear, a pattern bounds every run after which it can still fail.

import { isFilledIn, looksChosen, looksIssued, looksLikeExpression } from "./credential-looks.ts";
import { joined } from "./patterns.ts";
import { CHOSEN, ISSUED, isSecretOf, OWNER, VARIANT } from "./secret-names.ts";

/**
 * How a text is written, which decides what a value without quotes is. In "code" it is a variable, in "settings" a
 * literal up to the end of its line, and in "prose" a literal if it is one word. "translations" give labels to keys.
 */
export type Writing = "code" | "settings" | "prose" | "translations";

/** A value, with the text on each side of it for a short way. */
export interface Candidate {
  value: string;
  /** The whole name that it is given to, in a place that has one. */
  key: string;
  /** What precedes that name. */
  before: string;
  /** What lies between the name and the value. */
  joint: string;
  after: string;
  writing: Writing;
}

export interface CredentialPlace {
  /** Ends with the group `value`, and may hold the group `name`, with `owner` at its end. */
  pattern: RegExp;
  holds(value: string, candidate: Candidate): boolean;
}

type Holds = CredentialPlace["holds"];

const re = String.raw;

/** What makes it the name of something else, as in `secretName`. */
const ABOUT = re`[_-]?(?:name|id|label|hint|field|url|uri|path|file|type|hash|digest|pattern|regex|policy|chars)`;

/** A random value near one of these words is a credential, however the two are joined. */
export const TELLING_WORD = joined("gi", [
  // Names of credentials
  re`pass(?!ed|es|ing)|pwd|psk|pw(?![a-z])|secret|(?<!publickey)token(?!iz)|cred(?!it)|auth(?!or(?!i))|bearer`,
  // A key, unless it is public or no credential at all
  re`|(?<!(?:pub|public|gpg|unique|cache|primary|socket)[_ -]?)key(?!word|board|frame)`,
  // Signing in, signing and encrypting
  re`|log_?in|(?<!as|de|un)sign(?!al)|(?<![a-z])sig=|hmac|jwt|crypt|salt|fernet`,
  // Sessions and connections
  "|(?<!no)cookie|session|connect|dsn|identified|securestring",
]);

/** Near one of these, hexadecimal text is no key. */
export const HASH_WORD = /sha|md5|hash|digest|sum|commit|rev\b|(?:\b|_)id\b|uuid|finger|thumb/i;

const QUOTE = re`\\?["'\x60]`;
const NAME_END = re`(?:${QUOTE})?[\])]?`;
const TYPE = re`(?:\?? ?: ?[\w.&'*?|<>\[\] ]{1,40}|\[\w{0,20}\] ?| (?:As )?string | \{ get;[\w; ]{0,16}\} )`;
const OPERATOR = re`(?::=|=>|<-|(?:\|\||\?\??)?=(?!=)|:)`;
const GAP = re`[ \t]{0,40}`;
const ASSIGNED = re`(?:${TYPE}=|${NAME_END}${GAP}${OPERATOR})${GAP}`;

const OR_ELSE = re`(?:\|\||\?\?|\?:| or|(?:unwrap_or|orElse)\() ?`;

/** A string's quotes are escaped if it lies in another. */
const OPENING = re`(?:[bru@L]|u8)?(?:"(?=\\"))?(?<quote>\\?["'\x60])(?:\k<quote>{2})?`;
/** What starts like ` + name` lies between two strings. */
const BETWEEN_STRINGS = re`[\s,)]|[+.][\w$.()]{1,60}[+.]\k<quote>`;
const QUOTED = re`${OPENING}(?!${BETWEEN_STRINGS})(?<value>(?:(?!\k<quote>)(?:[^\\]|\\.)){1,4096})(?=\k<quote>)`;
const BARE = re`(?<value>[^\s"'\x60,;&()\[\]{}<>\\]+)`;
const WORD = re`(?:${QUOTE})?(?<value>[^\s"'\x60;)\\]+)`;
const REST_OF_LINE = re`(?:(?:!!str|&\w{1,40}) )?(?<value>(?![bru@]?["'\x60])[^\s#](?:(?! #).){0,4096}?)(?=\s{0,40}$| {1,40}#)`;

const NAMED = `(?<name>(?:${CHOSEN}|${ISSUED})(?!${ABOUT})${VARIANT}(?<owner>${OWNER})??)`;
const IS_CHOSEN = new RegExp(`(?:${CHOSEN})${VARIANT}$`, "i");

type When = (candidate: Candidate) => boolean;

/** A value that merely follows a name must look like a credential. */
const byLook: Holds = (value, { key }) => !/\s/.test(value) && (IS_CHOSEN.test(key) ? looksChosen : looksIssued)(value);
const bareByLook: Holds = (value, candidate) => byLook(value, candidate) && !looksLikeExpression(value);

/** For a literal that is given to a name, the name is enough. `when` says whether the value is such a literal. */
function byName(when: When = () => true, otherwise = byLook): Holds {
  return (value, candidate) =>
    otherwise(value, candidate) ||
    (candidate.writing !== "translations" && when(candidate) && isSecretOf(candidate.key, value));
}

/** In code a word without quotes is a variable, unless a string holds settings: `DB_PASSWORD: word`. */
const isBareLiteral: When = ({ value, key, joint, writing }) => {
  if (writing === "settings") return !/^[*{[|>]|^!\w+ /.test(value);
  if (/\s/.test(value) || isUnfinished(value)) return false;
  const isOfEnvironment = !/[a-z]/.test(key);
  if (writing === "code") return isOfEnvironment && /^[a-z-]+$/.test(value);
  return (isOfEnvironment && joint === "=") || !looksLikeExpression(value);
};

/** A call, or a line of code that goes on. */
function isUnfinished(value: string): boolean {
  return /[,;({[]$|^[\w.:]*[([{<].*[)\]}>]/.test(value);
}

/** Calls that take a setting's name and then its value. In any other, two strings may be two names. */
const TAKES_VALUE = /(?:env\w*|get\w*|fetch|set\w*|put|define|config|property|flag\.String)\( ?["']$/i;

/** What joins a name to a quoted value. */
const BEFORE_QUOTED: [before: string, holds: Holds][] = [
  // password: str = "…", but not `hidden ? "password" : "text"`, a route, or a template's `:password="variable"`
  [
    ASSIGNED,
    byName(({ before, joint }) => !/\? ?["']?$|\w\/$/.test(before) && !(before.endsWith(":") && joint === '="')),
  ],
  [re`${NAME_END}${GAP}[!=]==?${GAP}`, byName(({ key }) => IS_CHOSEN.test(key))], // password === "…"
  [re`${ASSIGNED}(?:(?:new )?(?:Secret)?Str(?:ing)?(?:::from)?|\[\]byte|Buffer\.from|Some)\(`, byName()], // = []byte("…")
  [re`${ASSIGNED}(?:new )?[\w.:\[\]]{0,30}(?:str(?:ing)?|bytes?|secret|from|of|some|text|hash|encode)\(`, byLook],
  [re`(?:(?:(?:${QUOTE})?[\])])?|${ASSIGNED}[^\s,;]{1,60}) ?${OR_ELSE}`, byName()], // env.PASSWORD || "…"
  [re`[^,;]{0,60}?${OR_ELSE}`, byLook],
  [re` = [^,()]{1,60}, ?`, byName(({ before }) => /^\s*\w+, ?$/.test(before))], // user, password = "bob", "…"
  [re`${QUOTE}, ?`, byName(({ before }) => TAKES_VALUE.test(before))], // getenv("PASSWORD", "…")
  [re`${ASSIGNED}[\w.]{0,30}(?:env\w{0,9}|environ\.get|fetch)\(${QUOTE}\w{1,60}${QUOTE}, ?`, byName()], // = getenv("P", "…")
  // name="password" value="…", ENV.fetch("PASSWORD") { "…" }
  [re`(?:${QUOTE}\) \{ ?|(?:${QUOTE}(?: \{|,)?|,) ?["']?(?:default|value|content)["']?${GAP}[:=]${GAP})`, byName()],
  [re`[({]`, byName(({ key }) => /(?:^|\.)(?:(?:set|with)\w+|password)$/.test(key))], // setPassword("…")
  // storePassword "…", WITH PASSWORD '…', --password "…"
  [re`[ \t]{1,40}`, byName(({ key, before }) => /^-|^[A-Z_]+$/.test(key) || /^[\s{:]*$/.test(before))],
];

/** What joins a name to an unquoted value, what must follow the value for it to be text, and when it is a literal. */
const AROUND_BARE: [before: string, after: RegExp, when: When][] = [
  // PGPASSWORD=… psql, "Server=db;Password=…;"
  [
    "=",
    /^(?:$|[\s;&"'`\\<])/,
    (one) => isBareLiteral(/["';?&]$/.test(one.before) ? { ...one, writing: "prose" } : one),
  ],
  [re`${NAME_END}${GAP}[:=]${GAP}`, /^(?:\r?$| #| -|["'`])/, () => false], // log("password: …")
  [": ", /^(?:, | ?\})/, ({ before, writing }) => writing === "settings" && /[{,] ?$/.test(before)], // { password: … }
  [re`(?:${ASSIGNED}(?:${QUOTE})?\$\{[\w.]{1,60})?:[-=]?`, /^\}/, ({ value }) => !/^[?+]/.test(value)], // ${DB_PASSWORD:-…}
  [re`,? value: `, /^(?:\r?$| #| ?\})/, isBareLiteral], // name: DB_PASSWORD, value: …
];

/** Where a password follows its user, or a flag that does not name it. */
const AFTER_USER = re`(?:auth|log_?in|sign_?in|credentials?|authenticate|connection|connect|wifi\.begin)[ =:]{0,3}[(\[](?:[^,()]{1,80}, ?){1,2}`;
const COMMANDS = [
  re`\b(?:curl|http|wget)\b.{0,200}? (?:-u|-a|--user|--auth)[ =]?(?:${QUOTE})?[^\s:]{0,80}:`,
  re`\b(?:mysql\w{0,5}|mariadb)\b.{0,200}? -p`,
  re`\b(?:sshpass|login|mongo\w{0,7}|sqlcmd)\b.{0,200}? -p `,
  re`\bredis-cli\b.{0,200}? -a `,
  re`\bldap[a-z]{3,6}\b.{0,200}? -w `,
  re` -pass(?:in|out)? pass:`,
];

function place(before: string, value: string, holds: Holds): CredentialPlace {
  return { pattern: new RegExp(`(?:${before})${value}`, "dgi"), holds };
}

/** After these a name takes its value with no sign between. */
const DIRECTIVE = /^\s*(?:ENV|ARG) $/;

/** What a site asks of a password: a capital, a digit and a symbol. */
const STRONG = /^(?=.*[A-Z])(?=.*[a-z])(?=.*\d)(?=.+[!@#$%&*])[^()[\]{}<>\\/=|]+$/;

export const NAMED_PLACES = [
  ...BEFORE_QUOTED.map(([before, holds]) => place(NAMED + before, QUOTED, holds)),
  ...AROUND_BARE.map(([before, end, when]) =>
    place(NAMED + before, BARE, (value, one) => end.test(one.after) && byName(when, bareByLook)(value, one)),
  ),
  // <password>…</password>, <key>Password</key><string>…</string>
  place(
    re`${NAMED}(?:(?:${QUOTE})?>(?:<!\[CDATA\[)?|</\w{1,10}> ?<\w{1,10}>)`,
    re`(?<value>[^\s<>](?:(?!\]\])[^<>]){0,4096})(?=</|\]\])`,
    byName(({ before }) => /(?:<|<\w+:|[\s:](?:name|key)=["']|<key>)$/.test(before), bareByLook),
  ),
  // A flag, or a directive: --password …, ENV API_TOKEN …, requirepass …
  place(
    re`(?:(?<!\S)--?|^\s{0,40}(?:ENV |ARG |#define )?(?=\S+ \S+\s*$)|login \S{1,80} |\bset )[^\s=]{0,80}?${NAMED} `,
    WORD,
    byName(
      (one) =>
        /^\w.*[^.,:]$/.test(one.value) &&
        (one.key.startsWith("--") || DIRECTIVE.test(one.before) || (one.writing === "settings" && !one.before)),
      bareByLook,
    ),
  ),
  // The rest of a line of config may hold any character.
  place(
    re`^[\s#-]{0,40}(?:export )?(?<around>["']?)[\w.-]{0,80}?${NAMED}\k<around>(?:${GAP}: {1,40}|${GAP}=${GAP})`,
    REST_OF_LINE,
    byName(isBareLiteral, (value, one) => bareByLook(value, one) && !isUnfinished(value)),
  ),
  // Such a word needs only to come soon after the name.
  place(
    re`(?<![^\s"'\x60])(?=\S)(?<=(?:${CHOSEN}).{1,60})`,
    re`(?<value>[^\s"'\x60]{8,64})(?![^\s"'\x60])`,
    (value) => STRONG.test(value) && looksChosen(value) && !looksLikeExpression(value) && !value.includes(":"),
  ),
];
/** A line that lacks this has none of those places. */
export const NAME = new RegExp(`${CHOSEN}|${ISSUED}`, "i");

export const OTHER_PLACES: CredentialPlace[] = [
  // A port, then a path with an @ in it, is no password.
  place(
    re`://[^\s:/"'\x60]{0,128}:`,
    re`(?<value>[^\s/?#"'\x60]{1,256}|(?![\d$%{<:]+[/?#]|\w+\])[^\s@"'\x60]{1,64})(?=@[\w[$%{<])`,
    isFilledIn,
  ),
  place("://", re`(?<value>[\w-]{16,256})(?=:?@)`, looksIssued),
  place(re`(?<=\w):`, re`(?<value>[^\s:"'\x60]{1,128})(?=@(?:tcp|unix)\()`, isFilledIn),
  place(re`jdbc:oracle:\w{1,8}:\w{1,80}/`, re`(?<value>[^\s@"'\x60]{1,128})(?=@)`, isFilledIn),
  place(
    re`\b(?:Bearer|Basic) |Authorization${ASSIGNED}(?:${QUOTE})?\w{1,20} `,
    re`(?<value>[\w.~+/=-]{16,})`,
    looksIssued,
  ),
  place(re`hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/`, re`(?<value>[\w/-]{40,})`, isFilledIn),
  place(re`IDENTIFIED (?:WITH \w{1,40} )?BY |-SecureString (?:-String )?`, QUOTED, (value) =>
    isSecretOf("password", value),
  ),
  place(AFTER_USER, QUOTED, (value) => !/\s/.test(value) && looksChosen(value)),
  place(
    COMMANDS.join("|"),
    WORD,
    (value) => looksChosen(value) || (/^\p{L}/u.test(value) && isSecretOf("password", value)),
  ),
];
/** A quick test: a line with neither this nor a telling word matches none of the places above. */
export const OTHER_SIGN = /:\/\/|@(?:tcp|unix)\(|jdbc:|Basic |hooks[./]|wifi\.| -[-a-z]/i;
