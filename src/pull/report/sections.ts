// Fits the report's sections into a size limit, and folds those that have a title.

import { addTo } from "../../collections.ts";
import { plural } from "../../text/wording.ts";

export interface Section {
  /** The title of a collapsed section. It is HTML, so never repository text. */
  foldedAs?: string;
  /** What one block is, for counting them. */
  noun: string;
  /** Each is complete Markdown, so dropping one leaves no fence open. */
  blocks: string[];
}

export function renderSection({ foldedAs, noun, blocks }: Section): string {
  const body = blocks.join("\n\n");
  if (!foldedAs || blocks.length === 0) return body;
  return `<details><summary>${foldedAs} (${plural(blocks.length, noun)})</summary>\n\n${body}\n\n</details>`;
}

/** Keeps, in order, each block that still fits in `room`. `cut` counts the others by their noun. */
export function fitSections(sections: Section[], room: number, measure: (text: string) => number) {
  const cut = new Map<string, number>();
  let left = room;
  const kept = sections.map((section) => {
    const blocks: string[] = [];
    for (const block of section.blocks) {
      const size = measure(`${block}\n\n`);
      if (size > left) {
        addTo(cut, section.noun, 1);
        continue;
      }
      left -= size;
      blocks.push(block);
    }
    return { ...section, blocks };
  });
  return { kept, cut };
}
