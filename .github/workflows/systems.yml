# Builds the release on Linux, and tests it on real machines of each other kind.
name: Systems
on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/debian
      - run: ci/install-deps.sh release
      - run: make -s -j"$(nproc)" release
        env:
          COMMITGATE_RELEASES: ${{ github.server_url }}/${{ github.repository }}/releases/download
      - run: tests/packages/scenario.sh "$PWD/build/commitgate" >build/scenario.txt
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: |
            build/release
            build/scenario.txt

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - {runner: ubuntu-24.04-arm, archive: linux-arm64.tar.gz}
          - {runner: macos-latest, archive: macos-arm64.tar.gz}
          - {runner: macos-15-intel, archive: macos-x86_64.tar.gz}
          - {runner: windows-latest, archive: windows-x86_64.zip}
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: build
      - name: Install the release
        run: |
          mv build/release/commitgate-*-${{ matrix.archive }} build/archive
          ci/install.sh --archive build/archive --prefix "$PWD/build/installed"
      - name: Give the tests the shell and tools that they are written for
        if: runner.os == 'macOS'
        run: |
          brew install --quiet bash coreutils gnu-sed
          prefix=$(brew --prefix)
          printf '%s\n' "$prefix"/{bin,opt/coreutils/libexec/gnubin,opt/gnu-sed/libexec/gnubin} >>"$GITHUB_PATH"
      - name: Compare the reports with those of Linux
        run: tests/packages/scenario.sh "$PWD/build/installed/bin/commitgate" | diff build/scenario.txt -
      - name: Run the end-to-end tests that need nothing but git and jq
        run: |
          npm install --global bats
          BUILD=$PWD/build/installed/bin SANITIZED=1 tests/cli/run.sh \
            tests/cli/{rules,signoff,commit-msg,pre-push,hook-install}.bats
      - uses: ./ci/action
        with:
          tarball: build/archive
          range: HEAD^!

  build-on-macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: ci/install-deps.sh && brew install --quiet cmocka
      - run: make -s -j3 all test-unit
