#!/bin/sh
# Makes the Debian package from a finished build, unpacks it outside the checkout, and uses its
# programs and its CMake package from there.
set -eu
cd "$(dirname "$0")/.."
build=${BUILD_DIR:-build}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cpack --config "$build/CPackConfig.cmake" -B "$scratch"
dpkg-deb --extract "$scratch"/fx2dio_*.deb "$scratch/root"
cp -r examples "$scratch"
cd "$scratch"
usr=$scratch/root/usr
level=$usr/share/fx2dio/samples/crates.json

"$usr/bin/fx2d-convert" "$level" crates.yml
"$usr/bin/fx2d-lint" crates.yml
"$usr/bin/fx2d-convert" crates.yml back.json
"$usr/bin/fx2d-verify" "$level" back.json
for file in man/man1/fx2d-convert.1.gz bash-completion/completions/fx2d-convert \
  zsh/vendor-completions/_fx2d-convert fx2dio/schemas/fx2d.schema.json; do
  test -s "$usr/share/$file"
done

cmake -S examples -B consumer -G Ninja -DCMAKE_PREFIX_PATH="$usr" --log-level=WARNING
cmake --build consumer
consumer/port_level "$level" ported.yml
