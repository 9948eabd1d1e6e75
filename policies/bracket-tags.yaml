# Titles of the form "[area] summary", and skip markers only on documentation changes.
rules:
  title-tags: {required: true, severity: error}
  skip-ci:
    severity: error
    paths: ['docs/**', 'doc/**', '*.md', '*.rst', '*.adoc']
