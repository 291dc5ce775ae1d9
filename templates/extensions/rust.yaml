api_version: 1
id: rust
summary: Cargo's tests, and the commands `ai cargo` and `ai cargo-cache`
verify:
  - { id: test, packages: rust, command: cargo test }
runners:
  - id: cargo
    format: cargo
    subcommand: cargo +test
    unless: '\s(-q|--quiet|--nocapture|--no-capture|--no-run)\b'
    guest_args: [--no-fail-fast]
    inline_tests: '#\[(cfg\(test\)|test)\]'
commands:
  cargo-metadata: { executable: cargo, args: [metadata, --no-deps, --format-version, "1"], timeout_seconds: 120 }
