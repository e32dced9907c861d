import { go } from "../go/go.ts";
import type { Language } from "../language.ts";

export const bash: Language = { ...go, name: "bash", grammars: {} };
