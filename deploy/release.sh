#!/usr/bin/env bash
# Builds an archive of the three programs for each platform, and SHA256SUMS.
#
#   deploy/release.sh VERSION OUT_DIR [OS/ARCH]...
set -euo pipefail

if (($# < 2)) || [[ ! $1 =~ ^v[0-9][0-9A-Za-z.+-]*$ ]]; then
  echo "usage: $0 VERSION OUT_DIR [OS/ARCH]...   with a version such as v1.2.3" >&2
  exit 2
fi
version=$1
mkdir -p -- "$2"
out=$(cd -- "$2" && pwd)
shift 2
if (($# == 0)); then
  set -- {linux,darwin,windows}/{amd64,arm64}
fi

cd -- "$(dirname -- "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

archives=()
for platform; do
  os=${platform%/*} arch=${platform#*/}
  name=boatparity_${version}_${os}_$arch
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath \
    -ldflags "-s -w -X github.com/boatparity/boatparity/internal/base/buildid.release=$version" \
    -o "$work/$name/" ./cmd/...
  cp -R LICENSE README.md docs "$work/$name/"
  if [[ $os == windows ]]; then
    archive=$name.zip
    (cd "$work" && zip -qr "$archive" "$name")
  else
    archive=$name.tar.gz
    tar -C "$work" -czf "$work/$archive" "$name"
  fi
  mv "$work/$archive" "$out/"
  archives+=("$archive")
done

cd "$out"
shasum -a 256 "${archives[@]}" | tee SHA256SUMS
