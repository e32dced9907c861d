// The entry point of the GitHub Action.

import { fail } from "./log.ts";
import { run } from "./run.ts";

await run().catch(fail);
