#!/bin/sh
# Installs the Debian packages that are missing for one purpose, and for those before it in this
# list: build, test, check. The purpose "benchmark" adds the peers to "test".
set -eu

build="g++ cmake ninja-build libyaml-cpp-dev nlohmann-json3-dev libvalijson-dev libfmt-dev
  libboost-dev libboost-program-options-dev libhwy-dev"
test="$build libgtest-dev libgmock-dev librapidcheck-dev lua5.4 locales"

case ${1:-build} in
  build) wanted=$build ;;
  test) wanted=$test ;;
  benchmark) wanted="$test libbenchmark-dev libbox2d-dev time" ;;
  check)
    wanted="$test libbenchmark-dev libbox2d-dev clang clang-format clang-tidy libclang-rt-dev
      chromium shellcheck git file dpkg-dev"
    command -v npm >/dev/null || wanted="$wanted npm"
    ;;
  *)
    echo "usage: $0 [build|test|check|benchmark]" >&2
    exit 2
    ;;
esac

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian or Ubuntu, so nothing is installed. See docs/installing.md for what is needed."
  exit 0
fi

missing=
for package in $wanted; do
  [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
    missing="$missing $package"
done
[ -n "$missing" ] || exit 0

if [ "$(id -u)" -eq 0 ]; then
  echo "Installing the missing packages:$missing"
  as_root="env"
elif command -v sudo >/dev/null; then
  echo "Using sudo, only to install the missing packages:$missing"
  as_root="sudo env"
else
  echo "There is no sudo here. Run this as root, then try again: apt-get install$missing" >&2
  exit 2
fi
$as_root apt-get update -qq
# shellcheck disable=SC2086 # one word for each package
$as_root DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing
