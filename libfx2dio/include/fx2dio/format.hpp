#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fx2dio {

enum class Format {
  rube,
  fx2d,  ///< read as its header comment says; written to mean the same under every reading
  fx2d_manual,
  fx2d_engine,
  fx2d_0_1,
  layers,
  demi,
  rayon,
  reskate,
};

/// The name that `--from` and `--to` take, such as "fx2d-engine".
std::string_view name_of(Format format);
std::optional<Format> format_named(std::string_view name);
/// The format that a file of this name is written in by default.
std::optional<Format> format_for_output(const std::filesystem::path& path);
/// The ending, such as ".yml", of a file that is written in this format.
std::string_view ending_of(Format format);
std::vector<Format> readable_formats();
std::vector<Format> writable_formats();

struct OutputFile {
  std::filesystem::path path;
  std::string text;
};

}  // namespace fx2dio
