// The peers as black boxes: all that is known of them here comes from their --help and their output.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { withScratchDir } from "../../src/repo/scratch.ts";
import { git } from "../git.ts";
import { pythonWith } from "../python.ts";
import { type Timing, timed } from "./timing.ts";

interface Peer {
  package: string;
  /** From a checkout to an answer. `home` is an empty folder. */
  commands(home: string): string[][];
}

const AIDER_QUIETLY = ["analytics", "check-update", "gitignore", "show-model-warnings", "show-release-notes"];

export const PEERS: Record<string, Peer> = {
  diffctx: {
    package: "diffctx==1.20.0",
    commands: () => [["diffctx", ".", "--diff", "HEAD~1..HEAD", "--budget", "10000"]],
  },
  aider: {
    package: "aider-chat==0.86.2",
    commands(home) {
      // A model that is described here is not looked up on the network.
      const models = join(home, "models.json");
      const model = { max_input_tokens: 128_000, litellm_provider: "openai", mode: "chat" };
      writeFileSync(models, JSON.stringify({ "local/none": model }));
      const offline = [
        "--model=local/none",
        `--model-metadata-file=${models}`,
        ...AIDER_QUIETLY.map((flag) => `--no-${flag}`),
      ];
      return [["aider", "--show-repo-map", "--map-tokens=10000", "--yes-always", ...offline]];
    },
  },
  "code-review-graph": {
    package: "code-review-graph==2.3.9",
    commands: () => [
      ["code-review-graph", "build"],
      ["code-review-graph", "detect-changes", "--base", "HEAD~1"],
    ],
  },
};

/** One run on a checkout, with every cache of the peer's gone, inside the checkout and outside it. */
export function coldPeer(peer: Peer, cache: string, cwd: string, mostSeconds: number): Promise<Omit<Timing, "report">> {
  // Each has an environment of its own: their requirements conflict.
  const bin = pythonWith(join(cache, peer.package), [peer.package]);
  return withScratchDir(async (home) => {
    const env = { HOME: home, XDG_CACHE_HOME: home, DO_NOT_TRACK: "1", LITELLM_LOCAL_MODEL_COST_MAP: "True" };
    const total = { seconds: 0, isCut: false };
    for (const [program = "", ...args] of peer.commands(home)) {
      const { seconds, isCut } = await timed([join(bin, program), ...args], {
        cwd,
        env,
        mostSeconds: mostSeconds - total.seconds,
      });
      Object.assign(total, { seconds: total.seconds + seconds, isCut });
      if (isCut) break;
    }
    git(cwd, ["clean", "-qfdx"]);
    return total;
  });
}
