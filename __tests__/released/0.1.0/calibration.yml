# Searched on 18 commits. On 10 held out, the best settings gain 0.998 (p = 0.00).
# They win: put this in .github/diffhalo.yml.
alpha: 0.5
tau: 0.02
weights:
  call: 1
  reference: 0.8
  modifies: 0.9
  type: 0.6
  inherits: 0.9
  overrides: 2.13
  containment: 0.3
  import: 0.12
  test: 0.24
  config: 0.7
  documents: 1
  co-change: 0.3
  lexical: 0.5
  reverse: 0.7
success: 0
