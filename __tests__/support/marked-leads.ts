// A line that ends in "<-" has a lead. The lines that start with "=>" are what its patch makes of it, if it has one.
import { expect, test } from "vitest";
import { diffCheck } from "../../src/engine.ts";
import { applySplices } from "../../src/workspace/splice.ts";
import { plainRequest } from "./context.ts";
import { changesIn, repositoryOfChanges } from "./diffs.ts";

/** It gives a way to get the leads of the case whose title starts so. */
export function testMarkedLeads(cases) {
  const marked = changesIn(cases);
  const mapFiles = (files, change) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));
  const plain = (files) => mapFiles(files, (text) => text.replace(/^=>.*\n/gm, "").replace(/ <-$/gm, ""));
  const dir = repositoryOfChanges(marked.map(({ before, after }) => ({ before: plain(before), after: plain(after) })));

  const leadsAt = async (index) => (await diffCheck(plainRequest(dir, `change-${index}^!`))).checked.leads.open;

  test.each(marked.map((change, index) => ({ ...change, index })))("$title", async ({ after, index }) => {
    const open = await leadsAt(index);
    const places = Object.entries(after).flatMap(([path, text]) =>
      text
        .replace(/^=>.*\n/gm, "")
        .split("\n")
        .flatMap((line, at) => (line.endsWith(" <-") ? `${path}:${at + 1}` : [])),
    );
    expect(open.map(({ file, line }) => `${file.path}:${line}`).sort()).toEqual(places.sort());

    const patched = Object.entries(plain(after)).map(([path, text]) => {
      const splices = open.flatMap(({ patch = [] }) => patch).filter(({ file }) => file.path === path);
      return [path, applySplices(text.split("\n"), splices).join("\n")];
    });
    const expected = mapFiles(after, (text) => text.replace(/^.* <-\n(?==>)|^=>| <-$/gm, ""));
    expect(Object.fromEntries(patched)).toEqual(expected);
  });
  return (start) => leadsAt(marked.findIndex(({ title }) => title.startsWith(start)));
}
