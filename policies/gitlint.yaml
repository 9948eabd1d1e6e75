# The defaults of gitlint, except that wording alone makes nothing a merge or a revert, and that
# leftover fixups do not pass.
rules:
  title-length: {min: 5, max: 72, severity: error}
  title-punctuation: {forbidden: '?:!.,;', severity: error}
  title-words: {forbidden: [WIP], vague: false, severity: error}
  whitespace: {title: [leading, trailing, tab], body: [trailing, tab], severity: error}
  blank-line: error
  body-length: {min: 20, count-trailers: true, severity: error}
  body-line-length: {max: 80, exempt: [], severity: error}
  identity: {who: author, placeholders: true, severity: error}
  no-fixup: error
overrides:
  - when: {kind: [merge, revert]}
    rules: {whitespace: off, blank-line: off, body-length: off, body-line-length: off, identity: off}
    reason: Git wrote the message of a merge or a revert.
