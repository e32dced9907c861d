import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { callCli } from "../cli/call-cli.ts";
import { answerOf, FINDING, modelServer, refuse, SAYS } from "../review/model-server.ts";
import { createRepository, scratchDir } from "../support/repository.ts";

const price = (parameters) => `def price_of(${parameters}):\n    return 1\n`;
const cart = (call, top = "") => `${top}from price import price_of\n\ndef total(order):\n    return ${call}\n`;
const tax = (rate, top = "") => `${top}def tax(net):\n    return net * ${rate}\n`;
const NOTES = "# A note.\n".repeat(8);

async function evalReview(url, ...flags) {
  const env = { DIFFHALO_MODEL: "m", DIFFHALO_MODEL_URL: url };
  const { status, stdout, stderr } = await callCli(["eval", "--review", ...flags], { env });
  expect(status, stderr).toBe(0);
  return stdout;
}

test("a model is measured three ways on regressions from history or a file, and no answer is paid for twice", async () => {
  const shop = createRepository({ "price.py": price("order"), "cart.py": cart("price_of(order)"), "tax.py": tax(19) });
  const named = shop.commit({ "price.py": price("order, currency") }, "Take a currency");
  shop.commit({ "tax.py": tax(91) }, "Raise the rate");
  // Both faults move down before they are fixed.
  const ordinary = shop.commit({ "tax.py": tax(91, NOTES), "cart.py": cart("price_of(order)", NOTES) }, "Add notes");
  shop.commit({ "tax.py": tax(21, NOTES) }, "Fix the rate");
  shop.commit({ "cart.py": cart("price_of(order, EURO)", NOTES) }, `Pass it on\n\nFixes: ${named.slice(0, 12)}`);

  let isDown = true;
  const { url, requests } = await modelServer((body) => {
    const sent = JSON.stringify(body.messages);
    const finds = (path, line) => SAYS.openai(answerOf({ ...FINDING, path, line }));
    if (sent.includes("A note")) return body.tools && isDown ? refuse(401, "Expired") : finds("tax.py", 1);
    return sent.includes("+def price_of(order, currency)") ? finds("cart.py", 4) : finds("tax.py", 2);
  });
  const flags = ["--repo", shop.dir, "--journal", join(scratchDir(), "rows.jsonl")];
  const report = await evalReview(url, ...flags);
  expect(report).toContain("| diff only | 1 of 2 | 1 of 2 | 1 on 1 | 0 of 3 | 5 | 0 | 500 | 100 |");
  expect(report).toContain("| pack | 2 of 2 | 2 of 2 | 1 on 1 | 0 of 3 |");
  expect(report).toContain("| pack with tools | 2 of 2 | 2 of 2 | 0 on 1 | 1 of 3 |");
  expect(report).toMatch(/1 incomplete review: .*Expired/);
  expect(JSON.stringify(requests)).not.toMatch(/EURO|\* 21/);

  isDown = false;
  requests.length = 0;
  expect(await evalReview(url, ...flags)).toContain("| pack with tools | 2 of 2 | 2 of 2 | 1 on 1 | 0 of 3 |");
  expect(requests.filter(({ body }) => !JSON.stringify(body).includes("A note"))).toEqual([]);

  const file = join(scratchDir(), "cases.jsonl");
  const needs = [{ kind: "repair", want: 1, sites: [["tax.py", 10, 9, 10]] }];
  const elsewhere = { id: "a", task: "regression", base: shop.git("rev-parse", `${ordinary}^`), head: ordinary, needs };
  writeFileSync(file, JSON.stringify(elsewhere));
  expect(await evalReview(url, ...flags, "--cases", file)).toContain("| pack | 0 of 1 | 1 of 1 |");
});
