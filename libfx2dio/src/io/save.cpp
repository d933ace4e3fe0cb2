#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>
#include <deque>

#include "diagnostics/codes/input.hpp"
#include "diagnostics/reporter.hpp"
#include "fx2dio/io.hpp"
#include "io/descriptor.hpp"

namespace fx2dio {
namespace {

namespace fs = std::filesystem;

void write_all(int file, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = ::write(file, text.data(), text.size());
    if (count >= 0 || errno != EINTR) text.remove_prefix(checked(count));
  }
}

/// Standard output, a pipe or a device, which can be written to but not replaced.
bool is_stream(const fs::path& path) { return path == "-" || fs::is_other(fs::status(path)); }

void write_stream(const OutputFile& file) {
  if (file.path == "-") return write_all(STDOUT_FILENO, file.text);
  write_all(Descriptor(::open(file.path.c_str(), O_WRONLY | O_CLOEXEC)).number(), file.text);
}

/// A file's new content, waiting beside it under a hidden name.
class Replacement {
 public:
  explicit Replacement(const fs::path& path) : target_(fs::weakly_canonical(fs::absolute(path))) {
    static std::atomic<unsigned> count;
    draft_ = target_.parent_path() / fmt::format(".fx2dio-{}-{}.tmp", getpid(), count++);
  }
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement() {
    if (!draft_.empty()) ::unlink(draft_.c_str());
  }

  void write(std::string_view text) const {
    struct stat old {};
    const bool replaces = ::stat(target_.c_str(), &old) == 0;
    if (replaces && S_ISDIR(old.st_mode)) throw std::system_error(EISDIR, std::generic_category());
    if (replaces) checked(::access(target_.c_str(), W_OK));

    // A draft that gets its name only once it is whole leaves nothing behind a killed process.
    // Not every file system has such files.
    constexpr int flags = O_WRONLY | O_CLOEXEC;
    constexpr mode_t mode = 0666;
    const int nameless = ::open(target_.parent_path().c_str(), flags | O_TMPFILE, mode);
    Descriptor file(nameless >= 0 ? nameless
                                  : ::open(draft_.c_str(), flags | O_CREAT | O_EXCL, mode));
    if (replaces) ::fchmod(file.number(), old.st_mode & ACCESSPERMS);
    write_all(file.number(), text);
    if (nameless >= 0) {
      checked(::linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", nameless).c_str(), AT_FDCWD,
                       draft_.c_str(), AT_SYMLINK_FOLLOW));
    }
    file.close();
  }

  void commit() {
    fs::rename(draft_, target_);
    draft_.clear();
  }

 private:
  fs::path target_;
  fs::path draft_;
};

}  // namespace

Diagnostics save(std::span<const OutputFile> files) {
  const OutputFile* current = nullptr;
  try {
    std::deque<Replacement> replacements;
    std::vector<const OutputFile*> replaced;
    std::vector<const OutputFile*> streams;
    for (const OutputFile& file : files) {
      current = &file;
      (is_stream(file.path) ? streams : replaced).push_back(current);
    }
    for (const OutputFile* file : replaced) {
      current = file;
      if (files.size() > 1) fs::create_directories(fs::absolute(file->path).parent_path());
      replacements.emplace_back(file->path).write(file->text);
    }
    for (const OutputFile* file : streams) write_stream(*(current = file));
    for (std::size_t i = 0; i < replaced.size(); ++i) {
      current = replaced[i];
      replacements[i].commit();
    }
    return {};
  } catch (const std::system_error& error) {
    const std::string name = current->path == "-" ? "<stdout>" : current->path.string();
    Reporter reporter;
    reporter.report<codes::unwritable_file>(reporter.whole_file(name), name,
                                            error.code().message());
    return reporter.take();
  }
}

}  // namespace fx2dio
