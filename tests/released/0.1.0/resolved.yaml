rules:
  empty-message:
    severity: 'error'
  no-fixup:
    severity: 'error'
  no-wip:
    severity: 'error'
  hidden-unicode:
    severity: 'error'
  title-length:
    severity: 'warning'
    min: 0
    max: 72
  blank-line:
    severity: 'warning'
    before-trailers: false
  signoff-format:
    rule: 'signoff'
    severity: 'warning'
    match: 'email'
    signer: 'author-or-committer'
    placement: 'anywhere'
    co-authors: false
    remediation: 'individual'
    required: false
    app-compatible: false
  signoff:
    severity: 'error'
    match: 'email'
    signer: 'author-or-committer'
    placement: 'anywhere'
    co-authors: false
    remediation: 'individual'
    required: true
    app-compatible: false
  conventional:
    severity: 'warning'
    types: ['build', 'chore', 'ci', 'docs', 'feat', 'fix', 'perf', 'refactor', 'revert', 'style', 'test']
    any-case: false
    scope: 'optional'
    scopes: []
    paths: {}
    breaking: 'any'
    max-description: 'none'
