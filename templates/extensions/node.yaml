api_version: 1
id: node
summary: The `test` script of each affected Node package
verify:
  - { id: test, packages: node, script: test, command: npm test }
runners:
  - id: vitest
    format: jest
    node_script: '^vitest(\.mjs)?$'
    unless: '--outputFile(\.json)?[= ]|--reporter[= ]json|(^| )(bench|init|list|--version)( |$)'
    args:
      - { add: --reporter=default, unless: --reporter }
      - --reporter=json
      - --outputFile.json={results}
    select: ["{file}"]
  - id: jest
    format: jest
    node_script: '^jest(\.js)?$'
    unless: --(json|outputFile|listTests|showConfig|clearCache|version)\b
    args: [--json, "--outputFile={results}"]
    select: ["{pattern}"]
  - id: node
    format: node
    node_option: --test
    args:
      - { add: "--test-reporter={usual_reporter}", unless: "--test-reporter[= ]" }
      - { add: --test-reporter-destination=stdout, unless: --test-reporter-destination }
      - --test-reporter={our_reporter}
      - --test-reporter-destination={results}
    select: ["{file}"]
