# Drafted by 'commitgate init'. 'commitgate explain' lists every rule.
extends: [default]

rules:
  # 95% of recent commits are signed off.
  signoff: error
  # 90% of recent commits follow Conventional Commits.
  # As an error this would fail 2 of them. Make it one when that is wanted.
  conventional: warning
  # 95% of recent titles have at most 17 characters.
  title-length:
    severity: warning
    max: 72
