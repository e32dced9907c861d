import MarkdownIt from "markdown-it";

const parser = new MarkdownIt({ html: true, linkify: true });

/** What a CommonMark parser makes of `markdown`. Mentions and backlinks can arise only in `prose`. */
export function readMarkdown(markdown) {
  const tokens = parser.parse(markdown, {}).flatMap((token) => token.children ?? token);
  const contents = (...types) => tokens.filter(({ type }) => types.includes(type)).map(({ content }) => content);
  return {
    prose: contents("text").join(" "),
    html: contents("html_block", "html_inline").map((html) => html.trim()),
    links: tokens.filter(({ type }) => type === "link_open").map((link) => link.attrGet("href")),
    codeBlocks: contents("fence", "code_block").map((code) => code.replace(/\n$/, "")),
  };
}
