// Every provider that runs on a diff. Where relations are worth the same, the earlier provider's is shown first.

import { askedFor } from "./asked-for.ts";
import { keysOfCode, readersOfKeys } from "./config-keys.ts";
import { dependencies } from "./dependencies.ts";
import { documentingSections } from "./docs.ts";
import { failingTests } from "./failing-tests.ts";
import { textProvider } from "./link-search.ts";
import { namedLinks } from "./named-links.ts";
import type { Provider } from "./relation.ts";
import { sharedLiterals } from "./shared-strings.ts";
import { usersOfChanged } from "./users.ts";

export const DIFF_PROVIDERS: Provider[] = [
  dependencies,
  askedFor,
  usersOfChanged,
  failingTests,
  namedLinks,
  textProvider(readersOfKeys),
  textProvider(keysOfCode),
  textProvider(sharedLiterals),
  textProvider(documentingSections),
];
