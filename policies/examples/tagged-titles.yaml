# Pull requests are titled "[area] summary" and squashed, so that the title is what lands.
extends: [default]

rules:
  # Commits on a branch are free-form. Only what has landed needs a tag.
  title-tags:
    required: true
    forbidden: [do not merge]

pull-request:
  rules:
    title-tags:
      required: true
      allowed: [ci, doc, examples, feature, fix, hotfix, refactor, release, test, workflow]
      aliases: {docs: doc, example: examples, feat: feature, tests: test}
      help: Title the pull request "[area] what it does", as in "[doc] explain the installer".

overrides:
  - when: {context: [commit-msg, pre-push, pull-request]}
    rules: {title-tags: off, no-wip: warning}
    reason: These commits will be squashed under the pull request's title.
