- id: diffhalo
  name: diffhalo
  description: Points at the lines that a commit may have forgotten. Only a proven break stops the commit.
  language: node
  entry: diffhalo check --staged
  args: [--fail-on, "dangling-reference,stale-caller,missing-implementation"]
  pass_filenames: false
  always_run: true
  # Leads fail nothing, and pre-commit hides the output of a hook that passes.
  verbose: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
