import fc from "fast-check";
import { expect, test } from "vitest";
import { inertQuote } from "../../src/pull/report/inert-prose.ts";
import { readMarkdown } from "../support/github/markdown.ts";

test("a model's prose and code stay readable", () => {
  const text = "It doesn't await `load(a, b)`, so save() fails (always).\n\n```suggestion\nawait load();\n```";
  expect(inertQuote(text)).toBe(
    "> It doesn't await `load(a, b)`, so `save()` fails (always).\n> \n> ```\n> await load();\n> ```",
  );
});

test("a model's text mentions, links, loads and commands nothing", () => {
  const pieces = [
    "@mona",
    "#12",
    "GH-12",
    "![a](http://a.test/b)",
    "www.a.test",
    "<img src=a>",
    "<!--",
    "&#64;",
    "/context",
  ];
  const glue = ["`", "``", "```", "~~~", "\\", "\n", "\r", "\n\n", " ", "\t", "(", ")", "!", '"', "1.", "word"];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces, ...glue), { maxLength: 20, size: "max" }), (parts) => {
      const quoted = inertQuote(parts.join(""));
      const { prose, html, links } = readMarkdown(quoted);
      expect({ html, links }).toEqual({ html: [], links: [] });
      expect(prose).not.toMatch(/[@#/<[]|GH-\d/);
      expect(quoted).not.toMatch(/^(?!> )/m);
    }),
    { numRuns: 500 },
  );
});
