import { go } from "../go/go.ts";
import type { Language } from "../language.ts";

export const c: Language = { ...go, name: "c", grammars: {} };
