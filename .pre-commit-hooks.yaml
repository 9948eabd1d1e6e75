# commitgate must be on PATH: the framework has no way to build C.
- id: commitgate-message
  name: commitgate (message)
  entry: commitgate message
  language: system
  stages: [commit-msg]
  always_run: true
  minimum_pre_commit_version: 3.2.0
- id: commitgate-push
  name: commitgate (push)
  entry: commitgate hook pre-push
  language: system
  stages: [pre-push]
  always_run: true
  pass_filenames: false
  minimum_pre_commit_version: 3.2.0
