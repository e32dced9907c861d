// Each file in changes/ is a list of small changes, written as diffs. A line that ends in "<-- linked" must be shown
// for a link by name, one in "<-- decoy" must not, and those in "<-- KIND" are all the leads of the kinds for names.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { analyseDiff } from "../../src/analysis.ts";
import { isFinding, isSoft } from "../../src/checks/lead.ts";
import { openChange } from "../../src/workspace/open.ts";
import { plainRequest } from "../support/context.ts";
import { changesIn, repositoryOfChanges } from "../support/diffs.ts";

const FOLDER = process.env.DIFFHALO_TEST_CHANGES ?? "__tests__/names/changes";
const MARK = / +<-- ([\w-]+)$/gm;

function marksIn(files, wanted) {
  return Object.entries(files).flatMap(([path, text]) =>
    text.split("\n").flatMap((line, index) => {
      const mark = line.split("<-- ")[1];
      return mark && wanted(mark) ? [[mark, `${path}:${index + 1}`]] : [];
    }),
  );
}

describe.each(readdirSync(FOLDER))("%s", (name) => {
  const text = readFileSync(`${FOLDER}/${name}`, "utf8");
  const repo = repositoryOfChanges(changesIn(text.replace(MARK, "")));

  test.concurrent.each(changesIn(text).map(({ title, after }, index) => [title, after, index]))(
    "%s",
    async (_, after, index) => {
      const { relations, leads } = analyseDiff(await openChange(plainRequest(repo, `change-${index}^!`)));
      const placeOf = ({ file, line }) => `${file.path}:${line}`;
      const linked = relations.filter(({ family }) => family).map(({ to }) => placeOf(to));
      const marked = (mark) => marksIn(after, (other) => other === mark).map(([, place]) => place);

      expect(
        marked("linked").filter((place) => !linked.includes(place)),
        `linked: ${linked}`,
      ).toEqual([]);
      expect(marked("decoy").filter((place) => linked.includes(place))).toEqual([]);
      const led = leads.open
        .filter((lead) => !isSoft(lead) && !isFinding(lead) && !lead.doubt)
        .map((lead) => [lead.kind, placeOf(lead)]);
      expect(led.map(String).sort(), String(led)).toEqual(
        marksIn(after, (mark) => mark.includes("-"))
          .map(String)
          .sort(),
      );
    },
  );
});
