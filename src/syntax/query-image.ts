// Compiling a query walks its grammar's whole parse table: up to two seconds, in every cold run. An image is a copy
// of the compiled `TSQuery` struct, made ahead of time. Tests compare each image's matches with a fresh query's.
import { type Language, Query } from "web-tree-sitter";

/** The Emscripten module that web-tree-sitter runs in. */
export interface Runtime {
  HEAPU8: Uint8Array;
  _malloc(bytes: number): number;
  _ts_query_new(language: number): number;
}

/** The struct starts with these arrays, given by the bytes of an item. A list stands for an array of arrays. */
const ARRAYS: Item[] = [1, 8, 1, 8, [1], 20, 6, 8, 28, 8, 2, 1, 2];
type Item = number | [number];
/** An array is a pointer, a length and a capacity. */
const ARRAY_BYTES = 12;
const LANGUAGE_AT = ARRAYS.length * ARRAY_BYTES;
const STRUCT_BYTES = LANGUAGE_AT + 8;

/** The struct and then its arrays' contents, with offsets in place of pointers. */
export function imageOf(query: Query, { HEAPU8 }: Runtime): Buffer {
  const parts: Buffer[] = [];
  let size = 0;
  const copy = (address: number, bytes: number) => {
    const part = Buffer.alloc(Math.ceil(bytes / 8) * 8);
    part.set(HEAPU8.subarray(address, address + bytes));
    parts.push(part);
    size += part.length;
    return part;
  };
  const copyArray = (holder: Buffer, at: number, item: Item) => {
    const [address, length] = [holder.readUInt32LE(at), holder.readUInt32LE(at + 4)];
    holder.writeUInt32LE(size, at);
    holder.writeUInt32LE(length, at + 8);
    const contents = copy(address, length * (typeof item === "number" ? item : ARRAY_BYTES));
    if (typeof item === "number") return;
    for (let index = 0; index < length; index++) copyArray(contents, index * ARRAY_BYTES, item[0]);
  };
  const struct = copy((query as unknown as [number])[0], STRUCT_BYTES);
  struct.writeUInt32LE(0, LANGUAGE_AT);
  for (const [index, item] of ARRAYS.entries()) copyArray(struct, index * ARRAY_BYTES, item);
  return Buffer.concat(parts);
}

/** The query that `source` compiles to. It must be neither changed nor deleted: its arrays share one allocation. */
export function queryFromImage(image: Buffer, language: Language, source: string, runtime: Runtime): Query {
  const compile = runtime._ts_query_new;
  runtime._ts_query_new = (languageAddress) => restore(image, languageAddress, runtime);
  try {
    return new Query(language, source);
  } finally {
    runtime._ts_query_new = compile;
  }
}

function restore(image: Buffer, language: number, runtime: Runtime): number {
  const base = runtime._malloc(image.length);
  const copy = Buffer.from(image);
  const relocate = (at: number, item: Item) => {
    const [offset, length] = [image.readUInt32LE(at), image.readUInt32LE(at + 4)];
    copy.writeUInt32LE(base + offset, at);
    if (typeof item === "number") return;
    for (let index = 0; index < length; index++) relocate(offset + index * ARRAY_BYTES, item[0]);
  };
  for (const [index, item] of ARRAYS.entries()) relocate(index * ARRAY_BYTES, item);
  copy.writeUInt32LE(language, LANGUAGE_AT);
  runtime.HEAPU8.set(copy, base);
  return base;
}
