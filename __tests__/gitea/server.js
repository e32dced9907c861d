// Starts a real Gitea on loopback for the run: the one that GITEA names, else the one on the PATH, else conda-forge's.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, chownSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

const VERSION = "1.25.5";
// Gitea does not run as root.
const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

const settings = (port) => `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
[api]
; So that short lists have pages.
MAX_RESPONSE_ITEMS = 2
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`;

function findGitea(dir) {
  if (process.env.GITEA) return process.env.GITEA;
  if (!spawnSync("gitea", ["--version"]).error) return "gitea";
  const install = ["create", "-q", "-y", "-p", join(dir, "conda"), "-c", "conda-forge", `gitea=${VERSION}`];
  if (spawnSync("micromamba", install, { stdio: "inherit" }).status === 0) return join(dir, "conda/bin/gitea");
  throw new Error("Could not install Gitea with micromamba. Put gitea on the PATH, or name it in GITEA.");
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export default async function setUp() {
  const dir = mkdtempSync(join(tmpdir(), "diffhalo-gitea-"));
  let server;
  const tearDown = async () => {
    if (server?.kill("SIGKILL")) await once(server, "exit");
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  };
  try {
    chmodSync(dir, 0o755);
    const [program, port, home] = [findGitea(dir), await freePort(), join(dir, "home")];
    const config = join(home, "app.ini");
    mkdirSync(home);
    writeFileSync(config, settings(port));
    if (NOBODY) for (const path of [home, config]) chownSync(path, NOBODY.uid, NOBODY.gid);
    const env = { PATH: process.env.PATH, HOME: home, USER: "gitea", GITEA_WORK_DIR: home };
    const options = { ...NOBODY, cwd: home, env };
    const gitea = (line) => execFileSync(program, ["--config", config, ...line.split(" ")], options).toString();

    gitea("migrate");
    const tokens = {};
    for (const name of ["olive", "bot", "wren", "mona"]) {
      const user = `--username ${name} --email ${name}@example.invalid --random-password --must-change-password=false`;
      tokens[name] = /\b[\da-f]{40}\b/.exec(gitea(`admin user create ${user} --access-token`))[0];
    }
    server = spawn(program, ["--config", config, "web"], { ...options, stdio: ["ignore", "ignore", "inherit"] });
    const url = `http://127.0.0.1:${port}`;
    for (let tries = 0; !(await fetch(`${url}/api/healthz`).catch(() => {}))?.ok; tries++) {
      if (tries === 600 || server.exitCode !== null) throw new Error("Gitea did not start");
      await pause(100);
    }
    process.env.DIFFHALO_TEST_GITEA = JSON.stringify({ url, tokens });
    process.env.DIFFHALO_TEST_TMP = dir;
    return tearDown;
  } catch (error) {
    await tearDown();
    throw error;
  }
}
