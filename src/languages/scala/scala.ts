import { go } from "../go/go.ts";
import type { Language } from "../language.ts";

export const scala: Language = { ...go, name: "scala", grammars: {} };
