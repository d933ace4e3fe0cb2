#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>

#include "common/exit_status.hpp"
#include "common/program.hpp"

namespace fx2dio::tools {

/// A command line that makes no sense. `run_program` prints it and points to --help.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A parsed command line. Options go by their names without dashes, and a value that is not of the
/// kind asked for throws `UsageError`.
class Arguments {
 public:
  Arguments(const Program& program, int argc, const char* const* argv);

  /// The arguments that are not options.
  const std::vector<std::filesystem::path>& paths() const { return paths_; }

  bool has(std::string_view option) const { return values_.contains(option); }
  std::optional<std::string> text(std::string_view option) const;
  /// Every value of a repeatable option.
  std::vector<std::string> texts(std::string_view option) const;
  std::optional<double> number(std::string_view option, double least, double most) const;
  std::optional<int> integer(std::string_view option, int least, int most) const;
  /// `X,Y`
  std::optional<Vec2> pair(std::string_view option, double least, double most) const;
  std::optional<Format> format(std::string_view option) const;
  /// From whichever of --from, --asset-root and --scene the program has.
  LoadOptions load_options() const;

 private:
  void add(const Option& option, const std::vector<std::string>& value);

  std::vector<std::filesystem::path> paths_;
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

/// The whole of `main`. It answers --help and --version itself, and turns a `UsageError`, any other
/// exception or a failed write to standard output into a message and `ExitStatus::could_not_run`.
int run_program(const Program& program, int argc, const char* const* argv,
                const std::function<ExitStatus(const Arguments&)>& run);

}  // namespace fx2dio::tools
