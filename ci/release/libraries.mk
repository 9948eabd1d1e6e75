# Builds the static libraries for one target, in the current directory: include/ and lib/.
# Usage: make -f libraries.mk ZIG=PROGRAM SOURCES=DIRECTORY TARGET=NAME
#
# Only libgit2 needs its own build system. The others are a few files each, and their configure
# steps would take longer than compiling them.

include $(dir $(lastword $(MAKEFILE_LIST)))target.mk

sources = $(patsubst %,$(1)/%.o,$(2))

OBJECTS.z := $(call sources,zlib,adler32 crc32 deflate inffast inflate inftrees trees zutil)
OBJECTS.deflate := $(call sources,libdeflate/lib,adler32 deflate_decompress utils zlib_decompress \
	arm/cpu_features x86/cpu_features)
OBJECTS.pcre2-8 := $(call sources,pcre2/src,$(addprefix pcre2_,auto_possess chkdint compile \
	compile_class config context convert error extuni find_bracket jit_compile maketables match \
	match_data newline ord2utf pattern_info script_run string_utils study substitute substring \
	tables ucd valid_utf xclass)) pcre2/chartables.o
OBJECTS.yaml := $(call sources,libyaml/src,api dumper emitter loader parser reader scanner writer)
OBJECTS.utf8proc := utf8proc/utf8proc.o
OBJECTS.jansson := $(call sources,jansson/src,dump error hashtable hashtable_seed load memory \
	pack_unpack strbuffer strconv utf value version)
OBJECTS.inih := libinih/ini.o
OBJECTS.mbedcrypto := $(call sources,mbedtls/library,base64 constant_time md platform platform_util \
	sha1 sha256)
# libgit2 cannot be built without an HTTP parser, though it has no way to reach a network here.
OBJECTS.http_parser := http-parser/http_parser.o
LIBRARIES := z deflate pcre2-8 yaml utf8proc jansson inih mbedcrypto http_parser

# src/base/inflater.c stands in front of inflate().
zlib/%.o: FLAGS = -DHAVE_UNISTD_H -Dinflate=zlib_inflate
# macOS restricts code that is made at run time, so patterns are interpreted there.
pcre2/%.o: FLAGS = -I$(SOURCES)/pcre2/src -DHAVE_CONFIG_H -DPCRE2_CODE_UNIT_WIDTH=8 -DPCRE2_STATIC \
	-DSUPPORT_PCRE2_8 -DSUPPORT_UNICODE -DHAVE_MEMMOVE -DHAVE_STRERROR -DHAVE_BUILTIN_MUL_OVERFLOW \
	-Iconfig $(if $(filter macos,$(SYSTEM)),,-DSUPPORT_JIT)
libyaml/%.o: FLAGS = -DYAML_DECLARE_STATIC -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 \
	-DYAML_VERSION_PATCH=5 -DYAML_VERSION_STRING='"0.2.5"'
utf8proc/%.o: FLAGS = -DUTF8PROC_STATIC
# Its private utf8_* functions would clash with ours.
jansson/%.o: FLAGS = -Iconfig $(foreach name,encode check_first check_full check_string iterate, \
	-Dutf8_$(name)=jansson_utf8_$(name)) -DHAVE_STDINT_H -DHAVE_UNISTD_H -DHAVE_FCNTL_H \
	-DHAVE_SYS_STAT_H -DHAVE_SYS_TYPES_H -DHAVE_ATOMIC_BUILTINS -DHAVE_OPEN -DHAVE_CLOSE \
	-DHAVE_READ -DUSE_URANDOM
mimalloc/%.o: FLAGS = -I$(SOURCES)/mimalloc/include -DMI_MALLOC_OVERRIDE -DMI_STATIC_LIB \
	-fno-builtin-malloc -ftls-model=local-exec

.PHONY: all
.DELETE_ON_ERROR:
.SECONDEXPANSION:

# musl's allocator spends most of an audit in system calls.
all: lib/libgit2.a $(LIBRARIES:%=lib/lib%.a) $(if $(filter linux,$(SYSTEM)),mimalloc/src/static.o)

include/done:
	mkdir -p include config lib
	cd $(SOURCES) && cp -R zlib/zlib.h zlib/zconf.h libyaml/include/yaml.h utf8proc/utf8proc.h \
		jansson/src/jansson.h jansson/android/jansson_config.h libinih/ini.h xxhash/xxhash.h \
		http-parser/http_parser.h mbedtls/include/mbedtls mbedtls/include/psa libgit2/include/git2 \
		libgit2/include/git2.h libdeflate/libdeflate.h $(CURDIR)/include
	cp $(SOURCES)/pcre2/src/pcre2.h.generic include/pcre2.h
	cp $(SOURCES)/pcre2/src/config.h.generic config/config.h
	touch config/jansson_private_config.h
	printf '#define MBEDTLS_%s_C\n' BASE64 MD PLATFORM SHA1 SHA256 >include/mbedtls/mbedtls_config.h
	touch $@

COMPILE = $(TARGET_CC) $(TARGET_CFLAGS) -w -ffile-prefix-map=$(SOURCES)/= -Iinclude $(FLAGS) -c -o $@

OBJECTS := $(foreach library,$(LIBRARIES),$(OBJECTS.$(library))) mimalloc/src/static.o

$(filter-out pcre2/chartables.o,$(OBJECTS)): %.o: $(SOURCES)/%.c | include/done
	mkdir -p $(@D)
	$(COMPILE) $<

pcre2/chartables.o: | include/done
	mkdir -p $(@D)
	$(COMPILE) -x c $(SOURCES)/pcre2/src/pcre2_chartables.c.dist

$(LIBRARIES:%=lib/lib%.a): lib/lib%.a: $$(OBJECTS.%)
	$(ZIG) ar rcsD $@ $^

CMAKE_SYSTEM.linux := Linux
CMAKE_SYSTEM.macos := Darwin
CMAKE_SYSTEM.windows := Windows

# CMake wants each tool to be one word.
tools/cc tools/ar tools/ranlib tools/rc: tools/%:
	mkdir -p $(@D)
	printf '#!/bin/sh\nexec %s "$$@"\n' '$(if $(filter cc,$*),$(TARGET_CC),$(ZIG) $*)' >$@
	chmod +x $@

lib/libgit2.a: tools/cc tools/ar tools/ranlib tools/rc lib/libz.a lib/libpcre2-8.a lib/libhttp_parser.a
	cmake -S $(SOURCES)/libgit2 -B libgit2 --log-level=ERROR -Wno-dev \
		-DCMAKE_SYSTEM_NAME=$(CMAKE_SYSTEM.$(SYSTEM)) -DCMAKE_BUILD_TYPE=None \
		-DCMAKE_C_COMPILER=$(CURDIR)/tools/cc -DCMAKE_AR=$(CURDIR)/tools/ar \
		-DCMAKE_RANLIB=$(CURDIR)/tools/ranlib -DCMAKE_RC_COMPILER=$(CURDIR)/tools/rc \
		-DCMAKE_INSTALL_NAME_TOOL=false -DCMAKE_OSX_SYSROOT= -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON \
		-DCMAKE_C_FLAGS='$(TARGET_CFLAGS) -w -DPCRE2_STATIC -ffile-prefix-map=$(SOURCES)/=' \
		-DCMAKE_FIND_ROOT_PATH=$(CURDIR) -DCMAKE_PREFIX_PATH=/ \
		-DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY \
		-DBUILD_SHARED_LIBS=OFF -DBUILD_TESTS=OFF -DBUILD_CLI=OFF -DUSE_HTTPS=OFF -DUSE_SSH=OFF \
		-DUSE_NTLMCLIENT=OFF -DUSE_GSSAPI=OFF -DUSE_ICONV=OFF -DUSE_SHA256=builtin \
		-DUSE_HTTP_PARSER=http-parser -DREGEX_BACKEND=pcre2 >libgit2.log 2>&1 || \
		{ cat libgit2.log; false; }
	+$(MAKE) -C libgit2 libgit2 util xdiff >>libgit2.log 2>&1 || { tail -n 30 libgit2.log; false; }
	$(ZIG) ar rcsD $@ $$(find libgit2/src libgit2/deps -name '*.c.o' -o -name '*.c.obj' | LC_ALL=C sort)
