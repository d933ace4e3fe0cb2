#include <fcntl.h>
#include <sys/stat.h>

#include <deque>
#include <random>

#include "diagnostics/codes/input.hpp"
#include "diagnostics/reporter.hpp"
#include "fx2dio/io.hpp"
#include "io/descriptor.hpp"
#include "io/real_path.hpp"

namespace fx2dio {
namespace {

namespace fs = std::filesystem;

/// Well within the usual limit of 1,024 open files.
constexpr std::size_t most_open_drafts = 64;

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

/// Unlike a process id, it differs between containers that share a folder.
std::string hidden_name() {
  std::random_device random;
  return fmt::format(".fx2dio-{:08x}{:08x}.tmp", random(), random());
}

/// A file's new content, waiting beside it. Where the system has such files it has no name at
/// first, so that a killed process leaves nothing behind.
class Replacement {
 public:
  explicit Replacement(const fs::path& path)
      : target_(real_path(path)), draft_(target_.parent_path() / hidden_name()) {}
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement() {
    if (named_) ::unlink(draft_.c_str());
  }

  void write(std::string_view text) {
    struct stat old {};
    const bool replaces = ::stat(target_.c_str(), &old) == 0;
    if (replaces && S_ISDIR(old.st_mode)) throw std::system_error(EISDIR, std::generic_category());
    if (replaces) checked(::access(target_.c_str(), W_OK));
    const int file = file_.emplace(open_draft()).number();
    if (replaces) {
      // Either may be refused, as on FAT or for another user's file, which is no reason to fail.
      std::ignore = ::fchown(file, old.st_uid, old.st_gid);
      ::fchmod(file, old.st_mode & ACCESSPERMS);
    }
    write_all(file, text);
  }

  /// The last step that a full disk can refuse.
  void seal() {
    if (!file_) return;
    if (!named_) {
      checked(::linkat(AT_FDCWD, fmt::format("{}/{}", open_files, file_->number()).c_str(),
                       AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW));
      named_ = true;
    }
    file_->close();
    file_.reset();
  }

  void commit() {
    fs::rename(draft_, target_);
    named_ = false;
  }

 private:
  /// A nameless file can be given a name only through this folder, which a chroot may lack.
  static constexpr const char* open_files = "/proc/self/fd";

  int open_draft() {
    constexpr int flags = O_WRONLY | O_CLOEXEC;
    constexpr mode_t mode = 0666;
    if (::access(open_files, X_OK) == 0) {
      const int nameless = ::open(target_.parent_path().c_str(), flags | O_TMPFILE, mode);
      if (nameless >= 0) return nameless;
    }
    const int named = ::open(draft_.c_str(), flags | O_CREAT | O_EXCL, mode);
    named_ = named >= 0;
    return named;
  }

  fs::path target_;
  fs::path draft_;
  std::optional<Descriptor> file_;
  bool named_ = false;
};

}  // namespace

Diagnostics save(std::span<const OutputFile> files) {
  const OutputFile* current = nullptr;
  try {
    std::vector<const OutputFile*> streams;
    std::deque<std::pair<const OutputFile*, Replacement>> replacements;
    for (const OutputFile& file : files) {
      current = &file;
      if (is_stream(file.path)) {
        streams.push_back(&file);
        continue;
      }
      if (files.size() > 1) fs::create_directories(fs::absolute(file.path).parent_path());
      replacements.emplace_back(&file, file.path).second.write(file.text);
      if (replacements.size() > most_open_drafts) replacements.back().second.seal();
    }
    for (const OutputFile* file : streams) write_stream(*(current = file));
    // Nothing that takes time is left, so the drafts have names only for an instant.
    for (const auto step : {&Replacement::seal, &Replacement::commit}) {
      for (auto& [file, replacement] : replacements) {
        current = file;
        (replacement.*step)();
      }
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
