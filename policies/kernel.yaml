# The commit-log checks of Linux's checkpatch.
rules:
  signoff: {signer: author, remediation: off, severity: error}
  empty-message: error
  no-fixup: error
  gerrit-id:
    rule: pattern
    in: description
    forbid: '(?i)^\s*Change-Id:'
    help: Remove Gerrit's Change-Id before sending the patch.
  pasted-diff:
    rule: pattern
    in: description
    forbid: '^\s*(diff --git a/|--- a/|\+\+\+ b/)'
    help: Leave diffs out of the message; patch(1) would apply them.
  cited-commit:
    rule: commit-reference
    forms: [mentions]
    min-length: 12
    require-title: true
  commit-reference: {forms: [fixes], min-length: 12, require-title: true, severity: warning}
  trailers:
    severity: warning
    people: true
    values: {Link: '^https?://', Closes: '^https?://'}
  report-link:
    rule: pattern
    in: description
    forbid: '(?i)^Reported-by:.*\n(?!(Closes|Link|Reported-by):)'
    severity: warning
    help: Follow Reported-by with a Closes line that links to the report.
  comment-line:
    rule: pattern
    in: description
    forbid: '^#'
    severity: warning
    help: Git drops lines that start with '#'. Indent this one.
  repeated-word:
    rule: pattern
    in: description
    forbid: '\b(?!long )([a-z]{2,}+) \1\b(?![-_/.:]\w)'
    severity: warning
    help: Remove the repeated word.
  tool-in-title:
    rule: pattern
    in: title
    forbid: '(?i)\b(checkpatch|sparse|smatch)\b[^:]'
    severity: warning
    help: Describe the change, not the tool that found the problem.
  body-length: warning
  body-line-length: {max: 75, severity: warning}
