#pragma once

#include <filesystem>
#include <optional>

#include "document/document.hpp"

namespace fx2dio::linting {

/// A file of the linter's own, which must meet its embedded schema in every way: a slip in one
/// would let findings pass. Adds to `problems` when it returns nothing.
std::optional<Document> read_checked(const std::filesystem::path& path, std::string_view schema,
                                     Reporter& reporter, Diagnostics& problems);

/// Empty for any other word, such as "ignore".
std::optional<Severity> severity_named(Node word);

/// How such a file, kept in `folder`, names another, wherever the program runs.
std::filesystem::path path_from(const std::filesystem::path& folder,
                                const std::filesystem::path& file);

}  // namespace fx2dio::linting
