name: Prepare Debian
description: Give a Debian container micromamba, and the libraries that earlier runs built.
runs:
  using: composite
  steps:
    - uses: mamba-org/setup-micromamba@v2
      with:
        micromamba-binary-path: /usr/local/bin/micromamba
        init-shell: none
    - uses: actions/cache@v4
      with:
        path: ~/.cache/commitgate
        key: libraries-${{ github.job }}-${{ hashFiles('ci/release/*', '.ci/run') }}
    - shell: bash
      run: git config --global --add safe.directory "$PWD"
