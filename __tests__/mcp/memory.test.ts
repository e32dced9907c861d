import fc from "fast-check";
import { expect, test } from "vitest";
import { diffContext, symbolContext, taskContext } from "../../src/engine.ts";

import { Bm25 } from "../../src/search/bm25.ts";
import { NameIndex } from "../../src/search/name-index.ts";
import { NameStore } from "../../src/search/name-store.ts";
import { MemoryCache } from "../../src/workspace/memory-cache.ts";
import { createRepository } from "../support/repository.ts";

const price = (body) => `class Price:\n    def total(self, items):\n        return ${body}\n`;
const user = (name) => `def ${name}(price):\n    return price.total([])\n`;

test("warm results equal cold ones over a sequence of edits", async () => {
  const { dir: repo, write, commit } = createRepository({ "price.py": price("0"), "cart.py": user("checkout") });
  const task = (request) => taskContext({ ...request, task: "the total at checkout is wrong" });
  const symbol = (request) => symbolContext({ ...request, symbol: "Price.total" });
  // The second is so small that it forgets all the time.
  const memories = [new MemoryCache(), new MemoryCache(250)];
  const steps = [
    [() => write({ "price.py": price("sum(items)") }), diffContext],
    [() => write({ "a.py": user("bill"), "copy.py": user("bill") }), symbol],
    [() => commit({ "cart.py": null, "basket.py": user("checkout") }, "Fix the total"), task],
    [() => write({ "price.py": price("0"), "a.py": null }), diffContext],
  ];
  for (const [edit, ask] of steps) {
    edit();
    const [cold, ...warm] = await Promise.all([undefined, ...memories].map((memory) => ask({ repo, memory })));
    expect(warm).toEqual([cold, cold]);
  }
}, 30_000);

/** Two names that the scan cannot tell apart. */
function collidingNames() {
  const seen = new Map();
  for (let number = 0; ; number++) {
    const name = (Math.imul(number, 2654435761) >>> 0).toString(36).replace(/\d/g, (digit) => "abcdefghij"[digit]);
    const hash = Buffer.from(name).reduce((sum, byte) => Math.imul(sum ^ byte, 0x9e3779b1), 0);
    if ((seen.get(hash) ?? name) !== name) return [seen.get(hash), name];
    seen.set(hash, name);
  }
}

test("an index answers the same whatever its store has seen, even for names with one hash", () => {
  const names = [...collidingNames(), "totalPrice", "total", "price_list", "cart"];
  const tree = fc.array(fc.array(fc.constantFrom(...names), { maxLength: 3 }), { maxLength: 6 });
  const answers = (index) =>
    names.map((name) => {
      const bm25 = new Bm25(index, [{ text: name, weight: 1 }]);
      return [[...index.mentions(name)], index.countFiles(name), [...bm25.fileScores], bm25.match(names)];
    });
  fc.assert(
    fc.property(fc.array(tree, { maxLength: 5 }), (trees) => {
      const store = new NameStore();
      for (const texts of trees) {
        const files = texts.map((words, at) => ({ path: `${at}`, oid: `${words}`, bytes: Buffer.from(`${words}`) }));
        expect(answers(NameIndex.of(files, store))).toEqual(answers(NameIndex.of(files)));
      }
    }),
    { seed: 1 },
  );
});
