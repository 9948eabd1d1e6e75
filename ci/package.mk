# Installing and packaging.

ROOT = $(DESTDIR)$(PREFIX)
GENERATED := $(addprefix $(BUILD)/share/,commitgate.1 completion.bash completion.zsh completion.fish)

.PHONY: install uninstall deb release dist test-static portable lint-release

$(BUILD)/share/commitgate.1: $(PROGRAM)
	@mkdir -p $(@D)
	$(PROGRAM) help --man >$@

$(BUILD)/share/completion.%: $(PROGRAM)
	@mkdir -p $(@D)
	$(PROGRAM) completion $* >$@

# Debian's zsh looks in vendor-completions under /usr, and in site-functions elsewhere.
ZSH_DIR ?= share/zsh/site-functions
MAN_DIR = share/man/man1
BASH_DIR = share/bash-completion/completions
FISH_DIR = share/fish/vendor_completions.d

# Usage: $(call put,MODE,FILES,DIRECTORY[,NEW-NAME]). The install of macOS has no -D or -t.
put = install -d "$(ROOT)/$(3)" && install -m $(1) $(2) "$(ROOT)/$(3)/$(4)"

install: $(PROGRAM) $(GENERATED)
	$(call put,755,$(PROGRAM),bin)
	ln -sf commitgate "$(ROOT)/bin/git-commitgate"
	$(call put,644,$(BUILD)/share/commitgate.1,$(MAN_DIR))
	ln -sf commitgate.1 "$(ROOT)/$(MAN_DIR)/git-commitgate.1"
	$(call put,644,$(BUILD)/share/completion.bash,$(BASH_DIR),commitgate)
	$(call put,644,$(BUILD)/share/completion.zsh,$(ZSH_DIR),_commitgate)
	$(call put,644,$(BUILD)/share/completion.fish,$(FISH_DIR),commitgate.fish)
	$(call put,644,policies/schema.json,share/commitgate,policy.schema.json)
	$(call put,644,docs/report.schema.json,share/commitgate)
	$(call put,644,README.md,share/doc/commitgate)
	$(call put,644,docs/*.md,share/doc/commitgate/docs)
	cp -R policies/examples "$(ROOT)/share/doc/commitgate"
	chmod -R u=rwX,go=rX "$(ROOT)/share/doc/commitgate/examples"

uninstall:
	for file in bin/commitgate bin/git-commitgate $(MAN_DIR)/commitgate.1 \
		$(MAN_DIR)/git-commitgate.1 $(BASH_DIR)/commitgate $(ZSH_DIR)/_commitgate \
		$(FISH_DIR)/commitgate.fish; do rm -f "$(ROOT)/$$file"; done
	rm -rf "$(ROOT)/share/commitgate" "$(ROOT)/share/doc/commitgate"

deb:
	+ci/package-deb.sh $(BUILD) $(VERSION)

TARGETS ?= linux-x86_64 linux-arm64 macos-arm64 macos-x86_64 windows-x86_64

release: $(PROGRAM) $(GENERATED)
	+ci/release/build.sh $(BUILD) $(BUILD)/release $(VERSION) $(TARGETS)

# The release's archive for this machine alone, under the name that `uname` suggests.
dist: $(PROGRAM) $(GENERATED)
	+ci/release/build.sh $(BUILD) $(BUILD)/dist $(VERSION) linux-$$(uname -m | sed s/aarch64/arm64/)
	cp $(BUILD)/dist/*.tar.gz $(BUILD)/commitgate-$(VERSION)-linux-$$(uname -m).tar.gz
	@echo $(BUILD)/commitgate-$(VERSION)-linux-$$(uname -m).tar.gz

test-packages: release

# The end-to-end suite on the release for this machine. It cannot load the library of faults.
test-static: dist $(BUILD)/tests/bench/generate
	rm -rf $(BUILD)/static && mkdir -p $(BUILD)/static/tests/bench
	tar -C $(BUILD)/static --strip-components=2 -xzf $(BUILD)/dist/*.tar.gz --wildcards '*/bin/*'
	cp $(BUILD)/tests/bench/generate $(BUILD)/static/tests/bench
	SANITIZED=1 BUILD=$(abspath $(BUILD))/static MAKEFLAGS= tests/cli/run.sh $(or $(TESTS),tests/cli)

portable:
	ci/check-portable.sh $(CC) -Iinclude $(PACKAGE_CFLAGS)

# `make lint` sees only the sources of this system.
lint-release:
	clang-format --dry-run --Werror src/base/*_windows.c ci/release/*.c
	out=$$(clang-tidy --quiet --checks=-performance-no-int-to-ptr src/base/*_windows.c -- -std=c11 \
		-Iinclude -target x86_64-windows-gnu -nostdlibinc \
		-isystem "$$(ci/release/zig.sh --libraries)/libc/include/any-windows-any" 2>&1) || \
		{ echo "$$out"; false; }
