export type Split = "train" | "validation" | "test";

/** 70, 15 and 15 in a hundred, by the commit's id, so that every case of one commit falls on the same side. */
export function splitOf(commit: string): Split {
  const draw = Number.parseInt(commit.slice(0, 8), 16) % 100;
  return draw < 70 ? "train" : draw < 85 ? "validation" : "test";
}
