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
      # Each group may import only what is listed for it. Other modules are free.
      rules:
        boatrace:
          list-mode: lax
          files: ["${base-path}/boatrace/*.go", "!$test"]
          allow:
            - github.com/boatparity/boatparity/internal/base
          deny: [{pkg: github.com/boatparity/boatparity/, desc: see the map in docs/architecture.md}]
        legacy:
          list-mode: lax
          files: ["${base-path}/legacy/**", "!$test"]
          allow:
            - github.com/boatparity/boatparity/boatrace
            - github.com/boatparity/boatparity/internal/shared
          deny: [{pkg: github.com/boatparity/boatparity/, desc: see the map in docs/architecture.md}]
        optimized:
          list-mode: lax
          files: ["${base-path}/optimized/**", "!$test"]
          allow:
            - github.com/boatparity/boatparity/optimized
            - github.com/boatparity/boatparity/boatrace
            - github.com/boatparity/boatparity/internal/shared
            - github.com/boatparity/boatparity/internal/base
          deny: [{pkg: github.com/boatparity/boatparity/, desc: see the map in docs/architecture.md}]
        synth:
          list-mode: lax
          files: ["${base-path}/synth/**", "!$test"]
          allow:
            - github.com/boatparity/boatparity/boatrace
            - github.com/boatparity/boatparity/internal/shared
            - github.com/boatparity/boatparity/internal/base
          deny: [{pkg: github.com/boatparity/boatparity/, desc: see the map in docs/architecture.md}]
        harness:
          list-mode: lax
          files: ["${base-path}/harness/**", "!$test"]
          allow:
            - github.com/boatparity/boatparity/boatrace
            - github.com/boatparity/boatparity/internal/boatcheck
            - github.com/boatparity/boatparity/internal/engine
            - github.com/boatparity/boatparity/internal/base
          deny: [{pkg: github.com/boatparity/boatparity/, desc: see the map in docs/architecture.md}]
        paritytest:
          list-mode: lax
          files: ["${base-path}/paritytest/**", "!$test"]
          allow:
            - github.com/boatparity/boatparity/internal/engine
            - github.com/boatparity/boatparity/internal/base
          deny:
            - {pkg: github.com/boatparity/boatparity/, desc: see the map in docs/architecture.md}
            - {pkg: github.com/sebdah/goldie, desc: it adds flags to every test that imports it}
        base:
          list-mode: lax
          files: ["${base-path}/internal/base/**", "!$test"]
          allow:
            - github.com/boatparity/boatparity/internal/base
          deny: [{pkg: github.com/boatparity/boatparity/, desc: see the map in docs/architecture.md}]
        engine:
          list-mode: lax
          files: ["${base-path}/internal/engine/**", "!$test"]
          allow:
            - github.com/boatparity/boatparity/internal/engine
            - github.com/boatparity/boatparity/internal/base
          deny: [{pkg: github.com/boatparity/boatparity/, desc: see the map in docs/architecture.md}]
        shared:
          list-mode: lax
          files: ["${base-path}/internal/shared/**", "!$test"]
          allow:
            - github.com/boatparity/boatparity/internal/shared
            - github.com/boatparity/boatparity/boatrace
            - github.com/boatparity/boatparity/internal/base
          deny: [{pkg: github.com/boatparity/boatparity/, desc: see the map in docs/architecture.md}]
        repo:
          list-mode: lax
          files: ["${base-path}/internal/repo/**", "!$test"]
          allow:
            - github.com/boatparity/boatparity/internal/repo
            - github.com/boatparity/boatparity/boatrace
            - github.com/boatparity/boatparity/internal/shared
            - github.com/boatparity/boatparity/internal/base
          deny: [{pkg: github.com/boatparity/boatparity/, desc: see the map in docs/architecture.md}]
        jobs:
          list-mode: lax
          files: ["${base-path}/internal/jobs/**", "!$test"]
          allow:
            - github.com/boatparity/boatparity/internal/jobs
            - github.com/boatparity/boatparity/optimized
            - github.com/boatparity/boatparity/internal/repo
            - github.com/boatparity/boatparity/boatrace
            - github.com/boatparity/boatparity/internal/shared
            - github.com/boatparity/boatparity/internal/base
          deny: [{pkg: github.com/boatparity/boatparity/, desc: see the map in docs/architecture.md}]
        cli:
          list-mode: lax
          files: ["${base-path}/internal/cli/**", "!$test"]
          allow:
            - github.com/boatparity/boatparity/internal/jobs
            - github.com/boatparity/boatparity/optimized
            - github.com/boatparity/boatparity/internal/repo
            - github.com/boatparity/boatparity/boatrace
            - github.com/boatparity/boatparity/internal/shared
            - github.com/boatparity/boatparity/internal/base
          deny: [{pkg: github.com/boatparity/boatparity/, desc: see the map in docs/architecture.md}]
        boatcheck:
          files: ["${base-path}/internal/boatcheck/**", "!$test"]
          deny:
            - {pkg: github.com/boatparity/boatparity/internal/cli, desc: see the map in docs/architecture.md}
            - {pkg: github.com/boatparity/boatparity/internal/dev, desc: see the map in docs/architecture.md}
            - {pkg: github.com/boatparity/boatparity/harness, desc: see the map in docs/architecture.md}
        programs:
          files: ["${base-path}/cmd/**", "!$test"]
          deny: [{pkg: github.com/boatparity/boatparity/internal/dev, desc: no program that ships imports it}]
        # These two hold for tests as well.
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
