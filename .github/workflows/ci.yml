name: CI

on:
  push:
    branches: [main]
  pull_request:
  # Nothing is pinned, so this tries the newest dependencies. We use private parts of several.
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.10", "3.14", "3.15"]
    # Debian, since Ubuntu's Chromium and Firefox come only as snaps.
    container:
      image: python:${{ matrix.python }}-bookworm
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run

  other-systems:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install -e ".[test]"
      - run: pytest
      - run: pytest --slow tests/course/marking/test_run_all.py tests/course/marking/test_kernel_limits.py

  other-runners:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install -e ".[test,runners]"
      - run: pytest --slow -m runners tests/course/validating
