# Untried: this workflow has never run, and the macOS and Windows recipes have never been built.
name: Package

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-22.04 # The package needs a glibc as new as its builder's.
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Build
        run: sudo make package PYTHON="$(command -v python)"
      - name: Install and use it
        run: sudo make package-test PYTHON="$(command -v python)"
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: dist/*.deb
          if-no-files-found: error

  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: macos, runner: macos-latest, made: dmg, app: dist/Hermes Desktop.app/Contents/MacOS/hermes-desktop }
          - { name: windows, runner: windows-latest, made: exe, app: dist/hermes-desktop/hermes-desktop.exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Build
        run: python packaging/bootstrap.py package
      - name: Start it
        shell: bash
        env:
          APP: ${{ matrix.app }}
        run: |
          "$APP" add "A card"
          "$APP" list | grep "A card"
          "$APP" -c "import xllamacpp, hermes_desktop.window.application"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: |
            dist/*.${{ matrix.made }}
            dist/*.zip
          if-no-files-found: error
