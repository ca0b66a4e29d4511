version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - exhaustive
    - gocritic
    - gosec
    - intrange
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wrapcheck
  settings:
    errcheck:
      exclude-functions:
        # A console or a buffer that cannot be written to has nowhere to say so.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    exhaustive:
      default-signifies-exhaustive: true
    gocritic:
      enabled-checks: [ruleguard]
      settings:
        ruleguard:
          failOn: all
          rules: ${base-path}/scripts/lint/rules.go
    gosec:
      excludes:
        - G104 # errcheck covers this, and knows which errors cannot happen.
        - G204 # The programs that are run are PostgreSQL's, and the bot in tests.
        - G304 # Reading the files that a user names is the program's job.
    nolintlint:
      require-explanation: true
      require-specific: true
    wrapcheck:
      # These name their own step, or only pass on the error of a function that they are given.
      extra-ignore-sigs: [step.Wrap(, .Enqueue(, .Tx(, .SaveIssue(, .SaveComments(, .SaveAllComments(, .AdvanceImport(, command.Mistake string, catalog.CheckSize(, Context).Err(]
      ignore-interface-regexps: ['^triage\.GitHub$']
      ignore-package-globs: [cmp, '*/internal/pace']
  exclusions:
    rules:
      # A failed job must say which step failed. These packages have the jobs' steps.
      - linters: [wrapcheck]
        path-except: internal/(triage|ingest|catalogsync|pace)/
      - linters: [wrapcheck]
        path: _test\.go$
      - linters: [errcheck]
        source: '^\s*defer [\w.]+\.Close\('
      # The kinds of job are one table, with one comment.
      - linters: [revive]
        source: '^func \(\w+\) Kind\(\) string'
      # A test makes its paths from its own files.
      - linters: [gosec]
        path: _test\.go$
        text: G703

formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/dejaplan/dejaplan]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
