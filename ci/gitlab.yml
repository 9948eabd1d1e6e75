# A GitLab CI job; docs/gitlab.md describes it. Include this file, and set one of these variables:
#   COMMITGATE_REPOSITORY  the git URL of commitgate (COMMITGATE_REF picks a tag)
#   COMMITGATE_TARBALL     the URL of a release archive

# Without this, jobs that have no rules would stay out of the merge request's pipeline, which
# would then pass on this job alone. A workflow of your own replaces it.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS
      when: never
    - when: always

commitgate:
  image: buildpack-deps:bookworm-scm
  stage: test
  needs: []
  variables:
    GIT_DEPTH: '0'
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_PIPELINE_SOURCE == "push"
  before_script: []
  script:
    - |
      set -eu
      # The change may have put a link here, or a report of its own.
      rm -rf commitgate.xml
      tool=$(mktemp -d)
      if [ -n "${COMMITGATE_TARBALL:-}" ]; then
        curl --fail --silent --show-error --location --output "$tool/tarball" "$COMMITGATE_TARBALL"
        tar -C "$tool" --strip-components=1 -xzf "$tool/tarball"
        program=$tool/bin/commitgate
      else
        git clone --quiet --depth 1 ${COMMITGATE_REF:+--branch "$COMMITGATE_REF"} \
          "${COMMITGATE_REPOSITORY:?set this or COMMITGATE_TARBALL}" "$tool/source"
        program=$(sh "$tool/source/ci/install.sh" --with-packages --path)
      fi

      # Git offers the job's token only if the server asks for credentials.
      fetch() {
        GIT_TERMINAL_PROMPT=0 git \
          -c "credential.${CI_SERVER_URL:-}.helper="'!printf "username=gitlab-ci-token\npassword=%s\n" "$CI_JOB_TOKEN" #' \
          fetch --quiet --no-tags --no-recurse-submodules "$@"
      }
      # The policy comes from the target or default branch, which a pipeline does not fetch.
      branch=${CI_MERGE_REQUEST_TARGET_BRANCH_NAME:-}
      if [ "${CI_MERGE_REQUEST_PROJECT_ID:-$CI_PROJECT_ID}" != "$CI_PROJECT_ID" ]; then
        # The pipeline runs in a fork, whose own branch of that name proves nothing.
        git update-ref -d "refs/remotes/origin/$branch"
        if fetch "$CI_MERGE_REQUEST_PROJECT_URL.git" "refs/heads/$branch"; then
          export CI_MERGE_REQUEST_TARGET_BRANCH_SHA="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$(git rev-parse FETCH_HEAD)}"
        else
          echo "The parent project cannot be read, so the check starts where the merge request forked."
        fi
      elif [ "$branch" ]; then
        fetch origin "+refs/heads/$branch:refs/remotes/origin/$branch"
      else
        # A pushed branch is measured from the one that it started from, which may be any.
        fetch origin '+refs/heads/*:refs/remotes/origin/*'
      fi
      # After a forced push, no branch leads to the old tip.
      case ${CI_COMMIT_BEFORE_SHA:-} in
      *[!0]*) git cat-file -e "$CI_COMMIT_BEFORE_SHA" 2>/dev/null || fetch origin "$CI_COMMIT_BEFORE_SHA" || true ;;
      esac

      set -- --report junit=commitgate.xml
      [ "${COMMITGATE_ALLOW_PROGRAMS:-}" != true ] || set -- "$@" --allow-programs
      "$program" check "$@"
  after_script: []
  artifacts:
    when: always
    reports:
      junit: commitgate.xml
