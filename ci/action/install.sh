#!/bin/bash
# The action's first step: put commitgate in the runner's tool cache, and say where it is.
set -euo pipefail

export COMMITGATE_CACHE=${COMMITGATE_CACHE:-${RUNNER_TOOL_CACHE:-$RUNNER_TEMP}/commitgate}
# The runner unpacks an action without its .git, so the installer cannot tell where it came from.
if [[ ! ${COMMITGATE_RELEASES:-} && ${ACTION_REPOSITORY:-} ]]; then
	export COMMITGATE_RELEASES=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download
fi

program=$(sh "$(dirname "$0")/../install.sh" --with-packages ${TARBALL:+--archive "$TARBALL"} --path)
echo "program=$program" >>"$GITHUB_OUTPUT"
