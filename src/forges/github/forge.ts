// GitHub, and GitHub Enterprise Server, as a forge.

import type { Forge } from "../../pull/forge.ts";
import type { Client } from "../client.ts";
import { listComments, react, writeComment } from "./comments.ts";
import { mayWrite, ownLogin } from "./identity.ts";
import { findPull, readAncestry, readDiff, readFile, readPull } from "./pulls.ts";
import { closeThread, listReviews, listThreads, writeReview } from "./reviews.ts";

export function githubForge(client: Client): Forge {
  return {
    name: "GitHub",
    gitUser: "x-access-token",
    hasCommands: true,
    readPull: readPull.bind(null, client),
    readAncestry: readAncestry.bind(null, client),
    findPull: findPull.bind(null, client),
    readFile: readFile.bind(null, client),
    ownLogin: ownLogin.bind(null, client),
    mayWrite: mayWrite.bind(null, client),
    listComments: listComments.bind(null, client),
    writeComment: writeComment.bind(null, client),
    react: react.bind(null, client),
    readDiff: readDiff.bind(null, client),
    listReviews: listReviews.bind(null, client),
    writeReview: writeReview.bind(null, client),
    listThreads: listThreads.bind(null, client),
    closeThread: closeThread.bind(null, client),
    suggestionLabel: () => "suggestion",
  };
}
