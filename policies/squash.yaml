# A short branch with no fixups or repeated titles, and a tidy squash message.
rules:
  max-commits: {max: 10, severity: error}
  no-fixup: error
  duplicate-title: error
  squash-message: error
