import { expect, test, vi } from "vitest";
import { languageOf } from "../../src/languages/registry.ts";
import { loadReader } from "../../src/syntax/parser.ts";

test("5,000 files parsed three times leave the parser's memory level", async () => {
  const read = (await loadReader()).facts;
  const { grammar } = languageOf("a.js");
  // Literals make a large tree for little work, so trees that were kept would soon fill the heap.
  const source = (i) => `function f${i}() {}\n[${"0,".repeat(20)}];\n`;
  const parseAll = () => Array.from({ length: 5000 }, (_, i) => read(source(i), grammar).definitions[0].name).at(-1);
  expect(parseAll()).toBe("f4999");
  // Trees live in WebAssembly's heap, which no collector frees and which only grows by this call.
  const grow = vi.spyOn(WebAssembly.Memory.prototype, "grow");
  expect([parseAll(), parseAll()]).toEqual(["f4999", "f4999"]);
  expect(grow).not.toHaveBeenCalled();
  grow.mockRestore();
});
