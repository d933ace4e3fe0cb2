#include <cstdint>

#include "support/exercise.hpp"

#ifndef FX2DIO_FUZZED_FORMAT
#define FX2DIO_FUZZED_FORMAT ""  // whichever the text looks like
#endif

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's entry point
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fx2dio::testing::exercise({reinterpret_cast<const char*>(data), size},
                            fx2dio::format_named(FX2DIO_FUZZED_FORMAT));
  return 0;
}
