# Installing and packaging.

ROOT = $(DESTDIR)$(PREFIX)
GENERATED := $(addprefix $(BUILD)/share/,commitgate.1 completion.bash completion.zsh completion.fish)

.PHONY: install uninstall deb dist

$(BUILD)/share/commitgate.1: $(PROGRAM)
	@mkdir -p $(@D)
	$(PROGRAM) help --man >$@

$(BUILD)/share/completion.%: $(PROGRAM)
	@mkdir -p $(@D)
	$(PROGRAM) completion $* >$@

# Debian's zsh looks in vendor-completions under /usr, and in site-functions elsewhere.
ZSH_DIR ?= share/zsh/site-functions
MAN_FILE = share/man/man1/commitgate.1
BASH_FILE = share/bash-completion/completions/commitgate
FISH_FILE = share/fish/vendor_completions.d/commitgate.fish

install: $(PROGRAM) $(GENERATED)
	install -D -m 755 $(PROGRAM) "$(ROOT)/bin/commitgate"
	ln -sf commitgate "$(ROOT)/bin/git-commitgate"
	install -D -m 644 $(BUILD)/share/commitgate.1 "$(ROOT)/$(MAN_FILE)"
	ln -sf commitgate.1 "$(ROOT)/share/man/man1/git-commitgate.1"
	install -D -m 644 $(BUILD)/share/completion.bash "$(ROOT)/$(BASH_FILE)"
	install -D -m 644 $(BUILD)/share/completion.zsh "$(ROOT)/$(ZSH_DIR)/_commitgate"
	install -D -m 644 $(BUILD)/share/completion.fish "$(ROOT)/$(FISH_FILE)"
	install -D -m 644 policies/schema.json "$(ROOT)/share/commitgate/policy.schema.json"
	install -D -m 644 -t "$(ROOT)/share/commitgate" docs/report.schema.json
	install -D -m 644 -t "$(ROOT)/share/doc/commitgate" README.md
	install -D -m 644 -t "$(ROOT)/share/doc/commitgate/docs" docs/*.md
	install -D -m 644 -t "$(ROOT)/share/doc/commitgate/examples" policies/examples/*.yaml

uninstall:
	for file in bin/commitgate bin/git-commitgate $(MAN_FILE) share/man/man1/git-commitgate.1 \
		$(BASH_FILE) $(ZSH_DIR)/_commitgate $(FISH_FILE); do rm -f "$(ROOT)/$$file"; done
	rm -rf "$(ROOT)/share/commitgate" "$(ROOT)/share/doc/commitgate"

deb:
	+ci/package-deb.sh $(BUILD) $(VERSION)

dist:
	+ci/package-dist.sh $(BUILD) $(VERSION)
