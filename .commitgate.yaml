extends: [default, dco]
rules:
  title-length: error
  title-case: error
  title-mood: error
  title-punctuation: error
  title-words: error
  body-line-length: {max: 80}
  skip-ci: {paths: ['docs/**', '*.md']}
  duplicate-title: error
