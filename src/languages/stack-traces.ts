// Reads the frames of each language's stack traces.

export interface Frame {
  /** As the trace spells it: absolute, relative, or a package's path and a file name. */
  path: string;
  line: number;
}

const MAX_LINE_LENGTH = 1000;
const PYTHON = /File "([^"]+)", line (\d+)/;
const JAVA = /\bat (?:[\w.@-]+\/+)?((?:[a-z_]\w*\.)*)[\w$]+\.[\w$<>]+\(([\w$]+\.\w+):(\d+)\)/;
/** Node, Go and Rust, and most compilers and test runners. */
const PATH_AND_LINE = /(?:^|[\s('"`[])(?:file:\/\/)?((?:[A-Za-z]:)?[^\s:()'"`[\]]+\.[A-Za-z]\w{0,5}):(\d+)/;

/** The frames of any stack traces in a text, innermost first. */
export function framesIn(text: string): Frame[] {
  const lines = text.split("\n").map((line) => line.slice(0, MAX_LINE_LENGTH));
  const frameOf = (path = "", line = "") => ({ path: path.replaceAll("\\", "/"), line: Number(line) });
  const outermostFirst = lines.flatMap((line) => {
    const found = PYTHON.exec(line);
    return found ? frameOf(found[1], found[2]) : [];
  });
  const others = lines.flatMap((line) => {
    const [, folders, file, number] = JAVA.exec(line) ?? [];
    if (file) return frameOf(`${folders?.replaceAll(".", "/")}${file}`, number);
    const found = PYTHON.test(line) ? null : PATH_AND_LINE.exec(line);
    return found ? frameOf(found[1], found[2]) : [];
  });
  return [...outermostFirst.reverse(), ...others].filter(({ line }) => Number.isSafeInteger(line) && line > 0);
}
