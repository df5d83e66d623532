version: 2
project_name: daymark

before:
  hooks: [.ci/notices]

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X daymark/internal/cli.version={{ .Version }}"]

archives:
  - format_overrides:
      - { goos: windows, formats: [zip] }
    files: [README.md, CHANGELOG.md, LICENSE, NOTICES.md, docs, graph/*.graphql]
