const STRINGS = {
  uri: "https://github.test/",
  "date-time": "2026-01-01T00:00:00Z",
  email: "nobody@github.test",
};
const BLANKS = { null: null, boolean: false, integer: 1, number: 1 };

const typeOf = (value) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

/** A copy of `value` with a placeholder for each field that `schema` requires and `value` lacks, at any depth. */
export function fill(value, schema, definitions) {
  const resolve = (node) => (node.$ref ? definitions[node.$ref.replace(/.*\//, "")] : node);

  function suits(given, node) {
    const { type, properties = {} } = resolve(node);
    if (given === undefined || type === undefined) return true;
    if (type.replace("integer", "number") !== typeOf(given)) return false;
    return Object.entries(properties).every(
      ([name, property]) => given[name] === undefined || (property.enum?.includes(given[name]) ?? true),
    );
  }

  function complete(given, node = {}) {
    const { type, format, anyOf, oneOf, allOf, items, properties = {}, required = [], enum: allowed } = resolve(node);
    const choices = anyOf ?? oneOf;
    if (choices)
      return complete(
        given,
        choices.find((choice) => suits(given, choice)),
      );
    if (allOf) return allOf.reduce(complete, given);
    if (given === undefined) {
      if (allowed) return allowed[0];
      if (type in BLANKS) return BLANKS[type];
      if (type === "string") return STRINGS[format] ?? "";
      return type === "array" ? [] : complete({}, node);
    }
    if (typeOf(given) === "array") return given.map((item) => complete(item, items));
    if (typeOf(given) !== "object") return given;
    const names = [...Object.keys(given).filter((name) => given[name] !== undefined), ...required];
    return Object.fromEntries([...new Set(names)].map((name) => [name, complete(given[name], properties[name])]));
  }

  return complete(value, schema);
}
