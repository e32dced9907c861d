// A feature that a line lacks counts as 0, so only this test tells when the code and a fitted model part ways.
import { expect, test } from "vitest";
import { analyseDiff, analyseTask } from "../../src/analysis.ts";
import { describedForFaults, MODEL_NAMES, textOfModel } from "../../src/rank/line-model.ts";
import linear from "../../src/rank/models.json" with { type: "json" };
import { openChange } from "../../src/workspace/open.ts";
import { requestFor } from "../support/context.ts";
import { HALF_FIX, JOBS } from "../support/forgotten.ts";
import { versionsOf } from "../support/marked-edits.ts";

/** With the half-done fix, these edits raise every kind of hint. */
const FILES = {
  "cart.py": `import tax
STATES = ["state_booked", "state_sorted", "state_signed"«¦, "state_refused"»]
QUEUE = "«report_queue¦job_queue»"
def total(items«¦, coupon»):
    price = sum(items)
    return «price¦tax.gross(price, rounded=True) + tax.Rate().levy_of(price)»`,
  "tax.py": "def gross(price):\n    return price * 2\ndef net(price):\n    return price\nclass Rate:\n    low = 1",
  "pay.py": `from cart import total
LABELS = {"state_booked": 1, "state_sorted": 2, "state_signed": 3}
def pay(items):
    send("report_queue", total(items))`,
  "test_tax.py": "from tax import gross\ndef test_gross():\n    assert gross(«1¦2»)",
};

/** The code computes these, and no tree asks for them. After a refit, or for a new feature, bring this list up to date. */
const UNREAD = [
  "caller.isOverride",
  ...["dropped", "file", "lost", "written"].map((touch) => `fragment.${touch}Name`),
  "leftover.isRespelt",
  ...["dropped", "file", "locals", "names", "writes"].map((name) => `shared.${name}`),
  "twin.isReshuffled",
];

const side = (at, paths = Object.keys(FILES)) =>
  Object.fromEntries(paths.map((path) => [path, versionsOf(FILES[path])[at]]));
const open = (after) => openChange(requestFor({ ...JOBS, ...side(0) }, after));

test("the trees read the features that the code computes, and no others", async () => {
  const changes = [{ ...HALF_FIX, ...side(1) }, side(1, ["test_tax.py"])];
  const suspects = (await Promise.all(changes.map(open))).flatMap((opened) => analyseDiff(opened).suspects);
  const namesIn = (lines) =>
    new Set(
      lines
        .flatMap(Object.entries)
        .flatMap(([group, numbers]) => Object.keys(numbers).map((name) => `${group}.${name}`)),
    );
  const ofChange = namesIn(suspects.map(({ described }) => described));
  const ofFault = namesIn(describedForFaults(suspects, Array(suspects.length).fill(0.1)));

  const read = MODEL_NAMES.flatMap((model) => {
    const { features } = JSON.parse(textOfModel(model));
    const computed = model === "faults" ? ofFault : ofChange;
    expect
      .soft(
        features.filter((name) => !computed.has(name)),
        `unknown to the code, in ${model}.json`,
      )
      .toEqual([]);
    return features;
  });
  expect([...ofFault].filter((name) => !read.includes(name)).sort()).toEqual(UNREAD);
});

test("the linear models weigh the features that the code computes, and no others", async () => {
  const { candidates, query } = analyseTask(await open(HALF_FIX), "notify a customer").ranking;
  const features = Object.keys(candidates[0].features);
  const products = features.flatMap((name) => Object.keys(query).map((factor) => `${name}*${factor}`));
  const weighed = Object.values(linear).flatMap(Object.keys);
  expect(
    weighed.filter((name) => !features.includes(name) && !(products.includes(name) && name in linear.task)),
  ).toEqual([]);
  expect(features.filter((name) => !weighed.includes(name))).toEqual([]);
});
