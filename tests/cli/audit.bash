# shellcheck shell=bash
# Products of several repositories, for the tests of audits.

# Usage: repository NAME [TITLE]. Makes $HOME/NAME, with a signed commit at v1 and perhaps one of Bo's that is not.
repository() {
	git init -q "$HOME/$1"
	cd "$HOME/$1" || return
	commit "Start $1$SIGNED" file
	git tag v1
	[[ ! ${2:-} ]] || author=$BO commit "$2" file
}

# Moves into a directory with three repositories, and a list of them.
product() {
	repository product/pump 'Add the pump'
	repository 'product/the tank' 'Add the tank'
	repository product/hose
	cd "$HOME/product" || return
	printf '%s\n' 'pump v1..HEAD' '"the tank"' hose >list
}

# Between v1 and HEAD, the pin of lib/pump moves across one unsigned commit.
superproject() {
	git config --global protocol.file.allow always
	repository pump 'Add the pump'
	cd "$HOME/work" || return
	git submodule -q add ../pump lib/pump
	git -C lib/pump checkout -q v1
	commit_policy 'extends: dco'
	git tag v1
	git -C lib/pump checkout -q main
	git add lib/pump
	commit "Move the pin$SIGNED"
}
