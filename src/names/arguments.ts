// Tells whether a job's arguments fit its parameters.

const KEYWORD = /^["':]?(\w+)["']?\s*(?:=(?!=)|:(?!:))/;

/** What a sender passes. */
export interface Arguments {
  count: number;
  keywords: string[];
}

export function keywordOf(item: string): string | undefined {
  return KEYWORD.exec(item)?.[1];
}

/** Nothing where one of them is spread, and so may be any number. */
export function argumentsOf(items: string[]): Arguments | undefined {
  const keywords = items.flatMap((item) => keywordOf(item) ?? []);
  return items.some((item) => /^(\*|\.\.\.)/.test(item))
    ? undefined
    : { count: items.length - keywords.length, keywords };
}

/** As in "without `locale`". The parameters are as Python, Ruby or PHP write them. */
export function faultOf({ count, keywords }: Arguments, written: string[]): string | undefined {
  const parameters = written
    .filter((item) => item !== "/" && !item.startsWith("&"))
    .map((item) => ({
      name: (/\$(\w+)/.exec(item) ?? /(\w+)/.exec(item))?.[1] ?? "",
      isRest: /^\*|\.\.\./.test(item),
      isOptional: item.includes("="),
    }));
  const rest = parameters.findIndex(({ isRest }) => isRest);
  const unknown = keywords.find((keyword) => !parameters.some(({ name }) => name === keyword));
  const lacking = parameters
    .slice(rest < 0 ? count : Math.min(count, rest))
    .find(({ name, isRest, isOptional }) => !isRest && !isOptional && !keywords.includes(name));
  if (rest < 0 && unknown) return `with \`${unknown}\`, which it no longer takes`;
  if (rest < 0 && count > parameters.length) return "with more arguments than it now takes";
  return lacking && `without \`${lacking.name}\`, which it now needs`;
}
