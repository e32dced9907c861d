// Preloaded into each Node process of the tests. They parse little, so optimising the parsers would cost a third of their time.
const { setFlagsFromString } = require("node:v8");

setFlagsFromString("--liftoff-only");
// As the CLI does: Node 20 optimises much code that is never repaid.
if (process.versions.v8.startsWith("11.")) setFlagsFromString("--interrupt-budget=400000");
// Huge pages pay only in the workers, which have started with them by now.
delete process.env.GLIBC_TUNABLES;
