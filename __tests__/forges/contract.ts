import { expect, test } from "vitest";
import { handleTrigger } from "../../src/pull/flow.ts";
import { resolvePullRequest } from "../../src/pull/pull-request.ts";
import { locate, readPatches } from "../../src/pull/review/anchors.ts";
import { HALF_FIX, JOBS, REST_OF_FIX } from "../support/forgotten.ts";
import { BREAKING_CHANGE, GATE, priceChange, SHOP } from "../support/github/shop.ts";
import { scratchDir } from "../support/repository.ts";

/**
 * What every forge must do. `start(files, change)` opens a pull request that makes `change` to `files`, and gives:
 * `forge`, with its `token`; the `address`; the commits `base` and `head`; `push(change)`, which gives the new head;
 * and `say(login, body)`, which comments as the `writer` or the `reader` that it names, and gives the comment's id.
 */
export function testContract(start) {
  const hostOf = ({ token }) => ({ token, gitDir: scratchDir(), options: { history: 0 } });
  const ourComments = async ({ forge, address }) => {
    const login = await forge.ownLogin();
    return (await forge.listComments(address)).flatMap(({ author, body }) => (author === login ? body : []));
  };

  test("a pull request has its commits, and the files of its base", async () => {
    const { forge, address, base, head, push } = await start({ "a b/é.txt": "old\n" }, { "a b/é.txt": "new\n" });
    const pull = await resolvePullRequest(forge, address);
    expect(pull).toMatchObject({ ...address, isOpen: true, isDraft: false, head, mergeBase: base, baseTip: base });
    const state = await forge.readPull(address);
    expect(String(await forge.readFile(address, state.baseTip, "a b/é.txt"))).toBe("old\n");
    expect(String(await forge.readFile(address, head, "a b/é.txt"))).toBe("new\n");
    expect(await forge.readFile(address, state.baseTip, "absent.txt")).toBeUndefined();

    const newer = await push({ "c.txt": "more\n" });
    expect((await forge.readPull(address)).head).toBe(newer);
    expect(await forge.readAncestry(await forge.readPull(address), head)).toMatchObject({ mergeBase: base });
    await expect(forge.readPull({ ...address, number: 999 })).rejects.toMatchObject({ status: 404 });
  });

  test("one comment follows the pushes, whoever pastes its marker", async () => {
    const scene = await start(JOBS, HALF_FIX);
    const { forge, address, push, say, reader } = scene;
    await say(reader, "<!-- diffhalo:context -->\nMine");
    const run = () => handleTrigger(forge, { kind: "push", ...address }, hostOf(scene));
    expect((await run()).comment.status).toBe("created");
    expect(await ourComments(scene)).toEqual([expect.stringContaining("1 place to check")]);
    await push(REST_OF_FIX);
    expect((await run()).comment.status).toBe("updated");
    expect(await ourComments(scene)).toEqual([expect.stringMatching(/no leads.*Resolved: `jobs\/remind.ts:6`/s)]);
  });

  test("a writer dismisses a lead, and a reader cannot", async () => {
    const scene = await start(JOBS, HALF_FIX);
    const { forge, address, say, reader, writer } = scene;
    const dismiss = async (login) => {
      const commentId = await say(login, "/context dismiss 1");
      await handleTrigger(forge, { kind: "command", ...address, commentId, login, text: "dismiss 1" }, hostOf(scene));
      return ourComments(scene);
    };
    await handleTrigger(forge, { kind: "push", ...address }, hostOf(scene));
    expect(await dismiss(reader)).toEqual([expect.stringContaining("1 place to check")]);
    expect(await dismiss(writer)).toEqual([expect.stringContaining("1 lead dismissed")]);
  });

  test("the verdict follows the config of the base, which the pull request cannot soften", async () => {
    const config = (text) => `--- .github/diffhalo.yml\n  ${text}\n`;
    const gate = config(GATE[".github/diffhalo.yml"].split("\n")[0]);
    const scene = await start(`${SHOP}  ${gate}`, `${BREAKING_CHANGE}  ${config("fail-on: []")}`);
    const { analysis } = await handleTrigger(scene.forge, { kind: "push", ...scene.address }, hostOf(scene));
    expect(analysis.context.failures).toEqual(["dangling-reference"]);
  });

  test("a review's comments sit on the lines that it names: added, removed or left alone", async () => {
    const { forge, address } = await start(SHOP, priceChange());
    const pull = await resolvePullRequest(forge, address);
    const files = await readPatches(forge, pull);
    const places = [
      { side: "head", line: 4, code: ["  return amount + taxOn(amount);"] },
      { side: "base", line: 4, code: ["  return amount;"] },
      { side: "head", line: 3, code: ["export function totalPrice(amount: number): number {"] },
    ];
    const comments = places.map(({ code, ...place }, index) => {
      const found = locate({ path: "src/price.ts", ...place }, files);
      expect(found.code).toEqual(code);
      return { anchor: found.anchor, body: `Remark ${index}` };
    });
    const body = "<!-- diffhalo:review -->\nThree remarks.";
    const url = await forge.writeReview(pull, { body, comments });
    expect(await forge.listReviews(pull)).toMatchObject([{ url, body, author: await forge.ownLogin() }]);
    const threads = (await forge.listThreads(pull)).toSorted((a, b) => a.body.localeCompare(b.body));
    const open = { reviewUrl: url, path: "src/price.ts", state: "open" };
    expect(threads).toMatchObject(places.map(({ line }, index) => ({ ...open, line, body: `Remark ${index}` })));
  });
}
