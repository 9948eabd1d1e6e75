# The verdicts of GitHub's DCO app with its default settings, except that stray spaces are forgiven.
rules:
  signoff:
    severity: error
    match: name-and-email
    merges: false
    keys: [Signed-off-by]
    remediation: off
    app-compatible: true
overrides:
  - when:
      # The app asks GitHub whether the account is a bot's. In git, such accounts look like this.
      author:
        - {matches: '\[bot\]@users\.noreply\.github\.com$'}
        - {matches: '\[bot\] <[^<>]+@(users\.noreply\.)?github\.com>$'}
        - {matches: '^\d+\+Copilot@users\.noreply\.github\.com$'}
    rules: {signoff: off}
    reason: The DCO app skips bot accounts.
