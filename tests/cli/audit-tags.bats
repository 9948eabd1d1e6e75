#!/usr/bin/env bats
# Where --since-tag starts.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

# Makes one commit for each argument, with the tags that it lists.
tagged() {
	local names name
	for names; do
		commit "Prepare $names"
		for name in $names; do git tag "$name"; done
	done
}

# Usage: starts_at TAG [ARGUMENT...]
starts_at() {
	gate 0 audit --since-tag "${@:2}"
	field '.range.description | sub("\\.\\..*"; "")' "$1"
}

@test "the start is the previous release of the tip's own family" {
	tagged v2.2.0 api/v1.10.0 v2.3.0-beta.1 api/v1.11.0 v2.3.0-rc.1 deploy-2024-01-31 v2.3.0-staging 20240201 stable v2.3.0
	starts_at v2.2.0 v2.3.0
	field .summary.commits 9
	starts_at v2.2.0
	starts_at v2.2.0 v2.3.0-rc.1
	starts_at api/v1.10.0 api/v1.11.0
	starts_at v2.2.0 stable
}

@test "an untagged tip, or one with only a deployment tag, starts at the last release" {
	tagged v1.9.0 v1.10.0 api/v3.0.0 v1.11.0rc1 '' 'prod-42 2024-01-31'
	starts_at v1.10.0 HEAD~1
	starts_at v1.10.0
}

@test "each way of spelling a release finds its own previous one" {
	local previous between tip
	while read -r previous between tip; do
		git tag -l | xargs -r git tag -d >/dev/null
		tagged "$previous" "$between" "$tip"
		starts_at "$previous"
	done <<-'END'
		1.2.0 v1.3.0a1 v1.3.0
		curl-8_4_0 tiny-curl-8_4_5 curl-8_5_0
		@acme/pump@1.0.0 @acme/tank@1.0.5 @acme/pump@1.1.0
		k8s-v1.9.0 k3s-v1.9.5 k8s-v1.10.0
		v1.0.0-ee v1.0.5 v1.1.0-ee
		v1.0.0 v1.0.1-0 v1.0.1
		v9.0.0 v9.1.0.dev1 v9.0.0.post1
		OpenSSL_1_1_1a OpenSSL_1_1_2-pre1 OpenSSL_1_1_1b
		v1.28.1+k3s1 v1.28.2-rc1+k3s1 v1.28.2+k3s1
		2024.01.0 nightly-2024.01.5 2024.02.0
		release-2024-01-31 deploy-2024-02-01 release-2024-02-29
		v2.0.0 v2 v2.1.0
	END
}

@test "a release on a branch that was never merged back counts, and its patches do not" {
	tagged v1.0.0 ''
	git checkout -q -b release
	tagged v1.1.0 v1.1.1
	git checkout -q main
	tagged '' v1.2.0
	starts_at v1.1.0 v1.2.0
	field '[.summary.commits, .range.base_is_ancestor]' '[2,false]'
	starts_at v1.1.0 HEAD~1
	starts_at v1.1.0 v1.1.1
}

@test "a patch release starts at the patch before it, even if each has a branch of its own" {
	tagged v1.0.0
	for patch in 1 2 3; do
		git checkout -q --detach v1.0.0
		tagged v1.0.$patch
	done
	starts_at v1.0.2
}

@test "a maintenance branch starts at its own release, even once main has merged it" {
	tagged v1.0.0
	git checkout -q -b maint
	tagged v1.0.1 ''
	git checkout -q main
	merge maint
	tagged v1.1.0
	git checkout -q maint
	commit Backport
	starts_at v1.0.1
}

@test "a development branch starts at the release that main merged from it" {
	git checkout -q -b develop
	for version in v1.0.0 v1.1.0; do
		commit "Work for $version"
		git checkout -q main
		merge develop
		git tag "$version"
		git checkout -q develop
	done
	commit More
	starts_at v1.1.0
	field .summary.commits 1
}

@test "a later release, which holds the tip, is never the start" {
	tagged v1.0.0
	git checkout -q -b topic
	commit Topic
	git checkout -q main
	merge topic
	tagged v1.1.0
	starts_at v1.0.0 topic
}

@test "a hotfix that was merged late does not hide the release after it" {
	tagged v1.0.0 v1.1.0
	git checkout -q -b hotfix v1.0.0
	tagged v1.0.1
	git checkout -q main
	merge hotfix
	starts_at v1.1.0
}

@test "where it cannot tell, it lists the candidates" {
	tagged pump/v1.0.0 tank/v2.0.0 ''
	gate 2 audit --since-tag
	field .error.code no-range
	has "$out" 'tank/v2.0.0, pump/v1.0.0'
	gate 2 audit --since-tag pump/v1.0.0
	gate 2 audit --since-tag base..HEAD
	field .error.code usage
}

@test "--tag-pattern says which tags count" {
	tagged sprint-one v1.0.0 v1.1.0-rc.9 sprint-two v1.1.0-rc.10 v1.1.0
	starts_at sprint-two --tag-pattern 'sprint-*'
	starts_at v1.0.0 --tag-pattern 'v*'
	starts_at v1.1.0-rc.10 --tag-pattern 'v*-rc.*'
	gate 0 audit --tag-pattern sprint-one
	field .summary.commits 5
	gate 2 audit --tag-pattern 'nonesuch*'
	gate 2 audit --tag-pattern '!v*'
	field .error.code usage
}

@test "a shallow clone that lacks the previous release says so" {
	tagged v1.0.0 '' v1.1.0
	publish
	git push -q --tags
	enter_clone --depth 1
	gate 2 audit --since-tag
	field .error.code incomplete-history
}

@test "on a straight line of random tags, the start is the last final release" {
	RANDOM=17
	local last=v0.0.0 minor=1
	tagged $last
	for _ in {1..25}; do
		case $((RANDOM % 4)) in
		0) tagged "v0.$minor.0-rc.$RANDOM" ;;
		1) tagged "deploy-$RANDOM" ;;
		2) tagged '' ;;
		3) tagged "v0.$minor.0" ;;
		esac
		starts_at "$last"
		if git rev-parse -q --verify "v0.$minor.0" >/dev/null; then last=v0.$((minor++)).0; fi
	done
}
