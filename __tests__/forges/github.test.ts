import { ACCOUNTS } from "../support/github/accounts.ts";
import { startGitHub } from "../support/github/fake-github.ts";
import { testContract } from "./contract.ts";

testContract(async (files, change) => {
  const github = await startGitHub(files, change);
  return {
    forge: github.forge(),
    token: ACCOUNTS.workflow.token,
    address: github.address,
    base: github.pull.baseSha,
    head: github.firstHead,
    push: github.push,
    say: (login, body) => github.addComment({ login, type: "User" }, body).id,
    writer: "wren",
    reader: "mona",
  };
});
