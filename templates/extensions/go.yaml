api_version: 1
id: go
summary: The tests of each affected Go module
verify:
  - { id: test, packages: go, script: test, command: go test ./... }
runners:
  - id: go
    format: go
    subcommand: 'go +test( +-C[ =]\S+)?'
    # Where the output goes to another program, it must stay as that program expects it.
    unless: '(?<!\|)\|(?!\|)|>(?!&)|-json\b|\s-c\b'
    args: [-json]
    select: ["{file}"]
    select_in_place_of: ./...
