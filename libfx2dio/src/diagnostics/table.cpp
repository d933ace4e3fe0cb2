#include "diagnostics/declare.hpp"

#include "diagnostics/codes/all.def"

#undef FX2DIO_CODE
#define FX2DIO_CODE(identifier, ...) &codes::identifier,

namespace fx2dio {

std::span<const Code* const> all_codes() {
  static constexpr const Code* table[] = {
#include "diagnostics/codes/all.def"
  };
  return table;
}

const Code* find_code(std::string_view name) {
  for (const Code* code : all_codes()) {
    if (code->name == name) return code;
  }
  return nullptr;
}

}  // namespace fx2dio
