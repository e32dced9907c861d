import { commitOf, commitTo } from "./objects.ts";
import { NOT_FOUND, ok, page } from "./replies.ts";

const headRef = (number) => `refs/pull/${number}/head`;

/** Opens a pull request that makes `change` to `main`. Tests may alter the `pull` that it gives. */
export function openPull({ origin, pulls }, number, change) {
  const pull = {
    title: "Add tax",
    body: null,
    state: "open",
    draft: false,
    labels: [],
    base: "main",
    baseSha: commitOf(origin, "main"),
    // A fork is served as a deleted one, with no repository.
    isFork: false,
    user: { login: "wren", type: "User" },
    // No such branch exists, so that nothing can come to depend on it.
    headLabel: "fork:main",
    updated: 0,
    dates: { created_at: new Date().toISOString(), updated_at: new Date().toISOString() },
  };
  pulls.set(number, pull);

  /** Commits to the pull request, whose head is on no branch. With `onto`, this is a force-push. */
  const push = (changed, onto = headRef(number)) => {
    const head = commitTo(origin, headRef(number), onto, changed);
    pull.updated = Math.max(...[...pulls.values()].map(({ updated }) => updated)) + 1;
    return head;
  };
  return { address: { owner: "acme", repo: "shop", number }, pull, push, firstHead: push(change, "main") };
}

export function pullRoutes({ origin, pulls, repositoryUrl }) {
  const describe = (number) => {
    const { title, body, state, draft, labels, base, baseSha, headLabel, isFork, user } = pulls.get(number);
    const repo = { name: "shop", full_name: "acme/shop", owner: { login: "acme" }, default_branch: "main" };
    return {
      number,
      title,
      body,
      state,
      draft,
      user,
      ...pulls.get(number).dates,
      html_url: `${repositoryUrl}/pull/${number}`,
      labels: labels.map((name) => ({ name })),
      base: { ref: base, sha: baseSha, repo: { ...repo, html_url: repositoryUrl, clone_url: `${repositoryUrl}.git` } },
      head: {
        label: headLabel,
        ref: headLabel.split(":")[1],
        sha: commitOf(origin, headRef(number)),
        repo: isFork ? null : repo,
      },
    };
  };
  return [
    {
      route: "GET /repos/acme/shop/pulls/:number",
      answer: ({ params: [number] }) => (pulls.has(Number(number)) ? ok(describe(Number(number))) : NOT_FOUND),
    },
    {
      route: "GET /repos/acme/shop/pulls",
      query: ["state", "head", "sort", "direction", "per_page", "page"],
      answer({ url }) {
        const { state = "open", head, sort = "created", direction } = Object.fromEntries(url.searchParams);
        if (head !== undefined && !head.includes(":")) throw new Error("head is not owner:branch");
        const age = ([number, { updated }]) => (sort === "updated" ? updated : number);
        const found = [...pulls]
          .filter(([, pull]) => ["all", pull.state].includes(state) && [undefined, pull.headLabel].includes(head))
          .sort((a, b) => age(a) - age(b));
        if (direction ? direction === "desc" : sort === "created") found.reverse();
        const reply = page(found, url);
        return { ...reply, body: reply.body.map(([number]) => describe(number)) };
      },
    },
  ];
}
