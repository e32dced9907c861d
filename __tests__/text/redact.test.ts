import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diffContext } from "../../src/engine.ts";
import { isSecretFile, redactText } from "../../src/text/redact.ts";
import { importRepository } from "../support/imported.ts";

// Credentials are made here from pieces, so that this file holds nothing for a scanner to find.
const digest = (seed, encoding) => createHash("sha512").update(String(seed)).digest(encoding);
const random = (length, seed = 0) => digest(seed, "base64").replace(/\W/g, "").slice(0, length);
const jwt = [`ey${"J"}${random(17)}`, `ey${"J"}${random(40, 1)}`, random(43, 2)].join(".");
const armour = (edge, kind = "RSA PRIVATE KEY") => `-----${edge} ${kind}-----`;
const keyBody = [digest(1, "base64").slice(0, 64), digest(2, "base64").slice(0, 64), "Qx7="];
const chosen = ["hunter", "22"].join("");
const redactLines = (lines) => redactText(lines.join("\n")).split("\n");

describe("isSecretFile", () => {
  test.each(
    `.env api/.env.production .ENV.local prod.env .envrc certs/server.key tls.pem .ssh/id_ed25519 release.jks a.p12
    .npmrc .netrc .pypirc .aws/credentials .kube/config service-account.json config/secrets.yml terraform.tfstate`.split(
      /\s+/,
    ),
  )("withholds %s", (path) => expect(isSecretFile(path)).toBe(true));

  test.each(
    `.env.example .env.local.sample .env.template example.env secrets.py credentials.ts env.ts .env.d.ts id_rsa.pub
    .env/lib/site.py src/key.ts keyboard.json docs/secrets.md .environment src/id_rsa_parser.py`.split(/\s+/),
  )("shows %s", (path) => expect(isSecretFile(path)).toBe(false));
});

describe("credentials in a line", () => {
  test.each([
    ["ghp", "_", random(36)],
    ["ghs", "_12345_", jwt],
    ["github", "_pat_", `${random(22)}_${random(59)}`],
    ["glpat", "-", random(20)],
    ["AK", "IA", random(16).toUpperCase()],
    ["AI", "za", random(35)],
    ["xoxb", "-1234567890-", random(24)],
    ["sk", "_live_", random(24)],
    ["sk", "-ant-api03-", random(60)],
    ["npm", "_", random(36)],
    ["lin", "_api_", random(40)],
    ["", "", jwt],
  ])("masks the token shape %s%s", (...pieces) => {
    expect(redactText(`use("${pieces.join("")}", 1);`)).toBe('use("[redacted]", 1);');
  });

  test.each([
    ["postgres://app:§@db.invalid/main", chosen],
    ["redis://:§@cache.invalid", `a@${chosen}`],
    ['headers.set("Authorization", "Bearer §")', random(32)],
    ['const apiKey = "§";', random(24)],
    ['  "client_secret": "§",', digest(0, "hex").slice(0, 32)],
    ['{\\"token\\":\\"§\\"}', random(24)],
    ["API_TOKEN: str = '§'", random(24)],
    ['settings["password"] = "§"', chosen],
    ['connect(user="app", password="§", port=1)', chosen],
    ["export DB_PASSWORD=§", chosen],
    ["  password: § # staging", chosen],
    ["aws_secret_access_key = §", `${random(20)}/${random(19, 3)}`],
    ["postgres://app:§@db.invalid/x", "Made9#up/Here"],
    ['password2 = "§"', "Made4up&3$(x"],
    ["db.password=§", "made(4;up"],
    ['"Server=db;Password=§;"', "MadeUpPassword123"],
    ["password = §", chosen],
    ['password_confirmation: "§",', chosen],
    ['os.getenv("DB_PASSWORD", "§")', chosen],
    ["MYSQL_ROOT_PASSWORD: ${PW:-§}", chosen],
    ["<password>§</password>", chosen],
    ["curl -u admin:§ https://x.invalid", chosen],
    ["mysql -u app -p§ shop", chosen],
    ['getConnection(url, "root", "§");', chosen],
    ["- name: DB_PASSWORD\n  value: §", chosen],
    ["INSERT INTO users (name, password) VALUES ('bob', '§');", "MadeUp2031!"],
    ['createSigner(key, "§")', digest(0, "hex").slice(0, 32)],
    ["https://api.invalid/v1?access_token=§&page=2", random(32)],
  ])("masks %s", (line, secret) => {
    expect(redactText(line.replace("§", secret))).toBe(line.replace("§", "[redacted]"));
  });

  test.each([
    "const token = getToken();",
    "  password: string;",
    "  secret: Uint8Array",
    "  password: password2",
    "password = form.password1",
    "token = base64UrlEncodedTokenV2",
    'token = "access_token"',
    'tokenizer = "cl100k_base"',
    'password: "auth.password.label",',
    "github-token: ${{ secrets.GITHUB_TOKEN }}",
    "export DB_PASSWORD=$VAULT_VALUE_1",
    "url = `postgres://${user}:${password}@${host}`",
    "see http://localhost:8080/@scope/name",
    'apiKey: "YOUR_API_KEY_HERE_1234"',
    'private_key = "/etc/ssl/k1/a2.pem"',
    'if (token === "a1b2c3") return;',
    'class="task-sk-fading-circle-with-a-very-long-name"',
    'password: "auth.form.password2Label"',
    "existingSecret: my-app-tls-v2",
    'secretName = "db-2031"',
    'fields = ["password", "new_password1"]',
    'hashPassword("argon2id", password)',
    "connect(password=user1_pw, port=1)",
    "passphrase: sslKeyPassphrase,",
    '"PW": "\\u30d1\\u30e9\\u30aa",',
    '"OAuth2": "Client-Anmeldeinformationen",',
    "key = EC_KEY_new_by_curve_name(NID_X9_62_prime256v1);",
    "Pass `--disable-warning=FSTWRN003` to hide it",
    "docker login -u bob --password-stdin registry2.invalid",
    "password:\n  type: string",
    `uses: actions/create-github-app-token@${digest(0, "hex").slice(0, 40)}`,
    `const tokenHash = "${digest(0, "hex").slice(0, 64)}";`,
    `publicKey = "${random(32)}"`,
    `videoId = "${random(20)}"`,
    "Basic authentication/authorization is supported",
  ])("leaves %s", (line) => expect(redactText(line, "code")).toBe(line));
});

describe("ordinary ways to write a credential", () => {
  // In the file, § stands for the value and ⏎ for a line break.
  const forms = readFileSync(new URL("credential-forms.txt", import.meta.url), "utf8")
    .trim()
    .split(/\r?\n/);
  const fill = (form, value) => form.replaceAll("⏎", "\n").replace("§", value);

  test.each(forms)("masks just the value in %s", (form) => {
    const masked = fill(form, "[redacted]");
    expect([redactText(fill(form, random(20, form))), redactText(masked)]).toEqual([masked, masked]);
  });

  test("no lead, reason or symbol quotes one that a change replaces", async () => {
    const some = forms.filter((form, index) => index % 12 === 0 || form.includes("⏎"));
    const values = (seed) => some.map((form) => random(20, seed + form));
    const file = (seed) => `${some.map((form, index) => fill(form, values(seed)[index])).join("\n\n")}\n`;
    const copies = (seed) => ({ "a.py": file(seed) });
    const { dir } = importRepository({ ...copies("old"), "b.py": file("old") }, copies("new"));
    const output = JSON.stringify(await diffContext({ repo: dir, range: "HEAD^!" }));
    expect(output).toContain("value: [redacted]");
    expect([...values("old"), ...values("new")].filter((value) => output.includes(value))).toEqual([]);
  });
});

describe("private keys", () => {
  test.each([
    ["as they are", (line) => line],
    ["with CRLF", (line) => `${line}\r`],
    ["indented", (line) => `    ${line}`],
    ["in joined strings", (line) => `  "${line}\\n" +`],
    ["in byte strings", (line) => `  b'${line}\\n'`],
    ["in comments", (line) => `// ${line}`],
  ])("lose their body %s", (_, dress) => {
    const file = (body) => ["first", ...[armour("BEGIN"), ...body, armour("END")].map(dress), "last"];
    expect(redactLines(file(keyBody))).toEqual(file(keyBody.map(() => "[redacted]")));
  });

  test("lose their body inside a one-line string", () => {
    const line = `{"pem": "${[armour("BEGIN"), ...keyBody, armour("END")].join("\\n")}\\n", "id": 7}`;
    expect(redactText(line)).toBe(`{"pem": "${armour("BEGIN")}[redacted]${armour("END")}\\n", "id": 7}`);
  });

  test.each([
    ["encrypted", [armour("BEGIN"), "Proc-Type: 4,ENCRYPTED", "", ...keyBody]],
    ["without a header", [...keyBody, armour("END")]],
    ["sharing a line with the footer", [armour("BEGIN"), keyBody[0], `${keyBody[1]}${armour("END")}\`;`]],
  ])("lose their body when %s", (_, lines) => {
    const text = redactLines(lines).join("\n");
    expect(keyBody.filter((line) => text.includes(line))).toEqual([]);
  });

  test("are not certificates, nor code that names a header", () => {
    const certificate = [armour("BEGIN", "CERTIFICATE"), ...keyBody, armour("END", "CERTIFICATE")];
    const lines = [`if key.startswith("${armour("BEGIN")}"):`, "    return", "", "parse(key)", ...certificate];
    expect(redactLines(lines)).toEqual(lines);
  });
});

// A quadratic pattern would take minutes on lines of this length.
test.each([
  "_",
  " ",
  "+",
  "eyJ",
  "eyJ-",
  "token=",
  "token: ' ",
  "://a:",
  "SG.",
  "ghs_1",
  "pwd",
  "- ",
  "a: |",
  armour("BEGIN"),
])("a very long line of %j passes through", (piece) => {
  const lines = [armour("BEGIN"), `${piece.repeat(500_000 / piece.length)}(`];
  expect(redactLines(lines)).toEqual(lines);
});

test.each(["$(", "a1", "pwd ", "curl ", "login(a,"])("a very long value of %j is read in one pass", (piece) => {
  expect(redactText(`password=${piece.repeat(100_000 / piece.length)}`)).toMatch(/^password=/);
});

test("a token is masked wherever it stands, on its own line number, and a second pass changes nothing", () => {
  const token = `ghp${"_"}${random(36)}`;
  const check = (before, left, right, after) => {
    const masked = redactLines([...before, `${left} ${token} ${right}`, ...after]);
    expect(masked).toHaveLength(before.length + 1 + after.length);
    expect(masked[before.length]).toContain("[redacted]");
    expect(masked.join("\n")).not.toContain(token);
    expect(redactLines(masked)).toEqual(masked);
  };
  fc.assert(fc.property(fc.array(fc.string()), fc.string(), fc.string(), fc.array(fc.string()), check), { seed: 1 });
});
