#!/bin/sh
# Fuzzes each reader, or those named, for SECONDS each. What it finds stays in build-fuzz/found.
# usage: scripts/fuzz.sh [SECONDS [READER...]]
set -eu
cd "$(dirname "$0")/.."
seconds=${1:-600}
[ $# -eq 0 ] || shift
[ $# -gt 0 ] || set -- rube fx2d layers demi rayon

CMAKE_GENERATOR=Ninja cmake -S . -B build-fuzz -DCMAKE_CXX_COMPILER=clang++ -DFX2DIO_FUZZ=ON \
  -DFX2DIO_TOOLS=OFF -DFX2DIO_TESTS=OFF --log-level=WARNING
cmake --build build-fuzz --parallel "$(nproc)"
for reader in "$@"; do
  mkdir -p "build-fuzz/corpus/$reader" build-fuzz/found
  FX2DIO_THREADS=1 "build-fuzz/bin/fuzz_$reader" -max_total_time="$seconds" -timeout=30 \
    -max_len=16384 -dict=tests/fuzz/tokens.dict -artifact_prefix="build-fuzz/found/$reader-" \
    "build-fuzz/corpus/$reader" corpus tests/data tests/fuzz/found
done
