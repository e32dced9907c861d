import { expect, test } from "vitest";
import { createClient, secondsToWait } from "../../src/forges/client.ts";
import { ownLogin } from "../../src/forges/github/identity.ts";
import { listen } from "../support/github/server.ts";

const failure = (status, headers = {}, message = "") => ({ status, message, response: { headers } });
const spent = (reset) => ({ "x-ratelimit-remaining": "0", "x-ratelimit-reset": `${reset}` });

test.each([
  [failure(429, { "retry-after": "7", ...spent(1050) }), 0, 7],
  [failure(403, spent(1030)), 0, 31],
  [failure(403, spent(4000)), 0, undefined],
  [failure(403, {}, "You have exceeded a secondary rate limit"), 0, 60],
  [failure(429), 1, 120],
  [failure(403, {}, "Resource not accessible"), 0, undefined],
  [failure(502), 2, 2],
  [failure(502), 3, undefined],
  [failure(404), 0, undefined],
])("%j after %d retries waits %s seconds", (error, retries, seconds) => {
  expect(secondsToWait(error, retries, true, 1_000_000)).toBe(seconds);
});

async function serve(...statuses) {
  const seen = [];
  const baseUrl = await listen(async ({ method }) => {
    seen.push(method);
    return { status: statuses.shift() ?? 200, headers: { "retry-after": "0" }, body: { login: "bot" } };
  });
  return { github: createClient({ token: "t", baseUrl }), seen };
}

test("a read outlasts a rate limit and an outage, but not for ever", async () => {
  const { github } = await serve(429, 503, 200, 500, 500, 500, 500);
  expect((await github.rest.users.getAuthenticated()).data.login).toBe("bot");
  await expect(github.rest.users.getAuthenticated()).rejects.toMatchObject({ status: 500 });
});

test("a POST is repeated after a rate limit, and never after a server error", async () => {
  const { github, seen } = await serve(429, 502);
  const comment = { owner: "a", repo: "b", issue_number: 1, body: "text" };
  await expect(github.rest.issues.createComment(comment)).rejects.toMatchObject({ status: 502 });
  expect(seen).toEqual(["POST", "POST"]);
});

test("a server error repeats a GraphQL query, and never a mutation", async () => {
  const { github, seen } = await serve(502, 200, 502);
  await github.graphql("{ viewer { login } }");
  await expect(github.graphql("mutation { reply }")).rejects.toMatchObject({ status: 502 });
  expect(seen).toHaveLength(3);
});

test("GraphQL's rate limit is waited out, and never taken for a refusal to say whose token this is", async () => {
  let limited = 0;
  const baseUrl = await listen(async ({ method }) => {
    if (method === "GET") return { status: 403, body: { message: "Resource not accessible by integration" } };
    const errors = [{ type: "RATE_LIMITED", message: "API rate limit exceeded" }];
    const body = limited-- > 0 ? { errors } : { data: { viewer: { login: "halo" } } };
    return { status: 200, headers: { "retry-after": "0" }, body };
  });
  limited = 1;
  expect(await ownLogin(createClient({ token: "t", baseUrl }))).toBe("halo[bot]");
  limited = 9;
  await expect(ownLogin(createClient({ token: "t", baseUrl }))).rejects.toMatchObject({ status: 429 });
});

test("neither a Link header nor a redirect takes the token to another server", async () => {
  const seen = [];
  const other = await listen(async ({ headers }) => {
    seen.push(headers.authorization);
    return { status: 200, body: [3] };
  });
  const baseUrl = await listen(async ({ url }) => {
    const page = Number(url.searchParams.get("page") ?? 1);
    if (page === 3) return { status: 307, headers: { location: other } };
    return { status: 200, headers: { link: `<${other}/list?page=${page + 1}>; rel="next"` }, body: [page] };
  });
  expect(await createClient({ token: "t", baseUrl }).paginate("GET /list")).toEqual([1, 2, 3]);
  expect(seen).toEqual([undefined]);
});
