import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { withoutQuickActions } from "../../src/forges/gitlab/notes.ts";
import { suggestionLabel } from "../../src/forges/gitlab/reviews.ts";
import { resolvePullRequest } from "../../src/pull/pull-request.ts";
import { renderBrief } from "../../src/pull/report/brief.ts";
import { focusNote, noSuchLead, usageFor } from "../../src/pull/report/replies.ts";
import { COMMENT_LIMIT, renderReport } from "../../src/pull/report/report.ts";
import { composeReview } from "../../src/pull/review/compose.ts";
import { postReview } from "../../src/pull/review/post.ts";
import { suggestionBlock } from "../../src/pull/review/suggestion.ts";
import { readStickyComment, writeStickyComment } from "../../src/pull/sticky-comment.ts";
import { contextOf } from "../support/context.ts";
import { HALF_FIX, JOBS } from "../support/forgotten.ts";
import { remark } from "../support/github/model.ts";
import { refusal } from "../support/github/replies.ts";
import { priceChange, SHOP } from "../support/github/shop.ts";
import { PATH, startGitLab, TOKEN } from "../support/gitlab/fake-gitlab.ts";
import { quickActionsIn } from "../support/gitlab/schemas.ts";
import { holds } from "../support/properties.ts";
import { testContract } from "./contract.ts";

testContract(async (files, change) => {
  const gitlab = await startGitLab(files, change);
  return {
    ...gitlab,
    token: TOKEN,
    say: (login, body) => gitlab.addNote(login, body).id,
    writer: "wren",
    reader: "mona",
  };
});

const PROGRESS = { fixed: [] };
const reviewOf = (...comments) => ({
  ...{ status: "done", model: "tiny", comments, dropped: 0 },
  usage: { requests: 1, inputTokens: 9, outputTokens: 9 },
});
const REVIEW = reviewOf(
  remark("src/price.ts", 3, { endLine: 4, suggestion: "export function totalPrice(net: number) {\n  return net;" }),
  remark("src/price.ts", 5, { endLine: undefined }),
);
const loseReply = (proceed) => void proceed();

async function openShop() {
  const gitlab = await startGitLab(SHOP, priceChange());
  const pull = await resolvePullRequest(gitlab.forge, gitlab.address);
  const post = (review) => postReview(gitlab.forge, pull, review, 0, { posted: [], earlier: [], progress: PROGRESS });
  const comment = (text) => writeStickyComment(gitlab.forge, pull, () => text, { create: true });
  return { ...gitlab, pull, post, comment, bodies: () => gitlab.notes.map(({ body }) => body) };
}

test("the note is written once through a rate limit and a lost reply, and found on a later page", async () => {
  const { forge, pull, comment, addNote, interceptOnce, bodies } = await openShop();
  for (let count = 0; count < 120; count++) addNote("mona", "Bump", { system: count % 2 === 0 });
  // Without the header, the wait would be a minute.
  interceptOnce(/^POST/, () => ({ ...refusal(429, "Retry later"), headers: { "retry-after": "0" } }));
  interceptOnce(/^POST/, loseReply);
  expect(await comment("First")).toMatchObject({ url: expect.stringMatching(`/${PATH}/-/merge_requests/7#note_121$`) });
  await comment("Edited\n\r/close");
  expect(bodies().slice(120)).toEqual([await readStickyComment(forge, pull)]);
  expect(bodies()[120]).toMatch(/Edited\n \/close$/);
});

test.each([
  ["the first thread", [loseReply]],
  ["the second thread", [(proceed) => proceed(), loseReply]],
  ["the summary", [(proceed) => proceed(), (proceed) => proceed(), loseReply]],
])("a review is posted once when the reply to %s is lost", async (_, answers) => {
  const { forge, pull, post, interceptOnce, bodies } = await openShop();
  for (const answer of answers) interceptOnce(/^POST/, answer);
  const { url } = await post(REVIEW);
  expect(bodies()).toEqual([
    expect.stringContaining("```suggestion:-1+0\nexport function totalPrice(net"),
    expect.stringContaining("Wrong at 5"),
    expect.stringContaining(`(${pull.cloneUrl.replace(".git", "")}/-/commit/${pull.head}): 2 findings.`),
  ]);
  expect(await forge.listThreads(pull)).toMatchObject([4, 5].map((line) => ({ line, reviewUrl: url })));
});

test("a job that is run again takes over the threads that a failed one left, whatever the model now says", async () => {
  const { post, interceptOnce, bodies } = await openShop();
  interceptOnce(/^POST .*notes$/, () => refusal(403, "403 Forbidden"));
  await expect(post(REVIEW)).rejects.toThrow("HTTP 403");
  await post(reviewOf(...REVIEW.comments.map((comment) => ({ ...comment, title: "In other words" }))));
  expect(bodies()).toEqual(["other words", "other words", "2 findings"].map((words) => expect.stringContaining(words)));
});

test("a thread whose line GitLab refuses links to it, and a fixed one is resolved or else answered", async () => {
  const { forge, pull, post, interceptOnce, bodies, members, url } = await openShop();
  interceptOnce(/^POST .*discussions$/, () => refusal(400, "400 Bad request"));
  await post(REVIEW);
  expect(bodies()).toHaveLength(3);
  expect(bodies()[0]).toContain(`(${url}/${PATH}/-/blob/${pull.head}/src/price.ts#L3-L4)`);
  const [{ id }] = await forge.listThreads(pull);
  await forge.closeThread(pull, id, "Fixed.");
  expect(await forge.listThreads(pull)).toMatchObject([{ line: 5, state: "resolved" }]);
  members.bot = 20;
  await forge.closeThread(pull, id, "Fixed.");
  expect(bodies().slice(3)).toEqual(["Fixed."]);
});

test("a branch that is gone does not pass for one with no config", async () => {
  const { forge, address } = await startGitLab(SHOP, priceChange());
  await expect(forge.readFile(address, "refs/heads/gone", "a.yml")).rejects.toMatchObject({ status: 404 });
});

test("no text of ours runs a quick action, and a suggestion is sent as it is", async () => {
  const { result } = await contextOf(JOBS, HALF_FIX);
  const commits = { repositoryUrl: "https://gitlab.test/a/b/-", head: "aaaaaaa1", mergeBase: "bbbbbbb2" };
  const breaks = ["\n", "\n\n", "\r", "\r\n", "\u0085", "\u2028", "\u2029", "\v", "\f"];
  const pieces = [
    "/close",
    "\n/merge\n",
    "/cl\rose",
    "/",
    "```",
    "````",
    "~~~",
    "`",
    ">>>",
    "</details>",
    "-->",
    " ",
    "a",
  ];
  const text = fc.string({ unit: fc.constantFrom(...breaks, ...pieces), minLength: 1 });
  const parser = new MarkdownIt({ html: true });
  const outsideFences = (note) => {
    const fences = parser.parse(note, {}).filter(({ type }) => type === "fence");
    return note.split("\n").filter((_, at) => !fences.some(({ map: [first, end] }) => first <= at && at < end));
  };
  holds(
    fc.property(text, text, text, (path, words, code) => {
      const hostile = {
        ...result,
        leads: result.leads.map((lead) => ({ ...lead, path, message: words, code, edit: code, patch: undefined })),
        symbols: result.symbols.map((symbol) => ({ ...symbol, path, name: words })),
        fragments: result.fragments.map((fragment) => ({ ...fragment, path, reason: words, text: code })),
        warnings: [words],
        focus: { asked: [path, words], unmatched: [words] },
      };
      const comment = remark(path, 1, { title: words, body: code, evidence: words, suggestion: code });
      const anchor = { path, oldPath: path, side: "head", first: 1, last: 1 };
      const inline = {
        comment,
        fingerprints: [],
        place: { anchor, code: ["b"] },
        suggestionLabel: suggestionLabel(anchor),
      };
      const review = { ...reviewOf(comment, comment), status: "partial", error: words, model: words };
      const draft = composeReview(review, [inline, { comment, fingerprints: [] }], commits, 0, PROGRESS);
      const notes = [
        renderBrief(hostile, commits, { resolved: [{ path, line: 1 }] }),
        focusNote(hostile, words) + renderReport(hostile, commits, COMMENT_LIMIT, {}),
        usageFor({ is: "mistake", cause: words }),
        noSuchLead([words]),
        ...[draft, ...draft.comments].map(({ body }) => body),
      ];
      for (const note of notes.map(withoutQuickActions)) {
        expect(outsideFences(note).filter((line) => line.startsWith("/"))).toEqual([]);
        expect(quickActionsIn(note)).toEqual([]);
      }
      // An edit may send back whatever someone put into our note.
      expect(quickActionsIn(withoutQuickActions(code))).toEqual([]);
      const suggestion = suggestionBlock(code, "b", "suggestion:-0+0") ?? "";
      expect(withoutQuickActions(suggestion)).toBe(suggestion);
    }),
  );
});
