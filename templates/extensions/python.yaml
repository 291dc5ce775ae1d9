api_version: 1
id: python
summary: The tests of each affected Python package
verify:
  - { id: test, packages: python, script: test, command: python3 -m pytest }
runners:
  - id: pytest
    format: junit
    subcommand: '((uv|poetry|pdm|hatch|pipenv) +run +)?(\S*/)?((python[\d.]*|coverage +run) +-m +)?pytest'
    variable: PYTEST_ADDOPTS
    unless: --junit-?xml
    # The newer family warns of `record_property`, and a project may make warnings errors.
    args: ["--junitxml={results}", --override-ini=junit_family=xunit1]
    select: ["{file}"]
    guest_args: [--continue-on-collection-errors, --maxfail=0, "--override-ini=cache_dir={results}.cache"]
    # An install from the copy would point the user's environment at a folder that is about to be removed.
    guest_env: { PYTHONDONTWRITEBYTECODE: "1", UV_NO_SYNC: "1", PIP_DRY_RUN: "1" }
