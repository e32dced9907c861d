// What a piece of configuration takes from those that call it, as a Terraform module or a reusable workflow does.

import type { Family, Reader } from "./family.ts";
import type { Found } from "./found.ts";
import type { Text } from "./text.ts";

/** It is `within` what it calls. */
export interface Invocation extends Found {
  given: Found[];
}

interface Callers extends Pick<Reader, "files" | "needs"> {
  callsIn(text: Text): Invocation[];
}

/** `readers` find the declarations, and the callee's own uses. */
export function inputs(callee: string, noun: string, callers: Callers, readers: Reader[]): Family {
  const givenIn = ({ given, within }: Invocation) => given.map((one) => ({ ...one, within }));
  return {
    noun: `${callee} ${noun}`,
    verb: "names",
    chance: { declaration: 0.4, use: 0.4 },
    readers: [...readers, { end: "use", ...callers, read: (text) => callers.callsIn(text).flatMap(givenIn) }],
    keyOf: ({ within, name }) => `${within} ${name}`,
    isMissing: ({ within, path, family }, names) =>
      callers.files.test(path) && names.declarations(family).some((other) => other.within === within),
    respell: (_use, _gone, now) => now.name,
    misfits(now, earlier, names) {
      if (!now.isRequired || earlier?.isRequired) return [];
      const message = `calls the ${callee} ${now.within} without \`${now.name}\`, which has no default`;
      return names.filesOf(callers).flatMap((path) =>
        callers.callsIn(names.text(path)).flatMap((call) => {
          const given = givenIn(call).map((one) => ({ ...now, ...one, path, end: "use" as const }));
          // One that still sets a renamed input has its lead already.
          const isExplained = given.some((use) => use.name === now.name || names.declarationsOf(use).length === 0);
          return call.within === now.within && !isExplained ? { site: { ...now, ...call, path }, message } : [];
        }),
      );
    },
  };
}
