# Only what nearly every project agrees on.
rules:
  empty-message: error
  no-fixup: error
  no-wip: error
  hidden-unicode: error
  title-length: {max: 72, severity: warning}
  blank-line: warning
  # Under a name of its own, so that adding `signoff` does not inherit these lax options.
  signoff-format: {rule: signoff, required: false, severity: warning}
