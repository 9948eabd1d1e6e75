# Tests, linters, fuzzers and benchmarks.

TEST_CFLAGS = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags cmocka libxml-2.0))
TEST_LIBS = $(shell $(PKG_CONFIG) --libs cmocka libxml-2.0)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))
FUZZ_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out %/main.c,$(wildcard tests/fuzz/*.c)))
SUPPORT_OBJECTS := $(BUILD)/tests/unit/support.o $(FUZZ_OBJECTS)
TEST_TOOLS := $(BUILD)/tests/bench/generate $(BUILD)/tests/cli/faults.so
C_FILES := $(SOURCES) $(wildcard tests/*/*.c)
HEADERS := $(wildcard include/commitgate/*/*.h src/*/*.h src/*/*/*.h tests/*/*.h)
SCRIPTS := .ci/run $(wildcard ci/*.sh ci/*/*.sh tests/*/*.sh tests/*/*.bash tests/*/*.bats)
BATS_ENV = BUILD=$(abspath $(BUILD)) MAKEFLAGS=
SANITIZE = -O1 -g -DARENA_EXACT -fsanitize=address,undefined -fno-sanitize-recover=all

.PHONY: test test-unit test-cli test-packages test-sanitizers test-newer test-formats coverage lint format \
	layers regen fuzz bench

$(BUILD)/tests/%.o: tests/%.c
	@mkdir -p $(@D)
	$(COMPILE) $(TEST_CFLAGS) -c -o $@ $<

$(BUILD)/tests/unit/%_test: $(BUILD)/tests/unit/%_test.o $(SUPPORT_OBJECTS) $(LIBRARY_OBJECTS)
	$(LINK) -o $@ $^ $(PACKAGE_LIBS) $(TEST_LIBS)

$(BUILD)/tests/bench/generate: $(BUILD)/tests/bench/generate.o
	$(LINK) -o $@ $^

$(BUILD)/tests/cli/faults.so: tests/cli/faults.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) -O1 -shared -fPIC -o $@ $< -ldl

test: test-unit test-cli

test-unit: $(UNIT_TESTS)
	for test in $^; do $$test || exit; done

test-cli: $(PROGRAM) $(TEST_TOOLS) | test-unit
	$(BATS_ENV) tests/cli/run.sh $(or $(TESTS),tests/cli)

# Slower: each way of installing, and the action under act.
test-packages: $(PROGRAM) $(TEST_TOOLS) deb dist
	$(BATS_ENV) tests/cli/run.sh tests/packages

test-sanitizers:
	SANITIZED=1 $(MAKE) BUILD=$(BUILD)/asan CC=clang CFLAGS='$(SANITIZE)' test
	SANITIZED=1 $(MAKE) BUILD=$(BUILD)/tsan CC=clang CFLAGS='-O1 -g -fsanitize=thread' test \
		UNIT_TESTS=$(BUILD)/tsan/tests/unit/walk_test TESTS=tests/cli/threads.bats

# NEWER is a prefix that holds another libgit2 and git.
test-newer:
	@mkdir -p $(BUILD)/newer/bin && ln -sf $(NEWER)/bin/git $(BUILD)/newer/bin/git
	PATH="$(abspath $(BUILD))/newer/bin:$$PATH" $(MAKE) BUILD=$(BUILD)/newer test \
		CPPFLAGS='-isystem $(abspath $(BUILD))/newer/include' LIBGIT2=$(NEWER)

# The end-to-end tests on SHA-256 with reftable, which need the git of NEWER.
test-formats: $(PROGRAM) $(TEST_TOOLS)
	@mkdir -p $(BUILD)/newer/bin && ln -sf $(NEWER)/bin/git $(BUILD)/newer/bin/git
	PATH="$(abspath $(BUILD))/newer/bin:$$PATH" OBJECT_FORMAT=sha256 REF_FORMAT=reftable \
		$(BATS_ENV) tests/cli/run.sh $(or $(TESTS),tests/cli)

ifdef LIBGIT2
PACKAGE_LIBS := $(LIBGIT2)/lib/libgit2.so $(LIBGIT2)/lib/libpcre2-8.so -Wl,-rpath,$(LIBGIT2)/lib \
	$(filter-out -lgit2 -lpcre2-8,$(PACKAGE_LIBS))
$(OBJECTS): | $(BUILD)/include
$(BUILD)/include:
	mkdir -p $@ && ln -s $(LIBGIT2)/include/git2 $(LIBGIT2)/include/git2.h $@
endif

coverage:
	rm -f $(SOURCES:%.c=$(BUILD)/coverage/%.gcda)
	SANITIZED=1 $(MAKE) BUILD=$(BUILD)/coverage CC=gcc CFLAGS='-O0 --coverage -fprofile-update=atomic' test
	gcovr --filter src/ --fail-under-line 90 --print-summary -o $(BUILD)/coverage/lines.txt $(BUILD)/coverage

$(BUILD)/tests/docs/migrating: $(BUILD)/tests/docs/migrating.o $(LIBRARY_OBJECTS)
	$(LINK) -o $@ $^ $(PACKAGE_LIBS)

regen: $(PROGRAM) $(BUILD)/tests/docs/migrating
	$(PROGRAM) explain --format markdown >docs/rules.md
	$(BUILD)/tests/docs/migrating docs/migrating.md >$(BUILD)/migrating.md
	cp $(BUILD)/migrating.md docs/migrating.md
	$(PROGRAM) policy --schema >policies/schema.json
	REWRITE_GOLDEN=1 $(BATS_ENV) tests/cli/run.sh tests/cli/golden.bats

format:
	clang-format -i $(C_FILES) $(HEADERS)

layers: $(PROGRAM)
	ci/check-layers.sh $(BUILD)

lint: $(PROGRAM) $(BUILD)/tests/docs/migrating layers $(C_FILES:%=tidy/%)
	clang-format --dry-run --Werror $(C_FILES) $(HEADERS)
	shellcheck -x $(SCRIPTS)
	$(PROGRAM) explain --format markdown | cmp - docs/rules.md || { echo "run 'make regen'"; false; }
	$(BUILD)/tests/docs/migrating docs/migrating.md | cmp - docs/migrating.md || { echo "run 'make regen'"; false; }
	$(PROGRAM) policy --schema | cmp - policies/schema.json || { echo "run 'make regen'"; false; }
	if [ "$$CI" = true ] || command -v actionlint >/dev/null; then actionlint; fi

tidy/%: %
	out=$$(clang-tidy --quiet $< -- $(LANGUAGE) $(TEST_CFLAGS) 2>&1) || { echo "$$out"; false; }

FUZZ_TARGETS ?= $(shell sed -n 's/^TARGET(\(.*\))/\1/p' tests/fuzz/targets.def)
FUZZ_SECONDS ?= 300

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/main.o $(FUZZ_OBJECTS) $(LIBRARY_OBJECTS)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(PACKAGE_LIBS) $(TEST_LIBS)

fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' $(FUZZ_TARGETS:%=fuzz-%)

fuzz-%: $(BUILD)/fuzzer
	mkdir -p $(BUILD)/corpus/$*
	FUZZ_TARGET=$* $< -max_total_time=$(FUZZ_SECONDS) -timeout=10 -dict=tests/fuzz/words.dict \
		-artifact_prefix=$(BUILD)/$*- $(BUILD)/corpus/$* tests/fuzz/cases 2>$(BUILD)/$*.log || \
		{ tail -n 40 $(BUILD)/$*.log; false; }
	@echo "$*: $$(tail -n 1 $(BUILD)/$*.log)"

bench: $(PROGRAM) $(BUILD)/tests/bench/generate
	$(BATS_ENV) tests/bench/run.sh $(REPO)

-include $(wildcard $(BUILD)/tests/*/*.d)
