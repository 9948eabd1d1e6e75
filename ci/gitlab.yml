# A GitLab CI job. Include this file, and set one of these variables:
#   COMMITGATE_TARBALL     the URL of a tarball from `make dist`
#   COMMITGATE_REPOSITORY  the git URL of commitgate, which is then built (COMMITGATE_REF picks a tag)
commitgate:
  image: buildpack-deps:bookworm-scm
  stage: test
  variables:
    GIT_DEPTH: '0'
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_OPEN_MERGE_REQUESTS == null
  script:
    - |
      set -eu
      tool=$(mktemp -d)
      if [ -n "${COMMITGATE_TARBALL:-}" ]; then
        curl --fail --silent --show-error --location --output "$tool/tarball" "$COMMITGATE_TARBALL"
        tar -C "$tool" --strip-components=1 -xzf "$tool/tarball"
      else
        git clone --quiet --depth 1 ${COMMITGATE_REF:+--branch "$COMMITGATE_REF"} \
          "${COMMITGATE_REPOSITORY:?set this or COMMITGATE_TARBALL}" "$tool/source"
        "$tool/source/ci/install-deps.sh"
        make -s -C "$tool/source" -j"$(nproc)" install PREFIX="$tool"
      fi
      # The policy comes from the tip of the target branch, which a pipeline does not fetch.
      branch=${CI_MERGE_REQUEST_TARGET_BRANCH_NAME:-$CI_DEFAULT_BRANCH}
      remote=origin
      if [ "${CI_MERGE_REQUEST_PROJECT_ID:-$CI_PROJECT_ID}" != "$CI_PROJECT_ID" ]; then
        remote=$CI_MERGE_REQUEST_PROJECT_URL.git
      fi
      git fetch --quiet --no-tags "$remote" "+refs/heads/$branch:refs/remotes/origin/$branch"
      "$tool/bin/commitgate" check --report junit=commitgate.xml
  artifacts:
    when: always
    reports:
      junit: commitgate.xml
