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
    - id: download
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action-download"
    - if: steps.download.outputs.found != 'true'
      uses: actions/setup-go@v6
      with:
        go-version: ${{ steps.download.outputs.go-version }}
        cache: false
    - if: steps.download.outputs.found != 'true'
      shell: bash
      env:
        PROGRAM: ${{ steps.download.outputs.program }}
      run: go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$PROGRAM" ./cmd/bot
    - id: run
      shell: bash
      env:
        GITHUB_TOKEN: ${{ github.token }}
        PROGRAM: ${{ steps.download.outputs.program }}
      run: '"$PROGRAM" action'
