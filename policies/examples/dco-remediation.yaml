# Every commit is signed off. A missing sign-off is added by a later commit, not by a rebase:
#   commitgate remediate | git commit --allow-empty -F -
extends: [default, dco]

rules:
  signoff:
    # Also lets a maintainer sign on an absent author's behalf.
    remediation: third-party

overrides:
  - when: {bot: true}
    rules: {title-length: off}
    reason: Generated titles.
