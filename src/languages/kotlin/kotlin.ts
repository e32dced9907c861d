import { go } from "../go/go.ts";
import type { Language } from "../language.ts";

export const kotlin: Language = { ...go, name: "kotlin", grammars: {} };
