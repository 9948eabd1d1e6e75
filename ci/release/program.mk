# Builds the program for one target, by the rules of the main Makefile.
# Usage: make -f ci/release/program.mk ZIG=PROGRAM LIBRARIES=DIRECTORY TARGET=NAME BUILD=DIRECTORY

include ci/release/target.mk

# Nothing from the caller's environment may change the bytes of a release.
override CC := $(TARGET_CC)
override CFLAGS := $(TARGET_CFLAGS) -ffile-prefix-map=$(CURDIR)/=
override CPPFLAGS := -DPCRE2_STATIC -DYAML_DECLARE_STATIC -DUTF8PROC_STATIC -DSTATIC_ZLIB
override LDFLAGS := -s -Wl,--gc-sections
override LDLIBS :=
override PACKAGE_CFLAGS := -isystem $(LIBRARIES)/include
override PACKAGE_LIBS = $(sort $(wildcard $(LIBRARIES)/lib/*.a)) $(LIBS.$(SYSTEM))
override OTHER_SYSTEM := $(if $(filter windows,$(SYSTEM)),posix,windows)
override PROGRAM := $(BUILD)/commitgate$(if $(filter windows,$(SYSTEM)),.exe)
override LIBRARY_CHECK :=

LIBS.linux = -fno-builtin ci/release/musl.c $(LIBRARIES)/mimalloc/src/static.o -static
LIBS.macos = -Lci/release -liconv
LIBS.windows = ci/release/windows.rc -lws2_32 -lsecur32 -lole32 -lrpcrt4 -lcrypt32

include Makefile
