#pragma once

#include <string>

namespace fx2dio {

/// Appends the shortest text that reads back as the same float32, which is what every engine
/// stores. It is a number in JSON, in YAML 1.1 and 1.2 and in Luau, whatever the locale.
void append_number(std::string& out, double value);
std::string number_text(double value);

/// The value that `number_text` reads back as.
double as_written(double value);

}  // namespace fx2dio
