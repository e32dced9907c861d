name: diffhalo
description: Shows what a pull request's diff leaves out (callers, definitions and tests), within a token budget.
branding:
  icon: sun
  color: yellow

# Options have no defaults here: the runner would pass them on every run, overriding .github/diffhalo.yml.
inputs:
  github-token:
    description: Reads the repository and writes the comment.
    default: ${{ github.token }}
  comment:
    description: Set to `false` to write only the job summary and the files.
  budget:
    description: "Most tokens in the Markdown. Unset: 10,000, or 15,000 above 500 changed lines."
  ignore:
    description: Globs of files that are never read or shown.
  alpha:
    description: "PageRank damping: higher reaches further from the change."
  tau:
    description: "Stopping threshold: higher stops earlier, 0 fills the budget."
  phi:
    description: "How a partial view counts: `sqrt` favours breadth."
  redact:
    description: Withhold secret files and mask credential-shaped strings.
  weights:
    description: Weight of each kind of edge in the graph.

outputs:
  markdown-path:
    description: Path of context.md, the change and its halo within the budget.
  json-path:
    description: Path of context.json, the same selection as data.

runs:
  using: node24
  main: dist/action.js
