// Runs diffhalo on the newest commits of projects that nothing was fitted on, counts its leads, and saves what a reader would judge.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { diffContext } from "../src/index.ts";
import { findClone } from "./clones.ts";
import { gitLines } from "./git.ts";

/** Five applications and five libraries, each with its newest commit to read. */
const PROJECTS = {
  "fastapi/full-stack-fastapi-template": "68adb40d37425f6f8668ec7e5a054500d045e43e",
  "usememos/memos": "76a762924306e782871204f131f4033be5e8e41a",
  "louislam/uptime-kuma": "6398a9581d1c3c427a7536559f47ccf45dac08b4",
  "dani-garcia/vaultwarden": "46d71107f5094460dd5ecbe1dbac6e6c71e5189a",
  "spring-projects/spring-petclinic": "edf4db28affcc4741c79850a3d95bc3f177b5ff9",
  "encode/starlette": "cb8f84f5284dc301ca7a31eb732b9e140769dd48",
  "spf13/cobra": "adbc8813901bba65827259daa8e22ff94ec1f30e",
  "sindresorhus/ky": "3419113b48e034fdcf8fa6bd3be3da7b3d0d758f",
  "serde-rs/json": "827a315bf2198558f0325b07bcc1e2cd973aba2f",
  "stleary/JSON-java": "1795e8cf26229229e7ab6fe4aeab0f51ffecda5a",
};

const { values: flags } = parseArgs({
  options: {
    repos: { type: "string", default: process.env.REPOS ?? "" },
    each: { type: "string", default: "20" },
    skip: { type: "string", default: "0" },
    keep: { type: "string", default: ".scratch/reading" },
  },
});

mkdirSync(flags.keep, { recursive: true });
const totals = { commits: 0, silent: 0, leads: 0 };
for (const [name, newest] of Object.entries(PROJECTS)) {
  const repo = findClone(flags.repos, name);
  for (const id of gitLines(repo, "rev-list", "--first-parent", `-${flags.each}`, `--skip=${flags.skip}`, newest)) {
    const { result, markdown } = await diffContext({ repo, range: `${id}^!` });
    const stem = join(flags.keep, `${name.replace("/", "+")}@${id.slice(0, 10)}`);
    writeFileSync(`${stem}.md`, markdown);
    writeFileSync(`${stem}.json`, JSON.stringify(result));
    totals.commits++;
    totals.silent += Number(result.leads.length === 0);
    totals.leads += result.leads.length;
  }
}
console.log(`${totals.commits} commits, ${totals.silent} with no lead, ${totals.leads} leads`);
