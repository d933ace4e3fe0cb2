#!/bin/sh
# Installs what is missing, builds everything and runs the tests. Arguments go to CMake, and
# BUILD_DIR names another folder than build.
set -eu
cd "$(dirname "$0")/.."
build=${BUILD_DIR:-build}

scripts/setup.sh test
CMAKE_GENERATOR=Ninja cmake -S . -B "$build" -DFX2DIO_TESTS=ON --log-level=WARNING "$@"
cmake --build "$build" --parallel "$(nproc)"
ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error
