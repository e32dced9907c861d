// Each file in owners/ is a list of small changes, written as diffs. The marked lines are all the leads, of any kind.
// "<-- lead TEXT" gives the line as it should be, and "<-- patch TEXT" says that the lead's patch makes it so. The same
// change with those lines mended must raise nothing.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { checkChange } from "../../src/leads/checked-change.ts";
import { openChange } from "../../src/workspace/open.ts";
import { applySplices } from "../../src/workspace/splice.ts";
import { plainRequest } from "../support/context.ts";
import { changesIn, repositoryOfChanges } from "../support/diffs.ts";

const FOLDER = "__tests__/names/owners";
const MARKED = /^ ([ \t]*)(.*?) <-- (patch|lead) (.*)$/gm;

describe.each(readdirSync(FOLDER))("%s", (name) => {
  const text = readFileSync(`${FOLDER}/${name}`, "utf8");
  const marked = changesIn(text);
  const repo = repositoryOfChanges([
    ...changesIn(text.replace(MARKED, " $1$2")),
    ...changesIn(text.replace(MARKED, "-$1$2\n+$1$4").replaceAll("\\n", "\n+")),
  ]);
  const leadsOf = async (index) =>
    checkChange(await openChange(plainRequest(repo, `change-${index}^!`))).leads.open.map(
      ({ file, line, patch, message }) => ({
        said: `${file.path}:${line}${patch ? ` ${applySplices(file.lines, patch)[line - 1].trim()}` : ""}`,
        message,
      }),
    );

  test.concurrent.each(marked.map(({ title, after }, index) => [title, after, index]))(
    "%s",
    async (_, after, index) => {
      const wanted = Object.entries(after).flatMap(([path, own]) =>
        own.split("\n").flatMap((line, at) => {
          const [, mark, mended] = / <-- (patch|lead) (.*)/.exec(line) ?? [];
          return mark ? `${path}:${at + 1}${mark === "patch" ? ` ${mended}` : ""}` : [];
        }),
      );
      const leads = await leadsOf(index);
      expect(leads.map(({ said }) => said).sort(), JSON.stringify(leads)).toEqual(wanted.sort());
      if (wanted.length > 0) expect(await leadsOf(marked.length + index)).toEqual([]);
    },
  );
});
