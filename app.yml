# The GitHub App's manifest: what to choose when registering it. See docs/app.md.
name: diffhalo
description: Shows the callers, definitions and tests that a pull request's diff leaves out.
public: false

# Installation events reach every app without being listed.
default_events:
  - check_run # Re-run
  - check_suite # Re-run all
  - issue_comment
  - merge_group
  - pull_request

default_permissions:
  checks: write # the check run and its annotations, which also tell what a crash left undone
  contents: read # the commits, and the base branch's config and review instructions; write also resolves fixed threads
  issues: read # GitHub asks for it before it sends issue_comment
  merge_queues: read # GitHub asks for it before it sends merge_group
  metadata: read # who may run /context
  pull_requests: write # comments, reactions and reviews
