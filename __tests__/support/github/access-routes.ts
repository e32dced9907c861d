import { ok } from "./replies.ts";

const HOUR = 3_600_000;
// `permission` knows only the levels that are older than these two.
const BASE_LEVELS = { maintain: "write", triage: "read" };

export function accessRoutes({ permissions }) {
  return [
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
