import { NOT_PERMITTED, ok } from "./replies.ts";

export const identityRoutes = [
  {
    route: "GET /user",
    answer: ({ account }) => (account.type === "User" ? ok({ login: account.login }) : NOT_PERMITTED),
  },
  {
    route: "POST /graphql",
    fields: ["query"],
    answer({ account, json: { query } }) {
      if (query.replace(/\s/g, "") !== "{viewer{login}}") throw new Error(`unknown query ${query}`);
      return ok({ data: { viewer: { login: account.login } } });
    },
  },
];
