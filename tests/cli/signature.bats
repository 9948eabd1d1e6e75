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
	exits 2 env PATH="$BUILD" commitgate check HEAD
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
	exits 2 env PATH="$BUILD" commitgate check HEAD
	has "$err" 'cannot run gpgv'
	tamper
	gate 1 check HEAD
	findings signature/bad
}

@test "a signature that is merely present is not a pass" {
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
