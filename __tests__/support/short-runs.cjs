// Preloaded into each Node process of the tests. They parse little, so optimising the parsers would cost a third of their time.
require("node:v8").setFlagsFromString("--liftoff-only");
// Huge pages pay only in the workers, which have started with them by now.
delete process.env.GLIBC_TUNABLES;
