name: Dejaplan
description: Labels, links and answers a Terraform provider's reports of "Provider produced inconsistent final plan" and of crashes.
branding:
  icon: repeat
  color: purple

outputs:
  verdict:
    description: none, new, known, fixed or regression
    value: ${{ steps.run.outputs.verdict }}
  signature:
    description: The id of the known bug that the issue matches, if any
    value: ${{ steps.run.outputs.signature }}
  duplicate_of:
    description: The number of the issue's original, if it has one
    value: ${{ steps.run.outputs.duplicate_of }}
  similar:
    description: The numbers of up to three issues that may be related, with spaces between them
    value: ${{ steps.run.outputs.similar }}
  fixed_in:
    description: The version that the reporter is asked to upgrade to, if any
    value: ${{ steps.run.outputs.fixed_in }}

runs:
  using: composite
  steps:
    # GitHub would mail a failure to whoever filed the issue or commented. The daily run fails in their place.
    - id: download
      continue-on-error: ${{ startsWith(github.event_name, 'issue') }}
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action-download"
    - if: steps.download.outputs.found == 'false'
      continue-on-error: ${{ startsWith(github.event_name, 'issue') }}
      uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
      with:
        go-version: "1.26"
        check-latest: true
        cache: false
    - id: build
      if: steps.download.outputs.found == 'false'
      continue-on-error: ${{ startsWith(github.event_name, 'issue') }}
      shell: bash
      env:
        PROGRAM: ${{ steps.download.outputs.program }}
      run: go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -tags nomsgpack -o "$PROGRAM" ./cmd/bot
    - id: run
      if: steps.download.outputs.found == 'true' || steps.build.outcome == 'success'
      shell: bash
      env:
        GITHUB_TOKEN: ${{ github.token }}
        PROGRAM: ${{ steps.download.outputs.program }}
      run: '"$PROGRAM" action'
