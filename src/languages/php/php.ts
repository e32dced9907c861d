import { go } from "../go/go.ts";
import type { Language } from "../language.ts";

export const php: Language = { ...go, name: "php", grammars: {} };
