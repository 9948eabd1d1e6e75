# CI may be skipped only for documentation, and a squash gets a message of its own.
# Install the pre-push hook too: a marker on a pull request's last commit also skips this check.
extends: [default, squash]

rules:
  skip-ci:
    paths: ['docs/**', '*.md', '*.rst']
  max-commits: {max: 20, severity: warning}
  squash-message: {max-bullets: 15, max-repeats: 3}

pull-request:
  rules:
    # The title becomes the squash's, so a marker here would skip CI on the main branch.
    skip-ci: warning
    title-words: error
