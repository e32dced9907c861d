// GitLab as a forge. It calls a pull request a merge request, and a comment a note.

import type { Forge } from "../../pull/forge.ts";
import type { Client } from "../client.ts";
import { mayWrite, ownLogin } from "./identity.ts";
import { readAncestry, readDiff, readFile, readPull } from "./merge-requests.ts";
import { listComments, writeComment } from "./notes.ts";
import { closeThread, listReviews, listThreads, suggestionLabel, writeReview } from "./reviews.ts";

/** `client` must have been created with `isBearer`. */
export function gitlabForge(client: Client): Forge {
  return {
    name: "GitLab",
    gitUser: "oauth2",
    hasCommands: false,
    readPull: readPull.bind(null, client),
    readAncestry: readAncestry.bind(null, client),
    readFile: readFile.bind(null, client),
    ownLogin: ownLogin.bind(null, client),
    mayWrite: mayWrite.bind(null, client),
    listComments: listComments.bind(null, client),
    writeComment: writeComment.bind(null, client),
    readDiff: readDiff.bind(null, client),
    listReviews: listReviews.bind(null, client),
    writeReview: writeReview.bind(null, client),
    listThreads: listThreads.bind(null, client),
    closeThread: closeThread.bind(null, client),
    suggestionLabel,
  };
}
