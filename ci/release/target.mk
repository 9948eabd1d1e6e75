# How to compile for TARGET. The libraries and the program share these settings.

ZIG_TARGET.linux-x86_64 := x86_64-linux-musl
ZIG_TARGET.linux-arm64 := aarch64-linux-musl
ZIG_TARGET.macos-arm64 := aarch64-macos.11.0
ZIG_TARGET.macos-x86_64 := x86_64-macos.11.0
ZIG_TARGET.windows-x86_64 := x86_64-windows-gnu

SYSTEM := $(firstword $(subst -, ,$(TARGET)))
TARGET_CC := $(ZIG) cc -target $(or $(ZIG_TARGET.$(TARGET)),$(error unknown target '$(TARGET)'))
TARGET_CFLAGS := -O2 -g0 -DNDEBUG -ffunction-sections -fdata-sections -fstack-protector-strong
