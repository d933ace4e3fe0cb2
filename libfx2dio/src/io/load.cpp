#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>

#include "diagnostics/codes/input.hpp"
#include "formats/extent.hpp"
#include "formats/handler.hpp"
#include "formats/list_limits.hpp"
#include "io/descriptor.hpp"
#include "io/read.hpp"
#include "scene/limits.hpp"

namespace fx2dio {
namespace {

std::string read_all(int file) {
  constexpr std::size_t first_guess = 4096;
  constexpr std::size_t most = limits::file_bytes + 1;
  struct stat status {};
  checked(fstat(file, &status));
  std::string text(std::clamp<std::size_t>(status.st_size + 1, first_guess, most), '\0');
  std::size_t size = 0;
  while (size < most) {
    if (size == text.size()) text.resize(std::min(2 * size, most));
    const ssize_t count = ::read(file, text.data() + size, text.size() - size);
    if (count == 0) break;
    if (count > 0 || errno != EINTR) size += checked(count);
  }
  text.resize(size);
  return text;
}

Loaded load_source(std::shared_ptr<const SourceFile> source, const LoadOptions& options) {
  Reporter reporter;
  const std::optional<Document> document =
      parse_document(std::move(source), reporter, level_list_limits);
  Loaded loaded = document ? read_scene(*document, options, reporter) : Loaded{};
  loaded.diagnostics = reporter.take();
  return loaded;
}

}  // namespace

std::shared_ptr<const SourceFile> read_source(const std::filesystem::path& path, Reporter& reporter,
                                              std::optional<Subject> referrer) {
  const auto refuse = [&](std::string_view why) {
    reporter.report<codes::unreadable_file>(referrer ? *referrer : reporter.whole_file(path),
                                            path.string(), why);
    return nullptr;
  };
  // Only the user may name a pipe or a device, which could keep us waiting for ever.
  if (std::error_code ignored; referrer && std::filesystem::is_other(path, ignored)) {
    return refuse("it is not an ordinary file");
  }
  try {
    if (path == "-" && !referrer) {
      return std::make_shared<SourceFile>("<stdin>", read_all(STDIN_FILENO));
    }
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    return std::make_shared<SourceFile>(path.string(), read_all(file.number()));
  } catch (const std::system_error& error) {
    return refuse(error.code().message());
  }
}

Loaded read_scene(const Document& document, const LoadOptions& options, Reporter& reporter) {
  const Location whole_file{.file = document.root().location().file};
  const std::optional<Format> format = options.format ? options.format : recognise(document);
  if (!format || handler_for(*format).read == nullptr) {
    reporter.report<codes::unknown_format>(
        whole_file, format ? fmt::format("the format {} can only be written", name_of(*format))
                    : document.root().is_null() ? "the file is empty"
                                                : "this is not a level in any known format");
    return {.status = LoadStatus::unrecognised};
  }
  const std::size_t errors = reporter.error_count();
  ReadContext context{*format, options, reporter};
  Loaded loaded{.scene = handler_for(*format).read(document, context)};
  check_extent(loaded.scene, reporter);
  loaded.status = reporter.error_count() == errors ? LoadStatus::loaded : LoadStatus::invalid;
  loaded.format = context.format;
  loaded.scene.sources = reporter.sources();
  return loaded;
}

Loaded load(const std::filesystem::path& path, const LoadOptions& options) {
  Reporter reporter;
  auto source = read_source(path, reporter);
  if (!source) return {.status = LoadStatus::unreadable, .diagnostics = reporter.take()};
  return load_source(std::move(source), options);
}

Loaded load_text(std::string text, std::string name, const LoadOptions& options) {
  return load_source(std::make_shared<SourceFile>(std::move(name), std::move(text)), options);
}

}  // namespace fx2dio
