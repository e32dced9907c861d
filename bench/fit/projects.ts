// The projects that the models of a diff learn from, each with its newest commit to read. None is sealed or in the yardstick.
import { PROJECTS } from "../pairs/projects.ts";

const hidden: Record<string, string> = {
  "colinhacks/zod": "e516c3baf22615e20934116abebfed6c000222c2",
  "vitejs/vite": "a98c8d95d552c6fa98ab66fb810f5b39ad5abf49",
  "excalidraw/excalidraw": "4872083c044491b6d5c96ae134a75464f96d6831",
  "markedjs/marked": "681373ccc058b5dc93c1f63291d755d7d714c2fa",
  "kysely-org/kysely": "478ec67b2de2568f5590a015d3e120644e81bd87",
  "pallets/click": "2c8cd3ac958a7eb316d67f2d316c27086c4c0369",
  "encode/httpx": "ae1b9f66238f75ced3ced5e4485408435de10768",
  "python-poetry/poetry": "f46702336862f30050d5c641d5ed6f7568ded793",
  "pytest-dev/pytest": "df87db7b0462fb764ef73fa00561adf8ad047572",
  "sissbruecker/linkding": "65813a75404b1319aca8b09700fadc0b15adabaf",
  "labstack/echo": "05489dc1730161df26b72d1ae2a3ba6fb8178fc7",
  "junegunn/fzf": "956562daaa82ddf55ea8f7aeab56883377b742c6",
  "goreleaser/goreleaser": "cd616d2c080b205bfe0833396e6f2d208253095e",
  "restic/restic": "a80be1478a4c537f8396e0db2b05120aa78f11e0",
  "jhy/jsoup": "46b620860af930eedc193a705eaf7cea5aec89a6",
  "mockito/mockito": "ee8a330da0218f32d5964acdeaa3ac39e2c6ce14",
  "FasterXML/jackson-core": "b367da1c30a25e99fbf2c30876e948b578c86846",
  "casey/just": "4f41f609278edb6f1024e3dd7a9912946e1e7bc3",
  "sharkdp/bat": "2ba8db9c14e5794572f5ea338c2b90404c9769cb",
  "hyperium/hyper": "8fcaf1a62787b824fdd7b95a3e7c9ea81acd3449",
  "toml-rs/toml": "5538279d83d3c1b348b84a35ee1ed5d799c13b94",
};

const faults = Object.fromEntries(PROJECTS.filter(({ part }) => part === "study").map(({ repo, tip }) => [repo, tip]));

export const TRAINING_PROJECTS = { hidden, faults };
