# shellcheck shell=bash disable=SC2154
# Part of fetch.sh: fetching one commit of a submodule, with nothing checked out.

# Usage: submodule_name COMMIT PATH
submodule_name() {
	local key path
	while IFS=$'\n' read -r -d '' key path; do
		key=${key#submodule.}
		[[ $path != "$2" ]] || echo "${key%.path}"
	done < <(with_token config -z --blob "$1:.gitmodules" --get-regexp '^submodule\..*\.path$' 2>/dev/null) | sed -n 1p
}

# As git does, this reads ./ and ../ from origin. As checkout does, it reaches the forge by HTTPS.
resolve_url() {
	local url=$1 base
	base=$(git remote get-url origin) base=${base%/}
	while [[ $url == ./* || $url == ../* ]]; do
		[[ $url == ./* ]] || base=${base%/*}
		url=${url#*/}
	done
	[[ $url == "$1" ]] || url=$base/$url
	[[ $url != "git@${server#*://}:"* ]] || url=$server/${url#*:}
	echo "$url"
}

# Usage: fetch_submodule PATH ID
fetch_submodule() {
	local revision commit name url directory
	for revision in "$EVENT_BASE" "origin/${EVENT_BRANCH#refs/heads/}" "origin/$EVENT_DEFAULT_BRANCH" "${EVENT_HEAD:-HEAD}"; do
		commit=$(git rev-parse --quiet --verify "$revision^{commit}") || continue
		name=$(submodule_name "$commit" "$1")
		[[ ! $name ]] || break
	done
	[[ $name && /${name//\\//}/ != */../* ]] || return
	url=$(resolve_url "$(git config --blob "$commit:.gitmodules" "submodule.$name.url")")
	# A change that adds a submodule must not be able to send the runner to another host.
	if [[ $revision == "$EVENT_HEAD" && $url != "$server/"* && $url != "$(resolve_url ../)"* ]]; then
		return 1
	fi

	directory=$(git rev-parse --git-common-dir)/modules/$name
	[[ ! -e $1/.git ]] || directory=$(git -C "$1" rev-parse --absolute-git-dir)
	if [[ ! -d $directory ]]; then
		git init --quiet --bare --object-format="$(git rev-parse --show-object-format)" "$directory"
		# With these, a later `git submodule update` can take it over.
		git --git-dir="$directory" config core.bare false
		git --git-dir="$directory" remote add -- origin "$url"
	fi
	GIT_DIR=$directory fetch -- "$url" "$2"
}
