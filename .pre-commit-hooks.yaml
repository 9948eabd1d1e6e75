# The installer runs the commitgate of this version, which it first fetches or builds if it must.
- id: commitgate-message
  name: commitgate (message)
  entry: ci/install.sh --run message
  language: script
  stages: [commit-msg]
  always_run: true
  minimum_pre_commit_version: 3.2.0
- id: commitgate-push
  name: commitgate (push)
  entry: ci/install.sh --run hook pre-push
  language: script
  stages: [pre-push]
  always_run: true
  pass_filenames: false
  minimum_pre_commit_version: 3.2.0
