// Loads the XML parser only for a tree that has a manifest in XML, since it would slow every start.

import type { XMLParser } from "fast-xml-parser";

export const XML_MANIFEST = /(^|\/)pom\.xml$|\.(csproj|props)$/;

let loaded: typeof XMLParser | undefined;

/** Readers cannot wait, so this is called when a tree is opened. */
export async function loadXmlParserFor(paths: string[]): Promise<void> {
  if (paths.some((path) => XML_MANIFEST.test(path))) loaded ??= (await import("fast-xml-parser")).XMLParser;
}

export function xmlParser(): typeof XMLParser {
  if (!loaded) throw new Error("the XML parser is not loaded");
  return loaded;
}
