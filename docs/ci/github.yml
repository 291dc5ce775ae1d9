# Save as .github/workflows/casefile.yml, and make the lint and gate jobs required checks.
name: casefile
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  # A tarball from `npm pack` at a fixed address, or a git URL that ends in a commit.
  CASEFILE: https://example.com/casefile-0.1.0.tgz
  BASE: origin/${{ github.base_ref }}

jobs:
  lint:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - &checkout
        uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      - &node
        uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - &install
        name: Install casefile
        run: |
          npm install --prefix "$RUNNER_TEMP/casefile" "$CASEFILE"
          echo "$RUNNER_TEMP/casefile/node_modules/.bin" >> "$GITHUB_PATH"
      - run: docs lint --since "$BASE" --format github

  # This job runs the branch's own commands. Give it no secrets.
  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - *checkout
      - *node
      - *install
      # Install here what your tests and your tasks' commands need, such as `npm ci`.
      - run: ai merge --base "$BASE" --run

  # Apart from the gate, so that none of the branch's code has run where the report is made.
  report:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - *checkout
      - *node
      - *install
      - run: |
          docs export --base "$BASE" --out "$RUNNER_TEMP/report.html"
          docs export --base "$BASE" --format md --out - >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with:
          path: ${{ runner.temp }}/report.html
          archive: false

  site:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment: github-pages
    concurrency: pages
    steps:
      - *checkout
      - *node
      - *install
      - run: docs build --public --out "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site
      - uses: actions/deploy-pages@v4
