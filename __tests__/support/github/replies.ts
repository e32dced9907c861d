export const ok = (body, headers = {}) => ({ status: 200, body, headers });
export const refusal = (status, message) => ({ status, body: { message } });
export const NOT_FOUND = refusal(404, "Not Found");
export const NOT_PERMITTED = refusal(403, "Resource not accessible by integration");

/** One page of `items`, with the Link header that leads to the next. */
export function page(items, url) {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
  const number = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", String(number + 1));
  const headers = number * size < items.length ? { link: `<${next}>; rel="next"` } : {};
  return ok(items.slice((number - 1) * size, number * size), headers);
}
