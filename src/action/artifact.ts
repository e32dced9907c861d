import { context } from "@actions/github";
import { runUrl } from "./event.ts";

const HOSTS_WITH_ARTIFACTS = /^github\.com$|\.ghe\.com$|\.localhost$/;

/** Uploads `paths`, which lie in `dir`, and returns the artifact's URL. */
export async function uploadArtifact(name: string, dir: string, paths: string[]): Promise<string> {
  // The client makes the same test, but adds a warning of its own that calls the failure temporary.
  if (!HOSTS_WITH_ARTIFACTS.test(new URL(context.serverUrl).hostname)) {
    throw new Error("GitHub Enterprise Server lacks the service");
  }
  if (!process.env.ACTIONS_RESULTS_URL) throw new Error("this runner lacks the service");
  // With its storage SDK the client is 1.7 MB, which a run with no artifact need not load.
  const { DefaultArtifactClient } = await import("@actions/artifact");
  const { id } = await new DefaultArtifactClient().uploadArtifact(name, paths, dir);
  return `${runUrl()}/artifacts/${id}`;
}
