api_version: 1
id: python
summary: The tests of each affected Python package
verify:
  - { id: test, packages: python, script: test, command: python3 -m pytest }
