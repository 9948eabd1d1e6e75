# The rules of curl's docs/CONTRIBUTE.md: "area: what it does", a body of 72 columns, and credits by
# name alone. The project does not use sign-offs, but lets them stay.
extends: [default]

rules:
  title-area: error
  title-case: {style: lower-first, allowed: [Windows, Schannel, Linux, Android]}
  title-punctuation: {forbidden: '.', ellipsis: true}
  title-mood: error
  blank-line: error
  body-line-length: {max: 72, severity: warning}
  trailers: {duplicates: false, severity: warning}
  signoff-format: off

overrides:
  - when: {title: '^(docs/)?(RELEASE-NOTES|THANKS|VERSIONS|TODO|KNOWN_BUGS|\.?mailmap)(\.md)?: '}
    rules: {title-mood: off, title-case: off}
    reason: These titles quote a heading or a name, or just say "synced".
  - when: {author: ['dependabot[bot]', 'renovate[bot]']}
    rules: {title-length: off, title-case: off, body-line-length: off}
    reason: Generated messages.
