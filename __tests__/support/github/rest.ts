import { apiAccount, appAccount } from "./accounts.ts";
import { contractOf } from "./openapi.ts";
import { refusal } from "./replies.ts";

/** Answers one API request. Throws for one that is a mistake of ours, even where GitHub would overlook it. */
export function serveRest(routes, { method, url, headers, body }) {
  const account = url.pathname.startsWith("/app/")
    ? appAccount(headers.authorization)
    : apiAccount(headers.authorization);
  if (!account) return refusal(401, "Bad credentials");
  if (url.pathname.startsWith("/repos/") && headers["x-github-api-version"] !== "2022-11-28") {
    throw new Error("no API version");
  }
  for (const { route, query = [], fields = [], answer } of routes) {
    const match = new RegExp(`^${route.replace(/:\w+/g, "([^/]+)")}$`).exec(`${method} ${url.pathname}`);
    if (!match) continue;
    const json = body.length > 0 ? JSON.parse(body) : {};
    const unknown = [
      ...[...url.searchParams.keys()].filter((name) => !query.includes(name)),
      ...Object.keys(json).filter((name) => !fields.includes(name)),
    ];
    if (unknown.length > 0) throw new Error(`unknown field ${unknown.join(", ")}`);
    const request = { params: match.slice(1).map(decodeURIComponent), url, account, json };
    if (url.pathname === "/graphql") return answer(request);
    const { checkRequest, completeReply } = contractOf(route);
    checkRequest(request);
    return completeReply(answer(request));
  }
  throw new Error("unknown route");
}
