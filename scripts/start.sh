#!/bin/sh
# Installs what is missing, builds the programs into build/bin and converts a sample level.
set -eu
cd "$(dirname "$0")/.."

scripts/setup.sh build
CMAKE_GENERATOR=Ninja cmake -S . -B build -DFX2DIO_TESTS=OFF --log-level=WARNING
cmake --build build --parallel "$(nproc)"

set -x
build/bin/fx2d-convert corpus/samples/crates.json build/crates.yml
