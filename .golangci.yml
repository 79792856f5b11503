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
        # Inside the engine, a package imports only those that the data has passed before it.
        engine-foundation:
          list-mode: lax
          files: ["${base-path}/internal/engine/table/*.go", "${base-path}/internal/engine/report/*.go", "${base-path}/internal/engine/fingerprint/*.go", "!$test"]
          deny: &upstream [{pkg: github.com/boatparity/boatparity/internal/engine, desc: see the flow of data in docs/architecture.md}]
        engine-sides:
          list-mode: lax
          files: ["${base-path}/internal/engine/sides/**", "!$test"]
          allow:
            - github.com/boatparity/boatparity/internal/engine/sides/
            - github.com/boatparity/boatparity/internal/engine/fingerprint
          deny: *upstream
        engine-formats:
          list-mode: lax
          files: ["${base-path}/internal/engine/formats/*.go", "${base-path}/internal/engine/formats/*/*.go", "${base-path}/internal/engine/structs/*.go", "!**/formattest/*.go", "!$test"]
          allow:
            - github.com/boatparity/boatparity/internal/engine/formats/
            - github.com/boatparity/boatparity/internal/engine/table
          deny: *upstream
        engine-compare:
          list-mode: lax
          files: ["${base-path}/internal/engine/condition/*.go", "${base-path}/internal/engine/compare/*.go", "!$test"]
          allow:
            - github.com/boatparity/boatparity/internal/engine/condition
            - github.com/boatparity/boatparity/internal/engine/report
            - github.com/boatparity/boatparity/internal/engine/table
          deny: *upstream
        engine-causes:
          list-mode: lax
          files: ["${base-path}/internal/engine/causes/*.go", "!$test"]
          allow:
            - github.com/boatparity/boatparity/internal/engine/compare
            - github.com/boatparity/boatparity/internal/engine/condition
            - github.com/boatparity/boatparity/internal/engine/report
            - github.com/boatparity/boatparity/internal/engine/table
          deny: *upstream
        engine-render:
          list-mode: lax
          files: ["${base-path}/internal/engine/render/*.go", "!$test"]
          allow:
            - github.com/boatparity/boatparity/internal/engine/report
            - github.com/boatparity/boatparity/internal/engine/sides/process
          deny: *upstream
        engine-check:
          list-mode: lax
          files: ["${base-path}/internal/engine/*.go", "${base-path}/internal/engine/partition/*.go", "!$test"]
          allow:
            - github.com/boatparity/boatparity/internal/engine/causes
            - github.com/boatparity/boatparity/internal/engine/compare
            - github.com/boatparity/boatparity/internal/engine/condition
            - github.com/boatparity/boatparity/internal/engine/fingerprint
            - github.com/boatparity/boatparity/internal/engine/formats
            - github.com/boatparity/boatparity/internal/engine/partition
            - github.com/boatparity/boatparity/internal/engine/report
            - github.com/boatparity/boatparity/internal/engine/sides/
            - github.com/boatparity/boatparity/internal/engine/table
          deny: *upstream
        engine-stored-answers:
          files: ["${base-path}/internal/engine/recording/*.go", "${base-path}/internal/engine/casefile/*.go", "${base-path}/internal/engine/verify/*.go", "!$test"]
          deny:
            - {pkg: github.com/boatparity/boatparity/internal/engine/search, desc: see the flow of data in docs/architecture.md}
            - {pkg: github.com/boatparity/boatparity/internal/engine/project, desc: see the flow of data in docs/architecture.md}
        engine-search:
          files: ["${base-path}/internal/engine/search/**", "!$test"]
          deny:
            - {pkg: github.com/boatparity/boatparity/internal/engine/project, desc: see the flow of data in docs/architecture.md}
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
