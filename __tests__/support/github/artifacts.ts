import { createHash } from "node:crypto";
import { crc32, inflateRawSync } from "node:zlib";
import { ok } from "./replies.ts";
import { listen } from "./server.ts";

const SERVICE = "/twirp/github.actions.results.api.v1.ArtifactService/";
const BLOB = /^\/account\/container\/(\d+)$/;
const [RUN, JOB, SIGNATURE] = ["run-id", "job-id", "signature"];
const FIRST_ID = 900;
const CREATED = { status: 201, body: Buffer.alloc(0) };

// The client decodes this token for its ids, and does not verify it.
const TOKEN = [{ alg: "none" }, { scp: `Actions.Results:${RUN}:${JOB}` }, "unsigned"]
  .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
  .join(".");

function check(holds, what) {
  if (!holds) throw new Error(`wrong ${what}`);
}

/** The artifact service of one workflow run. `stored` maps each finished artifact's name to its files' texts. */
export async function startArtifacts({ refusesBlobs = false } = {}) {
  const uploads = [];
  const stored = {};
  const calls = {
    CreateArtifact({ name }) {
      if (name in stored) {
        const msg = "an artifact with this name already exists on the workflow run";
        return { status: 409, body: { code: "already_exists", msg } };
      }
      const index = uploads.push({ name, blocks: new Map() }) - 1;
      return ok({ ok: true, signed_upload_url: `${url}/account/container/${index}?sig=${SIGNATURE}` });
    },
    FinalizeArtifact({ name, size, hash }) {
      const index = uploads.findLastIndex((upload) => upload.name === name);
      const { zip } = uploads[index];
      check(size === String(zip.length), "size");
      check(hash === `sha256:${createHash("sha256").update(zip).digest("hex")}`, "hash");
      stored[name] = unzip(zip);
      return ok({ ok: true, artifact_id: String(FIRST_ID + index) });
    },
  };
  const url = await listen(async ({ method, url: { pathname, searchParams }, headers, body }) => {
    if (method === "PUT" && refusesBlobs) return { status: 403, body: Buffer.alloc(0) };
    if (method === "PUT") return putBlob(uploads[BLOB.exec(pathname)[1]], searchParams, body);
    const json = JSON.parse(body);
    check(headers.authorization === `Bearer ${TOKEN}`, "token");
    check(json.workflow_run_backend_id === RUN && json.workflow_job_run_backend_id === JOB, "run or job");
    return calls[pathname.replace(SERVICE, "")](json);
  });
  return { stored, env: { ACTIONS_RESULTS_URL: url, ACTIONS_RUNTIME_TOKEN: TOKEN } };
}

function putBlob(upload, query, body) {
  check(query.get("sig") === SIGNATURE, "signature");
  if (query.get("comp") === "block") {
    upload.blocks.set(query.get("blockid"), body);
  } else {
    const ids = [...body.toString().matchAll(/<Latest>(.+?)<\/Latest>/g)];
    upload.zip = Buffer.concat(ids.map(([, id]) => upload.blocks.get(id)));
  }
  return CREATED;
}

// A streamed zip gives its entries' sizes only in the directory at its end.
function unzip(zip) {
  const end = zip.length - 22;
  const files = {};
  for (let left = zip.readUInt16LE(end + 10), at = zip.readUInt32LE(end + 16); left > 0; left--) {
    const [nameSize, extraSize, commentSize] = [28, 30, 32].map((offset) => zip.readUInt16LE(at + offset));
    const header = zip.readUInt32LE(at + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const bytes = inflateRawSync(zip.subarray(start, start + zip.readUInt32LE(at + 20)));
    check(crc32(bytes) === zip.readUInt32LE(at + 16), "checksum");
    files[zip.toString("utf8", at + 46, at + 46 + nameSize)] = bytes.toString();
    at += 46 + nameSize + extraSize + commentSize;
  }
  return files;
}
