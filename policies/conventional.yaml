# Conventional Commits, as @commitlint/config-conventional judges them, except that wording alone
# makes nothing a merge or a revert, and that leftover fixups do not pass.
rules:
  conventional: error
  title-length: {max: 100, severity: error}
  title-case: {style: lower-first, names: false, severity: error}
  title-punctuation: {forbidden: '.', ellipsis: true, severity: error}
  whitespace: {title: [leading, trailing], body: [], severity: error}
  body-line-length: {max: 100, exempt: [urls], severity: error}
  blank-line: {before-trailers: true, severity: warning}
  no-fixup: error
overrides:
  - when: {kind: revert}
    rules: {body-line-length: off, blank-line: off}
    reason: Git wrote the message of a revert.
  - when:
      title: '^(chore(\([^)]+\))?:)? *([\[(](?i:(skip|ci)[- ](ci|skip))[\])] *)?v?[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)? *([\[(](?i:(skip|ci)[- ](ci|skip))[\])])? *$'
    rules: {conventional: off, body-line-length: off, blank-line: off}
    reason: A release tool wrote this message, which is titled with the version.
