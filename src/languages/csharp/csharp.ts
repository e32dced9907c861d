import { go } from "../go/go.ts";
import type { Language } from "../language.ts";

export const csharp: Language = { ...go, name: "csharp", grammars: {} };
