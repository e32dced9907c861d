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
    description: Set to `false` to write no context comment.
  summary:
    description: Set to `false` to write no job summary. Gitea and Forgejo get none.
  artifact:
    description: Set to `false` to upload no artifact, as on GitHub Enterprise Server, which lacks the service. Gitea and Forgejo get none.
  artifact-name:
    description: "Name of the artifact, unique in the workflow run, so set it in a matrix. Unset: `diffhalo-context`."
  fail-on-error:
    description: Set to `true` to fail the step when diffhalo cannot finish, even without `fail-on`.
  pull-request:
    description: Number of the pull request, for an event that names none, such as `workflow_dispatch`.
  test-report:
    description: "JUnit XML files or folders of them, one a line. Their failing tests rank first. Give the step the condition `!cancelled()`, or failed tests skip it."
  split:
    description: Set to `true` to add the change to the artifact in packs, each within the budget. There are four at most, or a model's `model-max-requests`.
  review:
    description: "Set to `false` to review only on `/context review`. Unset: `true` when `model` is set."
  review-forks:
    description: Set to `true` to review forks and non-writers unasked, which lets anyone spend the model's key.
  model:
    description: "Name of the model that reviews. Unset: nothing is sent to any model."
  model-provider:
    description: "`openai`, for any compatible server, or `anthropic`."
  model-url:
    description: "Base URL of the model's API. Unset: the provider's own."
  model-key:
    description: The model's API key, from a secret.
  model-max-requests:
    description: "Most packs that one review sends. Unset: 4."
  model-max-turns:
    description: "Most requests for one pack, for tools and the second pass. Unset: 12."
  model-total-tokens:
    description: "Tokens, in and out, after which a review starts no request. Unset: 1,000,000."
  model-pull-tokens:
    description: "Tokens, over all its reviews, after which a pull request is reviewed only on `/context review`. Unset: 3,000,000."
  model-max-tokens:
    description: "Most tokens in one answer of the model. Unset: 16,000."
  model-timeout:
    description: "Seconds for which the model's server may send nothing. Unset: 180."
  model-deadline:
    description: "Seconds from the step's start until the review posts what it has. Unset: 480."
  model-workspace:
    description: The workspace's ID, for an Anthropic key that can act in several.
  budget:
    description: "Most tokens in the Markdown. Unset: 10,000, or 15,000 above 500 changed lines."
  ignore:
    description: Globs of files that are never read or shown.
  focus:
    description: Paths, globs or symbols to favour over the rest.
  history:
    description: How many commits before the base to learn from; 0 for none.
  alpha:
    description: "PageRank damping: higher reaches further from the change."
  tau:
    description: "The least chance of being needed that pays for 50 tokens: higher says less, and 0 fills the budget."
  phi:
    description: "How a partial view counts: `sqrt` favours breadth."
  redact:
    description: Withhold secret files and mask credential-shaped strings.
  weights:
    description: Weight of each kind of edge in the graph.
  fail-on:
    description: Kinds of finding that make the run fail, as does a check for them that cannot finish. `unchecked` adds new syntax errors and names that a tool probably generates.
  comment-on:
    description: "`leads` opens a short comment, and only for a lead. `changes` posts the full report on each change that reaches other code."
  drafts:
    description: Comment on draft pull requests too.
  skip-label:
    description: Say nothing on a pull request that has this label. `fail-on` still applies.

outputs:
  markdown-path:
    description: Path of context.md, the change and its halo within the budget.
  json-path:
    description: Path of context.json, the same selection as data.
  html-path:
    description: Path of context.html, the same selection as a page to read.
  sarif-path:
    description: Path of leads.sarif, the leads and findings for code scanning.
  leads:
    description: Number of leads, from 0 to 5.
  tokens:
    description: Number of tokens in context.md.
  comment-url:
    description: URL of the comment, when one was written.
  artifact-url:
    description: URL of the artifact, when one was uploaded.

runs:
  using: node24
  main: dist/action.js
