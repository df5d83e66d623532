version: "2"

run:
  allow-parallel-runners: true
  build-tags: [long, record]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    # Imports point one way: resolvers → rooms → store → conn → layout → checkin.
    depguard:
      rules:
        checkin:
          list-mode: strict
          files: ["**/checkin/*.go", "**/checkin/days/*.go", "!$test"]
          allow: [$gostd, daymark/checkin/days, daymark/checkin/fault]
          deny:
            - { pkg: os, desc: the rules do no I/O }
            - { pkg: net, desc: the rules do no I/O }
        layout:
          list-mode: lax
          files: ["**/store/internal/layout/*.go", "!$test"]
          allow: [daymark/checkin]
          deny:
            - { pkg: daymark/, desc: the layout knows only the rules }
            - { pkg: github.com/redis, desc: the layout does no I/O }
        conn:
          list-mode: lax
          files: ["**/store/internal/conn/*.go", "!$test"]
          allow: [daymark/store/internal/layout, daymark/checkin/fault]
          deny:
            - { pkg: daymark/, desc: conn does not know what the keys hold }
        store:
          list-mode: lax
          files: ["**/store/*.go", "!$test"]
          allow: [daymark/store/internal/, daymark/checkin]
          deny:
            - { pkg: daymark/, desc: the store sits below its rooms }
        rooms:
          list-mode: lax
          files: ["**/store/*/*.go", "!$test"]
          allow: [daymark/store, daymark/checkin]
          deny:
            - { pkg: daymark/, desc: a room knows only the rules and the store }
        product:
          list-mode: lax
          files: ["!**/internal/testing/**", "!$test"]
          deny:
            - { pkg: daymark/internal/testing, desc: only tests use these }
        resolvers:
          list-mode: lax
          files: ["**/resolvers/*.go", "**/graph/*.go", "!$test"]
          deny:
            - { pkg: github.com/redis, desc: only the store talks to Redis }
            - { pkg: daymark/internal/server, desc: the server imports the resolvers }
            - { pkg: daymark/internal/cli, desc: the command line imports everything else }
  exclusions:
    presets: [comments, std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofumpt]
  settings:
    # Without it, a module name with no dot is sorted in with the standard library.
    gofumpt: { module-path: daymark }
