# Pull requests are merged, not squashed. Those for a release branch are tagged "[backport]".
extends: [default]

rules:
  # Every commit lands as it is, so its title matters; but old habits should not block a merge.
  no-wip: warning
  title-words: warning

pull-request:
  rules:
    no-wip: error

overrides:
  - when: {branch: 'v[0-9]*'}
    pull-request:
      rules:
        backport-tag:
          rule: pattern
          in: title
          # "[v13]" marks a change that is only for that release, such as a version bump.
          require: '^\[(backport|v[0-9]+)\] '
          help: Land the change on main first, then open "[backport] ..." for this branch.
    reason: Release branches take only backports.
