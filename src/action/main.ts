// The entry point of the Action.

import { fail } from "./log.ts";
import { run } from "./run.ts";

await run().catch(fail);
