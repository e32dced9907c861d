// Wraps a report in one page that needs nothing else.

import { createHash } from "node:crypto";
import { Html, html } from "./html.ts";
import { styles } from "./styles.ts";

/** Its policy allows its own style sheet, by hash, and no more. */
export function page(title: string, body: Html, ownStyles = ""): string {
  const css = styles() + ownStyles;
  const hash = createHash("sha256").update(css).digest("base64");
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-${hash}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title><style>${new Html(css)}</style></head>
<body>${body}</body></html>
`.source;
}
