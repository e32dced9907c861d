import { go } from "../go/go.ts";
import type { Language } from "../language.ts";

export const ruby: Language = { ...go, name: "ruby", grammars: {} };
