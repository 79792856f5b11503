version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - exhaustive
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - testifylint
    - thelper
    - unconvert
    - unparam
    - usetesting
  settings:
    depguard:
      rules:
        legacy-is-independent:
          files: ["**/legacy/*.go"]
          deny:
            - pkg: github.com/boatparity/boatparity/optimized
              desc: the reference must not share code with what it checks
        optimized-is-independent:
          files: ["**/optimized/**"]
          deny:
            - pkg: github.com/boatparity/boatparity/legacy
              desc: the reference must not share code with what it checks
    errcheck:
      # A terminal that cannot be written to cannot be told so. Results are
      # written through a buffer whose error is checked.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/boatparity/boatparity]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
