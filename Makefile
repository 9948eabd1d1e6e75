# `make` builds build/commitgate. docs/architecture.md lists the other targets.

PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

VERSION := $(shell sed -n 's/^\#define COMMITGATE_VERSION "\(.*\)"/\1/p' include/commitgate/base/version.h)
PACKAGES := libgit2 libpcre2-8 yaml-0.1 libutf8proc jansson zlib inih
OLDEST := 'libgit2 >= 1.5' 'jansson >= 2.14' 'libpcre2-8 >= 10.32'
# Older versions of these have no pkg-config file.
PACKAGES += $(foreach name,mbedcrypto libdeflate libxxhash,$(shell $(PKG_CONFIG) --exists $(name) && echo $(name)))
PACKAGE_CFLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --silence-errors --cflags $(PACKAGES)))
PACKAGE_LIBS := $(shell $(PKG_CONFIG) --silence-errors --libs $(filter-out libxxhash,$(PACKAGES))) \
	-lmbedcrypto -ldeflate -ldl $(if $(filter Darwin,$(shell uname)),-liconv)
LIBRARY_CHECK := $(BUILD)/libraries-checked

# CI sets WERROR=1. A user's newer compiler may warn of more, and must still build.
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wwrite-strings -Wformat=2 -Wundef -Wvla $(if $(WERROR),-Werror)
LANGUAGE := -std=c11 -D_GNU_SOURCE -Iinclude $(PACKAGE_CFLAGS)
COMPILE = $(CC) $(LANGUAGE) $(CPPFLAGS) $(WARNINGS) -pthread $(CFLAGS) -MMD -MP
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)

# A file named *_posix.c or *_windows.c is for that kind of system alone.
OTHER_SYSTEM ?= windows
SOURCES := $(sort $(filter-out %_$(OTHER_SYSTEM).c,$(wildcard src/*/*.c src/*/*/*.c)))
EMBEDDED := $(sort $(wildcard policies/*.yaml src/report/page.*))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded.o
LIBRARY_OBJECTS := $(filter-out $(BUILD)/src/cli/%,$(OBJECTS))
PROGRAM := $(BUILD)/commitgate

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAM)

$(PROGRAM): $(OBJECTS)
	$(LINK) -o $@ $^ $(PACKAGE_LIBS) $(LDLIBS)

# This names a library that is missing or too old, before the compiler stumbles over it.
$(BUILD)/libraries-checked:
	@$(PKG_CONFIG) --print-errors --short-errors --exists $(PACKAGES) $(OLDEST) || { \
		echo 'ci/install-deps.sh installs the libraries. Where they are too old, use a release:' \
			'see docs/install.md.' >&2; false; }
	@mkdir -p $(@D) && touch $@

# With -MT, the list of headers still applies when BUILD is next spelt another way.
$(BUILD)/%.o: %.c | $(LIBRARY_CHECK)
	@mkdir -p $(@D)
	$(COMPILE) -MT '$$(BUILD)/$*.o' -c -o $@ $<

$(BUILD)/embedded.c: ci/embed.sh $(EMBEDDED)
	@mkdir -p $(@D)
	sh ci/embed.sh $(EMBEDDED) >$@

$(BUILD)/embedded.o: $(BUILD)/embedded.c
	$(COMPILE) -c -o $@ $<

include ci/package.mk
include tests/tests.mk

clean:
	rm -rf $(BUILD)

-include $(OBJECTS:.o=.d)
