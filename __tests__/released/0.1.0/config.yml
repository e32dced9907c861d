# Every option of the release.
budget: 8k
ignore:
  - docs/**
  - "**/*.{snap,svg}"
focus: totalPrice, src/**
history: 1,000
alpha: 0.5
tau: 0.02
phi: min
strategy: repo-map
closure: yes
depth: 2
success: 0.4
redact: on
weights:
  call: 1
  reference: 0.8
  modifies: 0.9
  type: 0.6
  inherits: 0.9
  overrides: 0.85
  containment: 0.3
  import: 0.3
  test: 0.6
  config: 0.7
  documents: 0.4
  co-change: 0.3
  lexical: 0.2
  reverse: 0.7
fail-on: [dangling-reference, stale-caller, missing-implementation, stale-mention, usual-companion]
drafts: false
skip-label: quiet
