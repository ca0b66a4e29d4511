# Dejaplan answers reports of "Provider produced inconsistent final plan", crashes and the like.
# Its settings are in .github/dejaplan.yml.
name: Dejaplan

# The workflow_run trigger is safe here: that job runs no code of the repository's, and reads nothing from the other run.
# The comment on the next line tells that to zizmor, a security linter for workflows.
on: # zizmor: ignore[dangerous-triggers]
  issues:
    types: [opened, edited, closed, reopened, unlabeled, deleted]
  issue_comment:
  release:
    types: [published, released]
  # A release that a workflow publishes, as GoReleaser does, starts no other workflow.
  # So these are the names of the workflows that publish yours.
  workflow_run:
    workflows: RELEASE_WORKFLOWS
    types: [completed]
  # The daily run, or one that you start, checks the settings, finishes telling reporters of a release, and rebuilds the review issue.
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:
  pull_request:
    paths: [.github/dejaplan.yml, .github/dejaplan.yaml, .github/dejaplan/**]

permissions: {}

jobs:
  triage:
    if: >-
      github.event_name != 'pull_request' && !github.event.issue.pull_request &&
      !startsWith(github.event.workflow_run.event, 'pull_request')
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
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        continue-on-error: true # Dejaplan can do without it, and a failure would be mailed to the reporter.
        with:
          # The summary shows the lines that an error points at. Add "fetch-depth: 0" to have them at
          # the reporter's version, with the commits that may have caused or fixed it.
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - uses: OWNER/NAME@REF

  check:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      issues: read # to try a changed known bug on earlier reports
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          sparse-checkout: .github
          persist-credentials: false
      - uses: OWNER/NAME@REF
