// Gitea, and its fork Forgejo, as a forge. It has no suggestions to commit, and its API closes no thread.

import type { Forge } from "../../pull/forge.ts";
import type { Client } from "../client.ts";
import { readAncestry } from "./ancestry.ts";
import { listComments, react, writeComment } from "./comments.ts";
import { mayWrite, ownLogin, type Sender } from "./identity.ts";
import { findPull, readDiff, readFile, readPull } from "./pulls.ts";
import { listReviews, listThreads, writeReview } from "./reviews.ts";

/** The client's `baseUrl` ends with `/api/v1`. */
export function giteaForge(client: Client, name = "Gitea", sender?: Sender): Forge {
  return {
    name,
    // Any name will do beside a token.
    gitUser: "diffhalo",
    hasCommands: true,
    readPull: readPull.bind(null, client),
    readAncestry: readAncestry.bind(null, client),
    findPull: findPull.bind(null, client),
    readFile: readFile.bind(null, client),
    ownLogin: ownLogin.bind(null, client),
    mayWrite: (repository, login) => mayWrite(client, repository, login, sender),
    listComments: listComments.bind(null, client),
    writeComment: writeComment.bind(null, client),
    react: react.bind(null, client),
    readDiff: readDiff.bind(null, client),
    listReviews: listReviews.bind(null, client),
    writeReview: writeReview.bind(null, client),
    listThreads: listThreads.bind(null, client),
  };
}
