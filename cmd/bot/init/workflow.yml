# Dejaplan answers reports of "Provider produced inconsistent final plan", crashes and the like.
# Its settings are in .github/dejaplan.yml.
name: Dejaplan

on:
  issues:
    types: [opened, edited, closed, reopened, unlabeled, deleted]
  issue_comment:
  release:
    types: [published, released]
  # A release that a workflow publishes, as GoReleaser does, starts no other workflow.
  # If yours is not named Release, put its name here.
  workflow_run:
    workflows: [Release]
    types: [completed]
  # These two rebuild the review issue, if the settings turn that on.
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:
  pull_request:
    paths: [.github/dejaplan.yml, .github/dejaplan.yaml, .github/dejaplan/**]

permissions: {}

jobs:
  triage:
    if: github.event_name != 'pull_request' && !github.event.issue.pull_request
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read # the settings, the source and the releases
      issues: write # labels, comments and the review issue
      pull-requests: read # which pull request closed an issue
    # Two runs on one issue could both comment. All runs for the review issue count as on one issue.
    concurrency:
      group: >-
        dejaplan-${{
          (github.event_name == 'schedule' || github.event_name == 'workflow_dispatch' ||
            github.event.issue.user.login == 'github-actions[bot]' &&
              (startsWith(github.event.issue.body, '<!-- dejaplan: review -->') || github.event.issue.title == 'Dejaplan: suggestions to review'))
          && 'review' || github.event.issue.number || 'release' }}
      cancel-in-progress: false
    steps:
      - uses: actions/checkout@v5
        with:
          # The summary shows the lines that an error points at. Add "fetch-depth: 0" to have them at
          # the reporter's version, with the commits that may have caused or fixed it.
          # Add "sparse-checkout: .github" to do without.
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - uses: OWNER/NAME@REF

  check:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      issues: read # to try the signatures on earlier reports
    steps:
      - uses: actions/checkout@v5
        with:
          sparse-checkout: .github
          persist-credentials: false
      - uses: OWNER/NAME@REF
