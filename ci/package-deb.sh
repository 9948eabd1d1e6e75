#!/bin/sh
# Usage: package-deb.sh BUILD VERSION. `make deb` calls this.
set -eu
umask 022

build=$1 version=$2
root=$build/deb/debian/commitgate
doc=$root/usr/share/doc/commitgate
maintainer="commitgate maintainers <${DEBEMAIL:-$(git log -1 --format=%ce)}>"

rm -rf "$build/deb/debian"
export DEB_BUILD_MAINT_OPTIONS=hardening=+all
"${MAKE:-make}" install BUILD="$build/deb/objects" DESTDIR="$root" PREFIX=/usr \
	ZSH_DIR=share/zsh/vendor-completions CFLAGS="$(dpkg-buildflags --get CFLAGS)" \
	CPPFLAGS="$(dpkg-buildflags --get CPPFLAGS)" LDFLAGS="$(dpkg-buildflags --get LDFLAGS)"
strip --remove-section=.comment --remove-section=.note "$root/usr/bin/commitgate"
gzip -9n "$root/usr/share/man/man1/commitgate.1"
rm "$root/usr/share/man/man1/git-commitgate.1"
ln -s commitgate.1.gz "$root/usr/share/man/man1/git-commitgate.1.gz"

echo 'Copyright 2027 The commitgate authors.' >"$doc/copyright"
gzip -9n >"$doc/changelog.gz" <<END
commitgate ($version) unstable; urgency=medium

  * See docs/changelog.md.

 -- $maintainer  $(date -R ${SOURCE_DATE_EPOCH:+"--date=@$SOURCE_DATE_EPOCH"})
END

echo 'Source: commitgate' >"$build/deb/debian/control"
mkdir "$root/DEBIAN"
libraries=$(cd "$build/deb" && dpkg-shlibdeps -O debian/commitgate/usr/bin/commitgate)
cat >"$root/DEBIAN/control" <<END
Package: commitgate
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: ${libraries#*=}, git
Suggests: gpgv, openssh-client
Section: vcs
Priority: optional
Description: check git commits against a YAML policy
 commitgate judges a range of commits for sign-offs, title tags, squash limits
 and message style. It runs as a CI step, as a git hook, or to audit a release.
END
(cd "$root" && find usr -type f | sort | xargs md5sum >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$root" "$build"
