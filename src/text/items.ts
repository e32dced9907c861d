// Reads a bracketed list from plain text.

const MAX_LIST_LENGTH = 3000;
const PIECE = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|[\s\S]/g;

export interface Item {
  /** As written, with the spaces round it. */
  text: string;
  offset: number;
}

/** Each character, except that a string is one piece. */
export function* piecesOf(text: string): Generator<Item> {
  for (const { 0: piece, index } of text.matchAll(PIECE)) yield { text: piece, offset: index };
}

/** What the commas separate in the bracket that the text opens with. */
export function placedItemsOf(text: string): Item[] {
  const items: Item[] = [];
  let depth = 0;
  for (const { text: piece, offset } of piecesOf(text)) {
    if (")]}".includes(piece) && --depth === 0) break;
    const opens = "([{".includes(piece);
    const last = items.at(-1);
    if (opens ? depth === 0 : piece === "," && depth === 1) items.push({ text: "", offset: offset + 1 });
    else if (last) last.text += piece;
    if (opens) depth++;
  }
  return items;
}

/** The trimmed texts of a short list's items, less the empty ones. */
export function itemsOf(text: string): string[] {
  return placedItemsOf(text.slice(0, MAX_LIST_LENGTH)).flatMap((item) => item.text.trim() || []);
}
