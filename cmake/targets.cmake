# The compiler settings that every target of ours shares.
function(fx2dio_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Fused multiply-adds would make results depend on the compiler and the processor.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    -ffp-contract=off -fno-math-errno
    $<$<BOOL:${FX2DIO_WERROR}>:-Werror>)
endfunction()

# Lists the C++ sources below `folder`.
function(fx2dio_sources variable folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Compiles the text of `file` into `target` as `const std::string_view fx2dio::embedded::<name>`.
function(fx2dio_embed target name file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <string_view>
namespace fx2dio::embedded {
constexpr char @name@_bytes[] = {@bytes@};
extern const std::string_view @name@{@name@_bytes, sizeof @name@_bytes};
}
]])
  target_sources(${target} PRIVATE ${source})
endfunction()
