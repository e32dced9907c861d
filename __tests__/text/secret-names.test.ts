import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { Masker } from "../../src/workspace/masker.ts";
import { SourceFile } from "../../src/workspace/source-file.ts";

/** Each line is masked by itself and from the last up, as when only a part of a file is shown. */
function shown(path, text) {
  const [masker, file] = [new Masker(true), new SourceFile(path, "head", text.split("\n"))];
  const lines = file.lines.map((_, index) => masker.line(file, file.lines.length - index));
  return lines.reverse().join("\n");
}

/** Rows of a path and a text, in which § stands for the value and ⏎ for a line break. */
const rows = (table) =>
  table
    .trim()
    .split("\n")
    .map((row) => /(\S+) +(.*)/.exec(row.replaceAll("＄", "$")).slice(1));

function expectMasked(path, form, values) {
  const fill = (value) => form.replaceAll("⏎", "\n").replaceAll("§", value);
  expect(values.map((value) => shown(path, fill(value)))).toEqual(values.map(() => fill("[redacted]")));
}

const WORDS = ["sunshine", "BlueTigerRiver", "open-sesame-please", "root", "supersecret", "my-secret-pw", "größe"];
const PHRASES = ["correct horse battery staple", "Correct horse, battery!", "This is my secret"];

test.each(
  rows(String.raw`
    a.yml POSTGRES_PASSWORD: §
    a.yml password: § # staging
    a.yml # password: §
    a.yml password: &db §
    a.yml "client-secret": "§"
    a.yml token: '§'
    a.yml - MYSQL_ROOT_PASSWORD=§
    a.yml password: >-⏎  §⏎  §⏎user: bob
    a.yml - name: DB_PASSWORD⏎  value: §⏎- name: DB_USER⏎  value: bob
    a.yml - value: "§"⏎  # why⏎  name: API_TOKEN
    a.yml - { name: DB_PASSWORD, value: "§" }
    a.yml.j2 smtp_pass: §
    a.properties spring.datasource.password=§
    a.properties db.password : §
    a.ini password = §
    .env.example JWT_SECRET=§
    a.toml api_key = "§"
    a.toml password = """⏎§⏎"""
    a.json {"user": "bob", "password": "§"}
    a.json {⏎  "name": "DB_PASSWORD",⏎  "value": "§"⏎}
    a.json [{"name": "DB_PASSWORD", "value": "§"}]
    a.xml <password>§</password>
    a.xml <property name="db.password" value="§"/>
    a.xml <entry key="password">§</entry>
    a.plist <key>Password</key>⏎<string>§</string>
    a.tf variable "db_password" {⏎  type = string⏎  default = "§"⏎}
    a.sh export DB_PASSWORD='§'
    a.sh deploy --password "§"
    a.sql CREATE USER app WITH PASSWORD '§';
    a.sql CREATE USER app IDENTIFIED BY '§';
    Dockerfile ENV A=b DB_PASSWORD="§"
    a.ts const dbPassword = "§";
    a.ts const secret: string =⏎  "§";
    a.ts const secret = process.env.JWT ?? "§";
    a.ts if (password === "§") {
    a.ts post("{\"password\":\"§\"}");
    a.py connect(user="bob", password="§", port=1)
    a.py user, password = name, "§"
    a.py def connect(password: str = "§"):
    a.py os.getenv("DB_PASSWORD", "§")
    a.py SECRET_KEY = os.environ.get("KEY", "§")
    a.py config("API_TOKEN", default="§")
    a.go var jwtSecret = []byte("§")
    a.go password := "§"
    a.rb ENV.fetch("SECRET_KEY_BASE") { "§" }
    a.php 'password' => env('DB_PASSWORD', '§'),
    A.java source.setPassword("§");
    a.c #define WIFI_PASSWORD "§"
    a.gradle storePassword "§"
    i18n/client.ts const apiKey = "§";
  `),
)("in %s, any word or phrase is masked in %s", (path, form) => expectMasked(path, form, [...WORDS, ...PHRASES]));

test.each(
  rows(`
    a.yml db: { user: bob, password: §, port: 1 }
    a.yml password:⏎  §
    a.yml password: ＄{DB_PASSWORD:-§}
    a.yml - "DB_PASSWORD=§"
    a.yml - { name: DB_PASSWORD, value: § }
    a.conf requirepass §
    a.sh db_password=§
    a.sh PGPASSWORD=§ psql
    a.sh docker run -e MYSQL_ROOT_PASSWORD=§ -d mysql
    a.sh deploy --password §
    a.sh deploy --password=§ --now
    a.md password: §
    Dockerfile ENV DB_PASSWORD §
    Dockerfile ARG API_TOKEN=§
    a.cs Open("Server=db;Password=§;");
  `),
)("in %s, any word is masked in %s", (path, form) => expectMasked(path, form, WORDS));

test.each(
  rows(`
    a.sh API_KEY_STRIPE="§"
    a.yml DB_PASSWORD_REPLICA: §
    a.yml - GITHUB_TOKEN_CI=§
    a.yml - name: JWT_SECRET_EU1⏎  value: §
    a.yml DB_PASS_READ_ONLY: §
    a.properties mail.password.backup=§
    a.ts const apiKeyStripe = "§";
    a.ts const passwordForAdmin = "§";
    a.py connect(password_of_root="§")
    a.ts { password_file: "a", password: "§" }
  `),
)("in %s, a name that goes on to say whose secret it is masks %s", (path, form) =>
  expectMasked(path, form, ["sunshine", "BlueTigerRiver", "hunter22", "correct horse battery staple"]),
);

test.each(
  rows(`
    a.yml password_file: /run/x
    a.yml api_token_url: login
    a.yml PASSWORD_ENCODER: bcrypt
    a.yml PASSWORD_ROUNDS: 12
    a.ts const passwordLabel = "Word";
    a.ts const passwordFormat = "plain";
    a.ts currentToken.data = "open";
    a.ts const TOKEN_COMMA = "separator";
    a.ts const PASSWORD_WEAK = "too-weak";
    a.ts password_mismatch: "These do not match",
    a.ts password: "Password",
    a.ts password: "Enter your password",
    a.ts password: "Mot de passe",
    a.ts forgotPassword: "Can't sign in?",
    a.ts const ACCESS_TOKEN = "access_token";
    a.ts const API_KEY = "X-Api-Key";
    a.ts type = hidden ? "password" : "text";
    a.ts log("password: " + password + " for " + user);
    a.ts log("token="+token+"&next");
    a.ts pick(user, ["password", "email"]);
    a.ts if (typeof password === "string" || token === "else") {
    a.ts fetch(url, { credentials: "include" });
    a.ts password: input
    a.ts name: "password",⏎value: typed,
    a.py password = entered
    a.py SECRET_KEY: str
    a.py eos_token = "end"
    a.vue <label for="bot-token" class="wide">Bot</label>
    a.vue <Login :password="typed" />
    a.yml password: ＄{DB_PASSWORD}
    a.yml password: {{ vault_db }}
    a.yml password: <ask the owner>
    a.yml password: changeme
    a.yml password: *shared
    a.yml password: !vault |
    a.yml password:⏎  type: string
    a.yml id-token: write
    a.yml secretName: shop
    a.yml - name: DB_PASSWORD⏎  valueFrom:⏎    secretKeyRef:⏎      name: shop⏎      key: db
    a.conf proxy_pass backend;
    .env.example DB_PASSWORD=⏎DB_USER=
    package.json "jsonwebtoken": "^9.0.0",
    a.md Give the --password flag.
    locales/fi.yml password: Salasana
    locale/nan_Latn.json "form.password": "Bi̍t-bé",
    lang/fi/auth.php 'password' => 'Salasana',
    messages_fi.properties login.password=Salasana
  `),
)("in %s, %s stays readable", (path, text) => expectMasked(path, text, [""]));

test.each(["export DB_PASSWORD=§", 'password = "§"'])("signs in a password do not make %s code", (form) =>
  expectMasked("a.sh", form, ["open.sesame", "sunshine!", "a+b|c"]),
);

describe("a Kubernetes Secret", () => {
  test.each(
    rows(`
      a.yml kind: Secret⏎metadata:⏎  name: shop⏎data:⏎  db: §⏎  "a.b": '§' # old⏎type: Opaque
      a.yml stringData:⏎# note⏎  app.ini: |⏎    §⏎⏎      §⏎  host: §⏎kind: "Secret"
      a.yml data:⏎  a: open⏎---⏎kind: Secret⏎data:⏎  a: §⏎---⏎data:⏎  a: open⏎kind: ConfigMap
      a.yml items:⏎- kind: Secret⏎  data:⏎    a: §⏎- kind: ConfigMap⏎  data:⏎    a: open
      a.yml kind: Secret⏎data:⏎{{- if .Values.on }}⏎  a: §⏎  b: {{ .Values.b | b64enc }}⏎{{- end }}
      a.yml kind: Secret⏎data: { a: §, b: "§" }
      a.yml kind: Secret⏎data:⏎  a:⏎    §
      a.yml kind: Deployment⏎ref:⏎  kind: Secret⏎data:⏎  a: open
      a.json {⏎  "data": {⏎    "a": "§",⏎    "b": "§"⏎  },⏎  "kind": "Secret"⏎}
      a.json {"data":{"a":"§"},"kind":"Secret","metadata":{"name":"shop"}}
      a.sh kubectl apply -f - <<EOF⏎kind: Secret⏎stringData:⏎  a: §⏎  b: $B⏎EOF
    `),
  )("in %s loses just its values in %s", (path, form) => expectMasked(path, form, ["c3VwZXI=", "true", "a b"]));

  test("shows no value, however a YAML or JSON writer lays it out", () => {
    const value = fc.array(fc.constantFrom("zq", " ", "\n", ": ", '"', "'", " #", "- ", "=", ",", "---", "{"), {
      maxLength: 60,
      size: "max",
    });
    const data = fc.dictionary(
      fc.constantFrom("a", "tls.crt", "kind"),
      value.map((parts) => `zq${parts.join("")}`),
    );
    const check = (stringData, indent) => {
      const secret = { stringData, kind: "Secret" };
      expect(shown("a.yml", stringify(secret, { indent: indent + 1 }))).not.toContain("zq");
      expect(shown("a.json", JSON.stringify(secret, null, indent))).not.toContain("zq");
    };
    fc.assert(fc.property(data, fc.integer({ min: 0, max: 4 }), check), { seed: 1, numRuns: 300 });
  });
});

test.each(["curl -u admin:§ https://x.invalid", "mysql -u app -p§ shop", "redis-cli -a § ping"])(
  "a command's password is masked though it is a word: %s",
  (form) => expectMasked("a.sh", form, WORDS),
);
