# The commit-log checks of Linux's checkpatch. docs/kernel.md says where the two differ.
rules:
  signoff:
    severity: error
    signer: author
    remediation: off
    people-only: true
    keys: [Signed-off-by]
    # A merge is not a patch, and checkpatch never sees one.
    merges: false
  empty-message: error
  no-fixup: error
  gerrit-id:
    rule: pattern
    in: description
    forbid: '(?i)^\h*Change-Id:'
    help: Remove Gerrit's Change-Id before sending the patch.
  pasted-diff:
    rule: pattern
    in: description
    forbid: '^\h*(diff (-\S+ )*a/\S+ b/|---\h+a/|\+\+\+\h+b/|@@ -[0-9]+,[0-9]+ \+[0-9]+,[0-9]+ @@)'
    help: Leave diffs out of the message; patch(1) would apply them.
  cited-commit:
    rule: commit-reference
    forms: [mentions, bare]
    min-length: 12
    require-title: true
    style: kernel
    unknown: warn
  address:
    rule: pattern
    in: description
    forbid: '(?i)^\h*(?!Assisted-by:)([\w-]+by|To|Cc):(?!.*<\S+@\S+>|\h*\S+@\S).*'
    help: Name the person as 'Name <address>', or give the address alone.

  commit-reference:
    forms: [fixes]
    min-length: 12
    require-title: true
    style: kernel
    unknown: warn
    severity: warning
  fixes-line:
    rule: pattern
    in: description
    forbid: '^(?!Fixes: [0-9a-f]{7,}( \(.*\).*)?$)\h*(?i:fixes:?\h*(commit\h*)?[0-9a-f]{5,}\b)'
    severity: warning
    help: 'Write ''Fixes: ID ("title")'' on one line, with at least 12 digits of the id in lower case.'
  missing-fixes:
    rule: pattern
    in: description
    forbid: '(?s)\A(?!.*^(This reverts commit|\h*(?i:fixes:?\h*(commit\h*)?[0-9a-f]{5}))).*?\K(stable@|syzkaller|Call Trace:|(UB|BUG: K[A-Z])SAN: )'
    severity: warning
    help: This reads as a bug fix. Name the commit that brought the bug in a Fixes line.
  trailers:
    severity: warning
    style: true
    allowed:
      - Signed-off-by
      - Co-developed-by
      - Acked-by
      - Tested-by
      - Reviewed-by
      - Reported-by
      - Suggested-by
      - Assisted-by
      - {matches: '(?i)(?<!by)$|-(acked|tested|reviewed|reported|suggested)-by$'}
    values: {Link: '^https?://', Closes: '^https?://', Assisted-by: '\S'}
  indented-tag:
    rule: pattern
    in: description
    forbid: '(?i)^\h+([\w-]+by|To|Cc):'
    severity: warning
    help: Start the tag in the first column.
  after-address:
    rule: pattern
    in: description
    forbid: '(?i)^(?!Assisted-by:)([\w-]+by|To|Cc):(.*<\S+@\S+>|\h*[^\s<]+@\S++)\h*+(?!#.|\(.+\)\h*$)\K.+'
    severity: warning
    help: After the address, put only a comment that starts with '#' or is in parentheses.
  stable-address:
    rule: pattern
    in: description
    forbid: '(?i)^Cc:\h*+([^<\n]+<stable@(vger\.)?kernel\.org>|<?stable@(vger\.)?kernel\.org>?\h*\()'
    severity: warning
    help: Give the stable list no name, and start any comment with '#'.
  report-link:
    rule: pattern
    in: description
    forbid: '(?i)^Reported-(and-tested-)?by:.*+(?!\nCloses:)'
    severity: warning
    help: Follow Reported-by with a Closes line that links to the report.
  link-tag:
    rule: pattern
    in: description
    forbid: '^\h*(?!Link:|Closes:)\w+:\h*http'
    severity: warning
    help: Give a link as 'Link:' or 'Closes:'. Notes on earlier versions belong below the '---' line.
  old-archive:
    rule: pattern
    in: description
    forbid: '(?i)https?://\S*\b(lkml\.org|marc\.info|spinics\.net|mail-archive\.com|lists\.infradead\.org|(ozlabs|alsa-project)\.org/pipermail|freedesktop\.org/archives/dri-devel)'
    severity: warning
    help: Link to the message on lore.kernel.org.
  comment-line:
    rule: pattern
    in: description
    forbid: '^#'
    severity: warning
    help: Git drops lines that start with '#'. Indent this one.
  repeated-word:
    rule: pattern
    in: body
    # The last part steps over a whole word, or over the rest of a line of `ls -l`.
    forbid: '(?=([A-Z]?[a-z]{2,}+) (?i:\1)(?![^\s.,;?!]))(?<!\bstruct |\bunion |\benum )(?!long |(?!(add|added|bad|be) )[a-fA-F]+ )\S+ \w+|([-bcdlps][-rwxsStT]{9}.*|\S+\s*)(*SKIP)(*F)'
    severity: warning
    help: Remove the repeated word.
  tool-in-title:
    rule: pattern
    in: title
    forbid: '(?i)\b(checkpatch|sparse|smatch)\b[^:]'
    severity: warning
    help: Describe the change, not the tool that found the problem.
  body-length: warning
  body-line-length:
    max: 75
    severity: warning
    exempt: [trailers, logs]
    # A line of a diffstat, a compiler's "dir/file.c:", and tags outside the footer.
    exempt-lines: ['^\s*[\w./]+ +\| +[0-9]', '^\s*[\w.+-]*/[\w.+/-]+:', '(?i)^\s*(Fixes|Link|Closes|Cc|To):']
