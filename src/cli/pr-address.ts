// Works out which pull request a URL, a number or a pipeline means, and which API and token to use for it.

import { quoted } from "../config/fields.ts";
import { DiffhaloError } from "../errors.ts";
import type { Pipeline } from "../forges/gitlab/pipeline.ts";
import type { PullAddress } from "../pull/forge.ts";
import { openRepository } from "../repo/repository.ts";
import { type Api, apiOf, FORGES, type ForgeKind, GITHUB, GITLAB } from "./forges.ts";

const PATH = String.raw`((?:[\w.-]+/)+[\w.-]+?)`;
const linkWith = (infix: string) =>
  RegExp(String.raw`^(?:https?://)?(?:www\.)?([\w.:-]+)/${PATH}${infix}(\d+)(?:[/?#].*)?$`);
const SHORT = /^([\w.-]+\/[\w.-]+)#(\d+)$/;
const REMOTE = RegExp(String.raw`^(?:\w+://)?(?:[^@/]+@)?([\w.-]+)(?::\d+)?[:/]${PATH}(?:\.git)?/?$`);

export interface LocatedPull extends Api {
  address: PullAddress;
  pipeline?: Pipeline;
}

/** A pull request as someone named it. */
interface Mention {
  /** The forges that it may be on. */
  kinds: ForgeKind[];
  host?: string;
  path: string;
  number: number;
  pipeline?: Pipeline;
}

/** The API is only ever the one that the environment names, so a pasted link cannot send the token elsewhere. */
export async function locatePullRequest(
  text: string | undefined,
  repo: string,
  env: NodeJS.ProcessEnv,
): Promise<LocatedPull> {
  const { kinds, host, path, number, pipeline } = await (text === undefined
    ? inPipeline(env)
    : parse(text.trim(), repo));
  const hostname = host?.replace(/:\d+$/, "").toLowerCase();
  const serves = ({ baseUrl }: Api) => new URL(baseUrl).hostname.replace(/^api\./, "") === hostname;
  const api = kinds.flatMap((kind) => apiOf(kind, env) ?? []).find((one) => !host || serves(one));
  if (!api) {
    const settings = kinds.map(({ apiVariables, apiPath }) => `${apiVariables[0]}=https://${host}${apiPath}`);
    const remedy = `If you trust it with the token, set ${settings.join(" or ")}.`;
    throw new DiffhaloError("other-host", `the pull request is on ${host}, and no API is set for it`, { remedy });
  }
  // A server may lie in a folder of its host, which links then show before the repository.
  const folder = /^\/(.+\/)api\/v\d\/*$/.exec(new URL(api.baseUrl).pathname)?.[1] ?? "";
  const project = host && path.startsWith(folder) ? path.slice(folder.length) : path;
  const slash = project.lastIndexOf("/");
  return { ...api, address: { owner: project.slice(0, slash), repo: project.slice(slash + 1), number }, pipeline };
}

async function inPipeline(env: NodeJS.ProcessEnv): Promise<Mention> {
  const pipeline = (await import("../forges/gitlab/pipeline.ts")).readPipeline(env);
  const { owner, repo, number } = pipeline.pull;
  return { kinds: [GITLAB], path: `${owner}/${repo}`, number, pipeline };
}

async function parse(text: string, dir: string): Promise<Mention> {
  for (const kind of FORGES) {
    const [, host, path, number] = linkWith(kind.infix).exec(text) ?? [];
    if (path) return { kinds: [kind], host, path, number: Number(number) };
  }
  const [, short, number] = SHORT.exec(text) ?? [];
  if (short) return { kinds: [GITHUB], path: short, number: Number(number) };
  if (!/^[#!]?\d+$/.test(text)) throw new DiffhaloError("usage", `${quoted(text)} is no pull request URL or number`);

  const { git } = await openRepository(dir);
  const url = (await git.ask(["remote", "get-url", "upstream"])) ?? (await git.ask(["remote", "get-url", "origin"]));
  const [, host, path] = REMOTE.exec(url ?? "") ?? [];
  if (!path) throw new DiffhaloError("no-remote", `${git.dir} has no remote named upstream or origin on a forge`);
  return { kinds: FORGES, host, path, number: Number(text.replace(/^\D/, "")) };
}
