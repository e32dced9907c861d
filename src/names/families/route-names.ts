// Routes by the name that links and redirects give them.

import { joined } from "../../text/patterns.ts";
import { CODE_OR_TEMPLATE, type Family } from "../family.ts";
import { matching } from "../text.ts";

const LINKED = joined("g", [
  // Django's, Flask's and Laravel's functions. A request's own `route` reads a parameter instead.
  String.raw`(?:\b(?:reverse(?:_lazy)?|url_for|(?<![.@\w])(?<!(?:request(?:\(\))?|this)->)(?:to_)?route)\(\s*|\{% url )`,
  // The name, after its namespace
  String.raw`["'](?:(?<within>[\w.-]*):)?(?<name>[\w.-]+)["']`,
]);

export const routeNames: Family = {
  noun: "route name",
  verb: "links to",
  chance: { declaration: 0.35, use: 0.3 },
  readers: [
    { end: "declaration", files: /\.py$/, needs: ["urlpatterns"], read: matching(/\bname=["'](?<name>[\w.:-]+)["']/g) },
    {
      end: "declaration",
      files: /routes\/.*\.php$/,
      needs: ["Route"],
      read: matching(/->name\(['"](?<name>[\w.-]*\w)['"]/g),
    },
    { end: "declaration", files: /config\/routes.*\.rb$/, read: matching(/(?:\bas: |:as => )[:"'](?<name>\w+)/g) },
    // Flask names a route after its function.
    {
      end: "declaration",
      files: /\.py$/,
      needs: ["route"],
      read: matching(/^@\w+\.route\(.*\n(?:@.*\n)*(?:async )?def (?<name>\w+)/gm, { detail: "function" }),
    },
    {
      end: "use",
      files: CODE_OR_TEMPLATE,
      needs: ["reverse", "reverse_lazy", "url", "url_for", "route", "to_route"],
      read: matching(LINKED),
    },
    {
      end: "use",
      files: /\.py$/,
      needs: ["redirect"],
      read: matching(/\bredirect\(\s*["'](?:\w+:)?(?<name>[\w-]+)["']/g),
    },
    {
      end: "use",
      files: /\.(rb|erb|haml|slim)$/,
      read: matching(/(?<![\w.:@])(?<name>\w+)_(?:path|url)\b/g, { isLoose: true }),
    },
  ],
  keyOf: ({ name }) => name.replace(/.*\./, ""),
  searchWords: ({ name }) => [name, `${name}_path`, `${name}_url`],
  fit({ name, detail, path }, use) {
    const blueprint = use.name.split(".").at(-2);
    if (name === use.name) return use.within && !path.includes(use.within) ? 0.6 : 1;
    return detail === "function" && blueprint && path.includes(blueprint) ? 1 : 0.6;
  },
  respell: (use, gone, now) => (use.name === gone.name && !use.isLoose ? now.name : undefined),
  // A namespace, a router of resources or a library may declare names that we do not see. Ours share their first word.
  isMissing: ({ name, within }, names) =>
    !within &&
    /[.-]/.test(name) &&
    !/[.-](list|detail|index|show|store|create|edit|update|destroy)$/.test(name) &&
    names
      .declarations(routeNames)
      .some((other) =>
        other.detail
          ? other.path.includes(`${name.split(".")[0]}`)
          : other.name.split(/[.-]/)[0] === name.split(/[.-]/)[0],
      ),
};
