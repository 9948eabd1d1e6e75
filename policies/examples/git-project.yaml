# The rules of Git's own Documentation/SubmittingPatches. What it calls a convention or a soft limit
# is a warning here.
extends: [default, dco]

rules:
  signoff: {merges: false}
  title-area: warning
  title-length: {max: 72}
  title-case: {style: lower-first, severity: warning}
  title-punctuation: {forbidden: '.', ellipsis: true}
  title-mood: warning
  body-length: warning
  # "f86a374 (pack-bitmap.c: fix a memleak, 2015-03-30)", as 'git show -s --pretty=reference' prints.
  commit-reference: {forms: [mentions], unknown: pass, require-title: true, severity: warning}
  trailers: {style: true, people: true, duplicates: false, co-developed-by: false, severity: warning}

overrides:
  - when: {paths: ['Documentation/RelNotes/**', /RelNotes, /GIT-VERSION-GEN]}
    rules: {title-area: off, title-case: off, body-length: off}
    reason: The maintainer's releases and release notes.
  - when: {title: '^(l10n|\S+ i18n): '}
    rules: {title-case: off, title-mood: off, body-length: off}
    reason: Translations follow po/README.md.
