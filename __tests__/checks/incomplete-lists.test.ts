import { expect, test } from "vitest";
import { readEdits } from "../../src/change/edit-set.ts";
import { incompleteLists } from "../../src/checks/incomplete-lists.ts";
import { openChange } from "../../src/workspace/open.ts";
import { applySplices } from "../../src/workspace/splice.ts";
import { plainRequest } from "../support/context.ts";
import { importRepository } from "../support/imported.ts";

/** The change adds what is written between « and », and each file that has nothing else. */
async function leadsOf(files) {
  const version = (kept) =>
    Object.fromEntries(
      Object.entries(files)
        .map(([path, text]) => [path, text.replace(/«([^»]*)»/g, kept)])
        .filter(([, text]) => text !== ""),
    );
  const { dir } = importRepository(version(""), version("$1"));
  const { workspace } = await openChange(plainRequest(dir, "HEAD^!"));
  return incompleteLists({ edits: readEdits(workspace) }, workspace);
}

const STAGE = { "Stage.java": "enum Stage {\n  BOOKED,\n  SORTED,\n«  ON_VAN,\n»  SIGNED,\n}\n" };
const method = (body) => `class Words {\n  String of(Stage stage) {\n${body}\n  }\n}\n`;
const arms = (...names) =>
  `switch (stage) {\n${names.map((name, at) => `case ${name}: return "${at}";\n`).join("")}default: return "";\n}`;
const STATUS = {
  "status.py": 'class Status(StrEnum):\n    A = "booked"\n    B = "sorted"\n    C = "signed"\n«    D = "refused"\n»',
};
const CONSTRAINT = "CREATE TABLE t (\n  s text CHECK (s IN ('booked', 'sorted',\n    'signed'))\n);\n";
const options = (field) =>
  `class Job {\n  static int made;\n  int paper;\n  int copies;\n  int sides;\n«  ${field};\n»  void take(Job o) {\n    paper = o.paper;\n    copies = o.copies;\n    sides = o.sides;\n  }\n}\n`;
const PROPS = {
  "props.ts": "export interface Toast {\n  text: string;\n  tone: string;\n  icon: string;\n«  wait?: number;\n»}\n",
};

test("the message states the evidence", async () => {
  const leads = await leadsOf({ ...STAGE, "Words.java": method(arms("BOOKED", "SORTED", "SIGNED")) });
  expect(leads.map(({ kind, line, message, patch }) => [kind, line, message, patch])).toEqual([
    [
      "missing-sibling",
      6,
      "names the other 3 of 3 members of Stage, but not ON_VAN, which Stage.java:4 adds",
      undefined,
    ],
  ]);
});

// The last file has the list. Then comes a part of it once it is patched, if it has a patch.
test.each([
  ["a constraint", { ...STATUS, "schema.sql": CONSTRAINT }, "'signed',\n    'refused'))"],
  [
    "a copy that leaves out a lock",
    {
      "o.go":
        "package o\ntype O struct {\n\tA int\n\tB int\n\tC int\n«\tD int\n»\tmu sync.Mutex\n}\nfunc (o *O) Clone() O {\n\treturn O{A: o.A, B: o.B, C: o.C}\n}\n",
    },
  ],
  ["a copy", { "Job.java": options("int staples") }, "o.sides;\n    staples = o.staples;\n  }"],
  [
    "a literal",
    { ...STAGE, "All.java": "class All {\n  Stage[] all = {Stage.BOOKED, Stage.SORTED, Stage.SIGNED};\n}\n" },
    "Stage.SIGNED, Stage.ON_VAN};",
  ],
  [
    "a union, and a chain of ifs",
    {
      "tone.ts": 'export type Tone = "info" | "warn" | "fail"« | "done"»;\n',
      "icon.ts":
        'function icon(t: Tone) {\n  if (t === "info") a();\n  else if (t === "warn") b();\n  else if (t === "fail") c();\n}\n',
    },
  ],
  [
    "a match",
    {
      "op.rs": "pub enum Op {\n    Add(u8),\n    Neg { by: u8 },\n    Halt,\n«    #[doc(hidden)]\n    Jump(u8),\n»}\n",
      "run.rs":
        "fn run(op: Op) -> u8 {\n    match op {\n        Op::Add(n) => n,\n        Op::Neg { .. } | Op::Halt => 0,\n        _ => 1,\n    }\n}\n",
    },
  ],
  [
    "a mapping to another enum, which may lack the member",
    {
      "op.rs": "pub enum Op {\n    Add,\n    Neg,\n    Halt,\n«    Jump,\n»}\n",
      "old.rs":
        "fn old(op: Op) -> Old {\n    match op {\n        Op::Add => Old::Add,\n        Op::Neg => Old::Neg,\n        Op::Halt => Old::Halt,\n    }\n}\n",
    },
  ],
  [
    "a block of constants",
    {
      "kind.go": "package a\n\nconst (\n\tKindA Kind = iota\n\tKindB\n\tKindC\n«\tKindD\n»)\n",
      "name.go":
        "package a\n\nfunc name(k Kind) int {\n\tswitch k {\n\tcase KindA, KindB:\n\t\treturn 1\n\tcase KindC:\n\t\treturn 2\n\t}\n\treturn 0\n}\n",
    },
  ],
  [
    "constants with one first word",
    {
      "Role.php":
        "<?php\nclass Role {\n  const LIMIT = 9;\n  const CAN_READ = 1;\n  const CAN_EDIT = 2;\n  const CAN_SHARE = 3;\n«  const CAN_PAY = 4;\n»}\n",
      "all.php": "<?php\n$all = [\n  Role::CAN_READ,\n  Role::CAN_EDIT,\n  Role::CAN_SHARE,\n];\n",
    },
    "Role::CAN_SHARE,\n  Role::CAN_PAY,\n]",
  ],
  [
    "the heirs of a sealed class",
    {
      "Shape.kt":
        "sealed class Shape\nclass Canvas\nobject Dot : Shape()\ndata class Box(val w: Int) : Shape()\nclass Arc : Shape()\n«class Star : Shape()\n»",
      "Draw.kt": "fun draw(s: Shape) = when (s) {\n    Dot -> 0\n    is Box -> 1\n    is Arc -> 2\n    else -> 3\n}\n",
    },
  ],
  [
    "fields that a constructor assigns",
    {
      "job.py":
        'class Job:\n    def __init__(self):\n        self.paper = 1\n        self.copies = 2\n        self.sides = 3\n«        self.ink = 4\n»\n    def as_dict(self):\n        return {\n            "paper": self.paper,\n            "copies": self.copies,\n            "sides": self.sides,\n        }\n',
    },
    '"sides": self.sides,\n            "ink": self.ink,\n',
  ],
  [
    "a comparison",
    {
      "Job.cs":
        "class Job {\n  public int Paper { get; set; }\n  public int Copies { get; set; }\n  public string Tray { get; set; }\n«  public int Ink { get; set; }\n»  public bool Equals(Job o) {\n    return Paper == o.Paper && Copies == o.Copies && Tray.Equals(o.Tray);\n  }\n}\n",
    },
  ],
  [
    "settings, respelt in a sample",
    {
      "config.js":
        "export const config = {\n  dbUrl: a(),\n  smtpHost: b(),\n  ownOrigin: c(),\n«  photoCdn: d(),\n»};\n",
      ".env.example": "PORT=80\nDB_URL=db\nSMTP_HOST=mail\nOWN_ORIGIN=x\n",
    },
  ],
  [
    "a section of config",
    {
      "app.yml": "mail:\n  host: a\n  sender: b\n  retries: 1\n«  timeout: 2\n»",
      "app.example.yml": "mail:\n  host: x\n  sender: y\n  retries: 3\n",
    },
  ],
  [
    "the files of a folder",
    {
      "rules/no-tabs.js": "a();\n",
      "rules/no-var.js": "b();\n",
      "rules/semi.js": "c();\n",
      "rules/no-eval.js": "«d();\n»",
      "rules/index.js": 'export * from "./no-tabs.js";\nexport * from "./no-var.js";\nexport * from "./semi.js";\n',
    },
    'semi.js";\nexport * from "./no-eval.js";',
  ],
  [
    "implementers, where the new one would need an import",
    {
      "pay/gateway.py": "class Gateway: pass\n",
      "pay/money.py": "CENT = 1\n",
      "pay/by_card.py": "class ByCard(Gateway): pass\n",
      "pay/by_bank.py": "class ByBank(Gateway): pass\n",
      "pay/by_cash.py": "class ByCash(Gateway): pass\n",
      "pay/by_gift.py": "«class ByGift(Gateway): pass\n»",
      "app.py": "from pay import (\n    ByCard,\n    ByBank,\n    ByCash,\n)\n\nALL = [ByCard, ByBank, ByCash]\n",
    },
  ],
])("a lead: %s", async (_, files, patched) => {
  const leads = await leadsOf(files);
  expect(leads.map(({ file }) => file.path)).toEqual(Object.keys(files).slice(-1));
  const [{ file, patch }] = leads;
  expect(patch && applySplices(file.lines, patch).join("\n")).toEqual(patched && expect.stringContaining(patched));
});

const service = (marker) => ({
  "parts.ts": `export class Stock {}\nexport class Prices {}\n«${marker}\nexport class Risk {}\n»`,
  "orders.ts": "export class Orders {\n  constructor(\n    a: Stock,\n    b: Prices,\n«    c: Risk,\n»  ) {}\n}\n",
  "module.ts": "@Module({\n  providers: [Orders, Stock, Prices],\n})\nexport class Shop {}\n",
});
const quote = (inside, after) => ({
  "quote.py": `def quote(sku«, unit»):\n    key = f"q:{sku}"\n    sum = cache.get(key)\n    if sum is None:\n        sum = price(sku${inside})\n        cache.set(key, sum)\n    return sum${after}\n`,
});
const published = (folder) => ({
  [`${folder}/tap.js`]: "«a();\n»",
  "index.js": `b();\n«require("./${folder}/tap");\n»`,
  "package.json": '{\n  "main": "index.js",\n  "files": ["lib"]\n}\n',
});
const MAIL = { "kit/mail/send.py": "«a = 1\n»", "kit/main.py": "b = 1\n«import kit.mail.send\n»" };
const setting = (read) => ({
  "a.rb": 'def a\n  [ENV.fetch("DB_URL"), ENV.fetch("MQ_URL")]\nend\n',
  "b.rb": `«def b\n  ${read}\nend\n»`,
  ".env.sample": "DB_URL=a\nMQ_URL=b\n",
});
const MIGRATION = { "migrations/0001_parcels.sql": CONSTRAINT };

test.each([
  ["a module's providers", service("@Injectable()"), "module.ts:2"],
  ["a cache key", quote("«, unit»", ""), "quote.py:2"],
  [
    "a cache key beside a block",
    { "a.rb": 'def sum(day«, tax»)\n  Rails.cache.fetch("s/#{day}") do\n    add(day«, tax»)\n  end\nend\n' },
    "a.rb:2",
  ],
  [
    "an annotation's key",
    {
      "A.java":
        'class A {\n  @Cacheable(key = "#sku")\n  int of(String sku«, int unit») {\n    return price(sku«, unit»);\n  }\n}\n',
    },
    "A.java:2",
  ],
  [
    "a memo's inputs",
    { "a.js": "function useQuote(sku«, unit») {\n  return useMemo(() => price(sku«, unit»), [sku]);\n}\n" },
    "a.js:2",
  ],
  [
    "a query's key",
    {
      "a.js":
        'function useQuote(sku«, unit») {\n  return useQuery({ queryKey: ["q", sku], queryFn: () => price(sku«, unit») });\n}\n',
    },
    "a.js:2",
  ],
  [
    ".NET's services",
    {
      "Parts.cs": "class Stock {}\nclass Prices {}\n«class Risk {}\n»",
      "Orders.cs": "class Orders {\n  public Orders(\n    Stock a,\n«    Risk c,\n»    Prices b) {}\n}\n",
      "Program.cs": "services.AddScoped<Orders>();\nservices.AddScoped<Stock>();\nservices.AddScoped<Prices>();\n",
    },
    "Program.cs:3",
  ],
  [
    "Go's providers",
    {
      "parts.go":
        "package a\ntype Stock struct{}\ntype Prices struct{}\n«type Risk struct{}\nfunc NewRisk() *Risk { return nil }\n»",
      "orders.go":
        "package a\ntype Orders struct{}\nfunc NewOrders(\n\ta *Stock,\n\tb *Prices,\n«\tc *Risk,\n») *Orders { return nil }\n",
      "wire.go": "package a\nvar Set = wire.NewSet(NewOrders, NewStock, NewPrices)\n",
    },
    "wire.go:2",
  ],
  [
    "a gem's files",
    {
      "lib/kit.rb": 'a\n«require_relative "kit/mail"\n»',
      "lib/kit/mail.rb": "«b\n»",
      "kit.gemspec": 'spec.files = ["lib/kit.rb"]\n',
    },
    "kit.gemspec:1",
  ],
  [
    "a source distribution's data",
    {
      "kit/main.py": 'a = 1\n«load("data/rates.json")\n»',
      "kit/data/zones.csv": "a\n",
      "kit/data/rates.json": "«{}\n»",
      "MANIFEST.in": "include kit/data/*.csv\n",
    },
    "MANIFEST.in:1",
  ],
  [
    "a build's sources",
    {
      "main.c": '«#include "rates.h"\n»int main() { return «rate() + »0; }\n',
      "rates.h": "«int rate(void);\n»",
      "rates.c": "«int rate(void) { return 1; }\n»",
      "CMakeLists.txt": "add_executable(shop main.c)\n",
    },
    "CMakeLists.txt:1",
  ],
  ["a package's files", published("reporters"), "package.json:3"],
  ["an image", { ...MAIL, Dockerfile: "FROM python\nCOPY kit/main.py kit/\n" }, "Dockerfile:2"],
  ["a list of packages", { ...MAIL, "setup.py": 'setup(packages=["kit"])\n' }, "setup.py:1"],
  ["a setting that is read in another file", setting('ENV.fetch("CDN_URL")'), ".env.sample:2"],
  ["an applied migration, at the enum", { ...STATUS, ...MIGRATION }, "status.py:5"],
  ["SQL in a string", { ...STATUS, "db.go": `package a\n\nconst schema = \`\n${CONSTRAINT}\`\n` }, "db.go:6"],
  [
    "a switch of two, whose message has the newcomer's name",
    {
      "a.ts": 'export type Pay = "card" | "cash"« | "wire"»;\n',
      "b.ts":
        'function f(p: Pay) {\n  switch (p) {\n    case "card": return "no wire yet";\n    case "cash": return "";\n  }\n}\n',
    },
    "b.ts:4",
  ],
  [
    "heirs in several folders",
    {
      "a/x.py": "class Csv(Out): pass\n",
      "b/x.py": "class Pdf(Out): pass\n",
      "c/x.py": "class Xml(Out): pass\n",
      "d/x.py": "class Tsv(Out): pass\n",
      "e/x.py": "«class Ods(Out): pass\n»",
      "all.py": "ALL = [Csv, Pdf, Xml, Tsv]\n",
    },
    "all.py:1",
  ],
  [
    "an index",
    {
      "t.ts": "export interface A {}\nexport interface B {}\nexport type C = 1;\n«export interface D {}\n»",
      "index.ts": 'export type { A, B, C } from "./t";\n',
    },
    "index.ts:1",
  ],
  [
    "an heir that overrides all",
    {
      "Api.java": "class Api {\n  void get() {}\n  void put() {}\n  void drop() {}\n«  void move() {}\n»}\n",
      "Local.java": "class Local extends Api {\n  void get() {}\n  void put() {}\n  void drop() {}\n}\n",
    },
    "Local.java:4",
  ],
  [
    "the source locale",
    { "locales/de.yml": "yes: a\nno: b\npay: c\n«undo: d\n»", "locales/en.yml": "yes: a\nno: b\npay: c\n" },
    "locales/en.yml:3",
  ],
])("a lead at its place: %s", async (_, files, place) => {
  expect((await leadsOf(files)).map(({ file, line }) => `${file.path}:${line}`)).toEqual([place]);
});

test.each([
  ["a service that registers itself", service('@Injectable({ providedIn: "root" })')],
  ["an input that is applied after the cache", quote("", "« * unit»")],
  [
    "a local of the cached block",
    { "a.rb": "def sum(day)\n  @cache[day] ||= begin\n«    all = day.sales\n»    add(day«, all»)\n  end\nend\n" },
  ],
  [
    "a setter that writes through a cache which its sibling reads",
    {
      "a.js":
        "module.exports = function (Jobs) {\n  Jobs.turn = function (id«, on») {\n    cache.set(id, save(id«, on»));\n  };\n  Jobs.isOn = function (id) {\n    return cache.get(id);\n  };\n};\n",
    },
  ],
  [
    "a function that does something else with each field",
    { ...PROPS, "use.ts": "function f(t: Toast) {\n  t.text.save(t.tone);\n  t.icon.destroy();\n}\n" },
  ],
  ["a folder below one that is published", published("lib/reporters")],
  ["a setting with a default, unlike the others", setting('ENV.fetch("CDN_URL", "")')],
  ["a subset", { ...STAGE, "Words.java": method(arms("BOOKED", "SIGNED")) }],
  ["a test", { ...STAGE, "WordsTest.java": method(arms("BOOKED", "SORTED", "SIGNED")) }],
  [
    "a function that deals with the newcomer first",
    {
      ...STAGE,
      "Words.java": method(`«if (stage == Stage.ON_VAN) return "";\n»${arms("BOOKED", "SORTED", "SIGNED")}`),
    },
  ],
  ["another enum's members", { ...STAGE, "Words.java": method("f(Step.BOOKED, Step.SORTED, Step.SIGNED);") }],
  [
    "uses in several manners",
    { ...STAGE, "Words.java": method("if (stage == BOOKED) f();\ng(SORTED);\nreturn h(SIGNED);") },
  ],
  [
    "the words of a translated sentence",
    {
      "lang/de.json": '{\n«  "The loan has been updated": "Geändert",\n»  "Yes": "Ja"\n}\n',
      "lang/en.json": '{\n  "The loan has been created": "The loan has been created"\n}\n',
    },
  ],
  [
    "a call that fills in the others, where the change assigns the newcomer elsewhere",
    {
      "Day.php":
        "<?php\nclass Day {\n  protected $fillable = [\n    'label',\n    'month',\n    'year',\n«    'etag',\n»  ];\n}\n",
      "make.php": "<?php\nfunction make() {\n  Day::create(['label' => 1, 'month' => 2, 'year' => 3]);\n}\n",
      "sync.php": "<?php\nfunction sync($day) {\n«  $day->etag = 1;\n»}\n",
    },
  ],
  ["a translation", { ...STATUS, "locales/de.json": '{\n  "booked": "a",\n  "sorted": "b",\n  "signed": "c"\n}\n' }],
  [
    "a constraint that a new migration widens",
    { ...STATUS, ...MIGRATION, "migrations/0002_more.sql": "«ALTER TYPE s ADD VALUE 'refused';\n»" },
  ],
  ["a field of another sort", { "Job.java": options("transient int madeAt") }],
  [
    "a function that sets the other fields",
    { ...PROPS, "use.ts": "function f(t: Toast) {\n  t.text = a;\n  t.tone = b;\n  t.icon = c;\n}\n" },
  ],
  ["a use that leaves out a field", { ...PROPS, "use.ts": 'const t: Toast = { text: "a", tone: "b", icon: "c" };\n' }],
  [
    "a copy that takes the rest",
    { ...PROPS, "use.ts": "const f = (t: Toast) => ({ ...t, a: t.text, b: t.tone, c: t.icon });\n" },
  ],
  [
    "an annotation",
    { "a.rs": "#[derive(Clone, Debug, Eq«, Hash»)]\nstruct A;\n#[derive(Clone, Debug, Eq)]\nstruct B;\n" },
  ],
  [
    "an item of a table",
    { "a.js": "const ALL = [\n  { name: 1, usage: 2, env: 3«, value: 4» },\n  { name: 5, usage: 6, env: 7 },\n];\n" },
  ],
  ["an import", { ...PROPS, "use.ts": 'import { text, tone, icon, Toast } from "./props";\n' }],
])("no lead: %s", async (_, files) => {
  expect(await leadsOf(files)).toEqual([]);
});
