name: commitgate
description: Check the commits of a pull request, push or merge queue against a YAML policy.
branding: {icon: check-circle, color: green}

inputs:
  policy:
    description: Built-in policies or files, between commas or on separate lines. By default, the repository's own.
  base-policy:
    description: An organisation's policy file, in a second checkout or a submodule, as a path from the workspace.
  path:
    description: The repository to check, if actions/checkout was given a path.
    default: .
  range:
    description: Revisions to check in place of the event's range, such as v1.0..HEAD.
  strict:
    description: Fail on warnings too.
    default: 'false'
  allow-programs:
    description: Let the policy run its own programs.
    default: 'false'
  reports:
    description: Report files to write, as FORMAT=FILE, between commas or on separate lines.
  tarball:
    description: The path or URL of a release archive, to use in place of the release of this version.
  token:
    description: Used to fetch a policy's submodule, and history if the checkout kept no credentials.
    default: ${{ github.token }}

outputs:
  result:
    description: pass, fail or error.
    value: ${{ steps.check.outputs.result }}
  commits:
    description: The number of commits judged.
    value: ${{ steps.check.outputs.commits }}
  passed:
    description: The number that passed.
    value: ${{ steps.check.outputs.passed }}
  failed:
    description: The number that failed.
    value: ${{ steps.check.outputs.failed }}
  exempt:
    description: The number to which no rule applied.
    value: ${{ steps.check.outputs.exempt }}
  waived:
    description: The number that were excused.
    value: ${{ steps.check.outputs.waived }}
  errors:
    description: The number of errors.
    value: ${{ steps.check.outputs.errors }}
  warnings:
    description: The number of warnings.
    value: ${{ steps.check.outputs.warnings }}
  report:
    description: The path of the JSON report.
    value: ${{ steps.check.outputs.report }}

# Inputs and event text reach the scripts only through the environment.
runs:
  using: composite
  steps:
    - id: install
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/install.sh"
      env:
        TARBALL: ${{ inputs.tarball }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
    - id: check
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/run.sh"
      env:
        COMMITGATE: ${{ steps.install.outputs.program }}
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_BASE_POLICY: ${{ inputs.base-policy }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_ALLOW_PROGRAMS: ${{ inputs.allow-programs }}
        INPUT_RANGE: ${{ inputs.range }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_REPORTS: ${{ inputs.reports }}
        INPUT_TOKEN: ${{ inputs.token }}
        EVENT_HEAD: ${{ github.event.pull_request.head.sha || github.event.merge_group.head_sha || github.event.after }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        EVENT_BRANCH: ${{ github.event.pull_request.base.ref || github.event.merge_group.base_ref }}
        EVENT_DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        EVENT_REPOSITORY_URL: ${{ github.event.repository.clone_url }}
        EVENT_NUMBER: ${{ github.event.pull_request.number }}
