# `make` builds build/commitgate. docs/architecture.md lists the other targets.

PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

VERSION := $(shell sed -n 's/^\#define COMMITGATE_VERSION "\(.*\)"/\1/p' include/commitgate/base/version.h)
PACKAGES := libgit2 libpcre2-8 yaml-0.1 libutf8proc jansson nettle zlib inih
PACKAGE_CFLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES)))
PACKAGE_LIBS := $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -lmbedcrypto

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

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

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
