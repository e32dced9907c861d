import { ok, page } from "./replies.ts";

const HOUR = 3_600_000;
// `permission` knows only the levels that are older than these two.
const BASE_LEVELS = { maintain: "write", triage: "read" };

export function accessRoutes({ permissions, installations, pulls }) {
  return [
    {
      route: "GET /app/installations",
      query: ["per_page", "page"],
      answer: ({ url }) => page(installations, url),
    },
    {
      route: "GET /installation/repositories",
      query: ["per_page", "page"],
      answer() {
        const open_issues_count = [...pulls.values()].filter(({ state }) => state === "open").length;
        const repositories = [{ id: 500, name: "shop", owner: { login: "acme" }, open_issues_count }];
        return ok({ total_count: 1, repositories });
      },
    },
    {
      route: "GET /repos/acme/shop/collaborators/:user/permission",
      answer({ params: [login] }) {
        const level = permissions.get(login) ?? "read";
        return ok({ permission: BASE_LEVELS[level] ?? level, role_name: level, user: { login } });
      },
    },
    {
      route: "POST /app/installations/:id/access_tokens",
      fields: ["repositories", "repository_ids", "permissions"],
      answer: ({ account: { token }, json: { permissions } }) => ({
        status: 201,
        body: { token, expires_at: new Date(Date.now() + HOUR).toISOString(), permissions },
      }),
    },
  ];
}
