import { go } from "../go/go.ts";
import type { Language } from "../language.ts";

export const swift: Language = { ...go, name: "swift", grammars: {} };
