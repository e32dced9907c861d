// A title starts with the leads that its change gets. In a file, ">>>" is followed by the line as the patches leave it.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { diffCheck } from "../../src/engine.ts";
import { plainRequest } from "./context.ts";
import { changesIn, repositoryOfChanges } from "./diffs.ts";
import { applyPatches } from "./patches.ts";

export function testTitledLeads(name) {
  const text = readFileSync(`__tests__/checks/changes/${name}.txt`, "utf8");
  const changes = changesIn(text.replace(/ >>> .*/g, ""));
  const mended = changesIn(text.replace(/^ .* >>> /gm, " "));
  const repo = repositoryOfChanges(changes);

  test.concurrent.each(changes.map(({ title }, index) => [title, index]))("%s", async (title, index) => {
    const { leads } = (await diffCheck(plainRequest(repo, `change-${index}^!`))).report.result;
    const said = leads.map(({ kind, path, line, patch }) => `${kind} ${path}:${line}${patch ? " patched" : ""}`);
    expect(said.join(", ") || "none").toBe(title.split(": ")[0]);
    const patches = leads.flatMap(({ patch }) => patch ?? []);
    if (patches.length > 0) expect(applyPatches(changes[index].after, patches)).toEqual(mended[index].after);
  });
}
