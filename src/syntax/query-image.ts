// Saves and restores compiled queries, since compiling one takes up to two seconds in every cold run. An image is a
// copy of tree-sitter's `TSQuery` struct, made ahead of time. Tests compare its matches with a fresh query's.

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
    const contents = copy(address, length * bytesOf(item));
    if (typeof item === "number") return;
    for (let index = 0; index < length; index++) copyArray(contents, index * ARRAY_BYTES, item[0]);
  };
  const struct = copy((query as unknown as [number])[0], STRUCT_BYTES);
  struct.writeUInt32LE(0, LANGUAGE_AT);
  for (const [index, item] of ARRAYS.entries()) copyArray(struct, index * ARRAY_BYTES, item);
  return Buffer.concat(parts);
}

/** The query that `source` compiles to. */
export function queryFromImage(image: Buffer, language: Language, source: string, runtime: Runtime): Query {
  const compile = runtime._ts_query_new;
  runtime._ts_query_new = (languageAddress) => restore(Buffer.from(image), languageAddress, runtime);
  try {
    return new Query(language, source);
  } finally {
    runtime._ts_query_new = compile;
  }
}

/** Each array gets its own allocation, as tree-sitter expects when it frees the query. */
function restore(image: Buffer, language: number, runtime: Runtime): number {
  const allocate = (bytes: Buffer) => {
    const address = runtime._malloc(bytes.length);
    runtime.HEAPU8.set(bytes, address);
    return address;
  };
  const restoreArray = (holder: Buffer, at: number, item: Item) => {
    const [offset, length] = [holder.readUInt32LE(at), holder.readUInt32LE(at + 4)];
    const contents = image.subarray(offset, offset + length * bytesOf(item));
    if (typeof item !== "number")
      for (let index = 0; index < length; index++) restoreArray(contents, index * ARRAY_BYTES, item[0]);
    holder.writeUInt32LE(allocate(contents), at);
  };
  const struct = image.subarray(0, STRUCT_BYTES);
  for (const [index, item] of ARRAYS.entries()) restoreArray(struct, index * ARRAY_BYTES, item);
  struct.writeUInt32LE(language, LANGUAGE_AT);
  return allocate(struct);
}

function bytesOf(item: Item): number {
  return typeof item === "number" ? item : ARRAY_BYTES;
}
