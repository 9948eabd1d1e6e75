# The verdicts of GitHub's DCO app with its default settings, except that stray spaces are forgiven.
rules:
  signoff:
    severity: error
    match: name-and-email
    merges: false
    remediation: off
    app-compatible: true
overrides:
  - when:
      author: {matches: '\[bot\]@users\.noreply\.github\.com$'}
    rules: {signoff: off}
    reason: The DCO app skips bot accounts.
