# Pushing the tag vVERSION publishes that release, once it has passed on every system.
name: Release
on:
  push:
    tags: ['v*']
permissions:
  contents: read
jobs:
  systems:
    uses: ./.github/workflows/systems.yml
  publish:
    needs: systems
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - name: Check that the tag names the program's version
        run: test -f "release/commitgate-${GITHUB_REF_NAME#v}-linux-x86_64.tar.gz"
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes 'See docs/changelog.md.' release/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
