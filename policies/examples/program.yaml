# A check of your own, in any language. Copy this file and program.py, and run
# commitgate with --allow-programs.
min-version: '0.2'
extends: [default]
rules:
  migrations:
    rule: program
    run: program.py
    paths: true
