# A pull request's description links an issue and has a block for the release notes.
# HTML comments that the template left behind are ignored.
extends: [default]

pull-request:
  rules:
    issue-reference:
      mode: require-closing
      help: 'Link the issue that this resolves, as in "Fixes #123".'
    release-note:
      rule: pattern
      in: description
      require: '^```release-note\s*\n\s*[^\s`]'
      help: Add a ```release-note block. Write NONE in it if users will see no change.

overrides:
  - when: {author: ['dependabot[bot]', 'renovate[bot]']}
    rules: {title-length: off}
    pull-request:
      rules: {issue-reference: off, release-note: off}
    reason: Dependency updates have no issue, and need no note.
