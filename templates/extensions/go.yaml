api_version: 1
id: go
summary: The tests of each affected Go module
verify:
  - { id: test, packages: go, script: test, command: go test ./... }
