import { go } from "../go/go.ts";
import type { Language } from "../language.ts";

export const cpp: Language = { ...go, name: "cpp", grammars: {} };
