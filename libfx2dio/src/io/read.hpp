#pragma once

#include "document/document.hpp"
#include "fx2dio/io.hpp"

// The steps of `load`, for readers that open further files and for the linter.
namespace fx2dio {

/// Null when the file cannot be read, which is reported at `referrer` or else at the file itself.
/// Without a referrer, the path may be a pipe, and "-" is standard input. Of a file over the size
/// limit, only enough is read to tell.
std::shared_ptr<const SourceFile> read_source(const std::filesystem::path& path, Reporter& reporter,
                                              std::optional<Subject> referrer = {});

/// Leaves its diagnostics in the reporter.
Loaded read_scene(const Document& document, const LoadOptions& options, Reporter& reporter);

}  // namespace fx2dio
