rules:
  empty-message:
    severity: 'off'
  no-fixup:
    severity: 'off'
  no-wip:
    severity: 'off'
  hidden-unicode:
    severity: 'off'
  title-length:
    severity: 'off'
    min: 5
    max: 72
  blank-line:
    severity: 'off'
    before-trailers: true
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
    severity: 'off'
    match: 'name-and-email'
    signer: 'author'
    placement: 'anywhere'
    co-authors: false
    remediation: 'off'
    required: true
    app-compatible: true
  title-tags:
    severity: 'off'
    required: true
    allowed: []
    aliases: {}
    forbidden: []
    max: 'none'
    paths: {}
  skip-ci:
    severity: 'off'
    paths: ['docs/**', 'doc/**', '*.md', '*.rst', '*.adoc']
  max-commits:
    severity: 'off'
    max: 10
  duplicate-title:
    severity: 'off'
  squash-message:
    severity: 'off'
    max-bullets: 10
    max-bytes: 8192
    max-repeats: 2
  conventional:
    severity: 'off'
    types: ['build', 'chore', 'ci', 'docs', 'feat', 'fix', 'perf', 'refactor', 'revert', 'style', 'test']
    any-case: false
    scope: 'optional'
    scopes: []
    paths: {}
    breaking: 'any'
    max-description: 'none'
  title-case:
    severity: 'off'
    style: 'lower-first'
  title-punctuation:
    severity: 'off'
    forbidden: '?:!.,;'
    ellipsis: true
  whitespace:
    severity: 'off'
    title: ['leading', 'trailing', 'tab']
    body: ['trailing', 'tab']
  body-line-length:
    severity: 'off'
    max: 75
    exempt: []
  title-words:
    severity: 'off'
    forbidden: ['WIP']
    vague: false
  body-length:
    severity: 'off'
    required: true
    min: 20
    max: 'none'
    max-lines: 'none'
    count-trailers: true
  identity:
    severity: 'off'
    who: ['author']
    name: []
    email: []
    domains: []
    listed-in: []
    noreply: true
    placeholders: true
  gerrit-id:
    rule: 'pattern'
    severity: 'error'
    help: 'Remove Gerrit''s Change-Id before sending the patch.'
    in: 'body'
    require: []
    forbid: ['(?i)^\s*Change-Id:']
  pasted-diff:
    rule: 'pattern'
    severity: 'error'
    help: 'Leave diffs out of the message; patch(1) would apply them.'
    in: 'body'
    require: []
    forbid: ['^\s*(diff --git a/|--- a/|\+\+\+ b/)']
  cited-commit:
    rule: 'commit-reference'
    severity: 'error'
    forms: ['mentions']
    min-length: 12
    require-title: true
  commit-reference:
    severity: 'off'
    forms: ['fixes']
    min-length: 12
    require-title: true
  trailers:
    severity: 'off'
    required: []
    forbidden: []
    allowed: []
    values:
      Link: ['^https?://']
      Closes: ['^https?://']
    unique: []
    duplicates: true
    spelling: true
    people: true
    co-developed-by: true
  report-link:
    rule: 'pattern'
    severity: 'warning'
    help: 'Follow Reported-by with a Closes line that links to the report.'
    in: 'body'
    require: []
    forbid: ['(?i)^Reported-by:.*\n(?!(Closes|Link|Reported-by):)']
  comment-line:
    rule: 'pattern'
    severity: 'warning'
    help: 'Git drops lines that start with ''#''. Indent this one.'
    in: 'body'
    require: []
    forbid: ['^#']
  repeated-word:
    rule: 'pattern'
    severity: 'warning'
    help: 'Remove the repeated word.'
    in: 'body'
    require: []
    forbid: ['\b(?!long )([a-z]{2,}+) \1\b(?![-_/.:]\w)']
  tool-in-title:
    rule: 'pattern'
    severity: 'warning'
    help: 'Describe the change, not the tool that found the problem.'
    in: 'title'
    require: []
    forbid: ['(?i)\b(checkpatch|sparse|smatch)\b[^:]']
  title-mood:
    severity: 'off'
    allowed: []
  issue-reference:
    severity: 'off'
    mode: 'require'
    references: ['#[0-9]+\b', '/issues/[0-9]+\b']
    closing: ['(?i)\b(close[sd]?|fix(e[sd])?|resolve[sd]?):? +(([\w.-]+/[\w.-]+)?#|https?://\S+/issues/)[0-9]+\b']
  signature:
    severity: 'off'
    allowed-signers: []
    keyring: []
    signer: 'committer'
  no-merge:
    severity: 'off'
  empty-commit:
    severity: 'off'
  changed-files:
    severity: 'off'
    max: 'none'
    forbidden: []
    allowed: []
    mentioned: []
  branch-name:
    severity: 'off'
    allowed: []
    forbidden: []
  pattern:
    severity: 'off'
    in: 'message'
    require: []
    forbid: []
pull-request:
  rules:
    conventional:
      severity: 'error'
      types: ['build', 'chore', 'ci', 'docs', 'feat', 'fix', 'perf', 'refactor', 'revert', 'style', 'test']
      any-case: false
      scope: 'optional'
      scopes: []
      paths: {}
      breaking: 'any'
      max-description: 'none'
overrides:
- when:
    author:
    - matches: '\[bot\]@users\.noreply\.github\.com$'
  rules:
    signoff:
      severity: 'off'
  reason: 'The DCO app skips bot accounts.'
- when:
    kind: ['revert']
  rules:
    body-line-length:
      severity: 'off'
    blank-line:
      severity: 'off'
  reason: 'Git wrote the message of a revert.'
- when:
    title: ['^v?[0-9]+\.[0-9]+\.[0-9]+([-+][0-9A-Za-z.+-]+)?( \[(skip.ci|ci.skip)\])?$']
  rules:
    conventional:
      severity: 'off'
  reason: 'Release tools title a commit with the bare version.'
- when:
    kind: ['merge', 'revert']
  rules:
    whitespace:
      severity: 'off'
    blank-line:
      severity: 'off'
    body-length:
      severity: 'off'
    body-line-length:
      severity: 'off'
    identity:
      severity: 'off'
  reason: 'Git wrote the message of a merge or a revert.'
waivers:
- commit: '1234567abc'
  rules: ['signoff']
  reason: 'Agreed.'
