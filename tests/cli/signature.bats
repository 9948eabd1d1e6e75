#!/usr/bin/env bats
# Real SSH and OpenPGP signatures.
# shellcheck source=tests/cli/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

teardown() {
	[[ ! -d $HOME/.gnupg ]] || gpgconf --kill all
}

tamper() {
	git update-ref HEAD "$(git cat-file commit HEAD | sed 's/^Signed$/Changed/' | git hash-object -w -t commit --stdin)"
}

# Runs a command where there is no verifier. Some repositories cannot be read without git.
with_only_git() {
	mkdir -p "$HOME/only-git"
	ln -sf "$(command -v git)" "$HOME/only-git/git"
	env PATH="$BUILD:$HOME/only-git" "$@"
}

@test "SSH signatures are verified against the policy's keys" {
	for key in ann other; do ssh-keygen -q -t ed25519 -N '' -f "$HOME/$key"; done
	printf 'ann@example.test %s\r\n' "$(<"$HOME/ann.pub")" >signers
	policy 'rules: {signature: {allowed-signers: signers}}'
	judged 1 Unsigned signature/missing
	git config gpg.format ssh
	git config commit.gpgSign true
	git config user.signingKey "$HOME/other"
	judged 1 Signed signature/unknown-key
	git config user.signingKey "$HOME/ann"
	committer=$BO judged 1 Signed signature/wrong-signer
	judged 0 Signed
	exits 2 with_only_git commitgate check HEAD
	has "$err" 'cannot run ssh-keygen'
	tamper
	gate 1 check HEAD
	findings signature/bad
}

@test "OpenPGP signatures are verified against the policy's keys alone" {
	for who in "$BO" 'Ann Test <ann@home.example.test>'; do
		gpg -q --batch --passphrase '' --quick-generate-key "$who" ed25519 sign never
	done
	gpg -q --batch --quick-add-uid ann@home.example.test "$ANN"
	gpg --armor --export ann@example.test | sed 's/$/\r/' >ann.asc
	policy 'rules: {signature: {keyring: ann.asc}}'
	git config commit.gpgSign true
	committer=$BO judged 1 Signed signature/unknown-key
	git config user.signingKey ann@example.test
	committer=$BO judged 1 Signed signature/wrong-signer
	committer='Ann Test <ann@home.example.test>' judged 0 Signed
	judged 0 Signed
	gpg --export ann@example.test >ann.asc
	gate 0 check HEAD
	exits 2 with_only_git commitgate check HEAD
	has "$err" 'cannot run gpgv'
	tamper
	gate 1 check HEAD
	findings signature/bad
}

@test "a signature that is merely present is not a pass" {
	old_formats
	echo nothing >keys
	policy 'rules: {signature: {keyring: keys, allowed-signers: keys, signer: any}}'
	for kind in 'PGP SIGNATURE' 'SSH SIGNATURE' 'SIGNED MESSAGE'; do
		{ people && printf 'gpgsig -----BEGIN %s-----\n AAAA\n\nSigned\n' "$kind"; } | raw_commit
	done
	gate 1 check base..HEAD
	field .summary.failed 3
	gate 1 check HEAD
	findings signature/unsupported
}

# Usage: gpg_at DATE ARGUMENT...
gpg_at() {
	gpg -q --batch --passphrase '' --faked-system-time "$1T000000" "${@:2}" 2>/dev/null
}

# Usage: sign_at DATE. Commits with an OpenPGP signature of that date.
sign_at() {
	printf '#!/bin/sh\nexec gpg --faked-system-time %sT000000 "$@"\n' "$1" >"$HOME/gpg-then"
	chmod +x "$HOME/gpg-then"
	git -c gpg.program="$HOME/gpg-then" commit -q --allow-empty --gpg-sign -m Signed
}

# Makes Ann a key that was valid during 2020, and sets $key to its fingerprint.
key_of_2020() {
	gpg_at 20200101 --quick-generate-key "$ANN" ed25519 sign 1y
	key=$(gpg --list-keys --with-colons 2>/dev/null | awk -F: '$1 == "fpr" { print $10 }')
	gpg --export >keys
	policy 'rules: {signature: {keyring: keys}}'
}

use_ssh_key() {
	ssh-keygen -q -t ed25519 -N '' -f "$HOME/ann"
	key=$(ssh-keygen -l -f "$HOME/ann.pub" | cut -d ' ' -f 2)
	git config gpg.format ssh
	git config commit.gpgSign true
	git config user.signingKey "$HOME/ann"
}

@test "an OpenPGP key counts if it had not expired when it signed" {
	key_of_2020
	sign_at 20200601
	gate 0 check HEAD
	gpg_at 20200701 --quick-set-expire "$key" never
	sign_at 20220601
	gate 1 check HEAD
	findings signature/expired
	gpg --export >keys
	gate 0 check HEAD
}

@test "a revoked OpenPGP key never counts, whether or not it has also expired" {
	key_of_2020
	sign_at 20200601
	cp "$HOME/.gnupg/pubring.kbx" "$HOME/unrevoked"
	for expiry in 1y never; do
		cp "$HOME/unrevoked" "$HOME/.gnupg/pubring.kbx"
		gpg_at 20200701 --quick-set-expire "$key" "$expiry"
		sed 's/^:-----/-----/' "$HOME/.gnupg/openpgp-revocs.d/$key.rev" | gpg -q --import
		gpg --export >keys
		gate 1 check HEAD
		findings signature/revoked
	done
}

@test "an SSH key counts if it was valid at the commit's date" {
	use_ssh_key
	policy 'rules: {signature: {allowed-signers: signers}}'
	echo "ann@example.test valid-before=\"20240101\" $(<"$HOME/ann.pub")" >signers
	judged 0 'Signed in 2023'
	clock=1750000000 judged 1 'Signed in 2025' signature/expired
}

@test "revoked-keys refuses an SSH key, from a list of keys or a KRL" {
	use_ssh_key
	echo "ann@example.test $(<"$HOME/ann.pub")" >signers
	ssh-keygen -q -t ed25519 -N '' -f "$HOME/other"
	cp "$HOME/other.pub" revoked
	policy 'rules: {signature: {allowed-signers: signers, revoked-keys: revoked}}'
	judged 0 Signed
	printf '%s\r\n' "$(<"$HOME/ann.pub")" >>revoked
	gate 1 check HEAD
	findings signature/revoked
	ssh-keygen -q -k -f revoked "$HOME/ann.pub"
	gate 1 check HEAD
	findings signature/revoked
	echo 'not a key' >revoked
	gate 2 check HEAD
}

@test "unknown-key names the key, even of a kind that the policy has none of" {
	key_of_2020
	sign_at 20200601
	echo '# nobody' >signers
	policy 'rules: {signature: {allowed-signers: signers}}'
	gate 1 check HEAD
	findings signature/unknown-key
	has "$out" "$key"
	exits 1 with_only_git commitgate check HEAD
	use_ssh_key
	for keys in 'allowed-signers: signers' 'keyring: keys'; do
		policy "rules: {signature: {$keys}}"
		judged 1 Signed signature/unknown-key
		has "$out" "$key"
	done
}
