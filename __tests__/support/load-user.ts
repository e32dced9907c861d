// A function and its one user, which many checks start from.

export const A = "export function loadUser(id: number) {}\nexport const keep = 1;\n";
export const USE = { "a.ts": A, "use.ts": 'import { loadUser } from "./a";\n\nloadUser(1);\n' };
export const KEEP = "export const keep = 1;\n";
