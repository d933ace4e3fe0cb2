#include "common/command_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <charconv>
#include <csignal>

#include "common/terminal.hpp"
#include "text/suggest.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace fx2dio::tools {
namespace {

namespace po = boost::program_options;

std::vector<Option> accepted_options(const Program& program) {
  std::vector<Option> options = program.options;
  options.push_back({"help"});
  options.push_back({"version"});
  // For packaging, and so not in the help.
  options.push_back({"generate", "WHAT", "", {"man", "bash", "zsh"}});
  return options;
}

std::vector<po::option> parse(const std::vector<Option>& options, int argc,
                              const char* const* argv) {
  po::options_description description;
  std::vector<std::string_view> names;
  for (const Option& option : options) {
    names.push_back(option.name);
    const std::string name = option.name == "help" ? "help,h" : std::string(option.name);
    description.add_options()(name.c_str(), new po::untyped_value(option.value.empty()));
  }
  namespace style = po::command_line_style;
  try {
    // A guessed prefix would break scripts whenever an option is added.
    return po::command_line_parser(argc, argv)
        .options(description)
        .style(style::unix_style ^ style::allow_guessing)
        .run()
        .options;
  } catch (const po::unknown_option& error) {
    const std::string typed = error.get_option_name();
    const std::string_view meant =
        closest_word(typed.substr(0, typed.find('=')).erase(0, 2), names);
    throw UsageError(fmt::format("there is no option {}{}", typed,
                                 meant.empty() ? "" : fmt::format("; did you mean --{}?", meant)));
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

template <class Number>
std::optional<Number> number_within(std::string_view text, Number least, Number most) {
  if (text.starts_with(' ') || text.starts_with('+')) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = error == std::errc{} && end == text.data() + text.size();
  return whole && value >= least && value <= most ? std::optional(value) : std::nullopt;
}

[[noreturn]] void refuse(std::string_view option, std::string_view kind, double least, double most,
                         std::string_view given) {
  throw UsageError(
      fmt::format("--{} takes {} from {} to {}, not \"{}\"", option, kind, least, most, given));
}

/// What a program prints in place of doing its work, if the command line asks for that.
std::optional<std::string> self_description(const Program& program, const Arguments& arguments) {
  if (arguments.has("help")) return help_text(program);
  if (arguments.has("version")) return version_text(program);
  const auto what = arguments.text("generate");
  if (!what) return {};
  if (what == "man") return manual_page(program);
  return what == "bash" ? bash_completion(program) : zsh_completion(program);
}

void complain(const Program& program, std::string_view message) {
  print_error(fmt::format("{}: {} {}\n", program.name,
                          styled("error:", Style::error, errors_have_color()), printable(message)));
}

}  // namespace

Arguments::Arguments(const Program& program, int argc, const char* const* argv) {
  const std::vector<Option> options = accepted_options(program);
  for (const po::option& given : parse(options, argc, argv)) {
    const auto option = std::ranges::find(options, given.string_key, &Option::name);
    if (option == options.end()) {
      paths_.insert(paths_.end(), given.value.begin(), given.value.end());
    } else {
      add(*option, given.value);
    }
  }
}

void Arguments::add(const Option& option, const std::vector<std::string>& value) {
  std::vector<std::string>& values = values_[std::string(option.name)];
  if (value.empty()) return;
  const std::string& text = value.front();
  if (text.empty() || text.starts_with("--")) {
    throw UsageError(fmt::format("--{} needs its {}", option.name, option.value));
  }
  if (!values.empty() && !option.repeatable) {
    throw UsageError(fmt::format("--{} is given twice", option.name));
  }
  if (!option.choices.empty() && std::ranges::count(option.choices, text) == 0) {
    throw UsageError(fmt::format("--{} takes {}, not \"{}\"{}", option.name,
                                 either_of(option.choices), text,
                                 did_you_mean(text, option.choices)));
  }
  values.push_back(text);
}

std::vector<std::string> Arguments::texts(std::string_view option) const {
  const auto found = values_.find(option);
  return found == values_.end() ? std::vector<std::string>{} : found->second;
}

std::optional<std::string> Arguments::text(std::string_view option) const {
  const std::vector<std::string> values = texts(option);
  return values.empty() ? std::nullopt : std::optional(values.front());
}

std::optional<double> Arguments::number(std::string_view option, double least, double most) const {
  const auto given = text(option);
  if (!given) return {};
  if (const auto value = number_within(*given, least, most)) return value;
  refuse(option, "a number", least, most, *given);
}

std::optional<int> Arguments::integer(std::string_view option, int least, int most) const {
  const auto given = text(option);
  if (!given) return {};
  if (const auto value = number_within(*given, least, most)) return value;
  refuse(option, "a whole number", least, most, *given);
}

std::optional<Vec2> Arguments::pair(std::string_view option, double least, double most) const {
  const auto given = text(option);
  if (!given) return {};
  if (const std::size_t comma = given->find(','); comma != std::string::npos) {
    const auto x = number_within(given->substr(0, comma), least, most);
    const auto y = number_within(given->substr(comma + 1), least, most);
    if (x && y) return Vec2{*x, *y};
  }
  refuse(option, "two numbers with a comma between them, each", least, most, *given);
}

std::optional<Format> Arguments::format(std::string_view option) const {
  return format_named(text(option).value_or(""));
}

LoadOptions Arguments::load_options() const {
  return {format("from"), text("asset-root").value_or(""), text("scene").value_or("")};
}

int run_program(const Program& program, int argc, const char* const* argv,
                const std::function<ExitStatus(const Arguments&)>& run) {
  // A closed pipe or a full quota is then a failed write, which leaves old files whole.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const Arguments arguments(program, argc, argv);
    const auto description = self_description(program, arguments);
    if (description) print(*description);
    return static_cast<int>(description ? ExitStatus::done : run(arguments));
  } catch (const UsageError& error) {
    complain(program, error.what());
    for (const std::string_view usage : program.usages) {
      print_error(fmt::format("usage: {} {}\n", program.name, usage));
    }
    print_error(fmt::format("Run {} --help for the options and some examples.\n", program.name));
  } catch (const ClosedPipe&) {
    // The reader has seen enough, as `head` does, and wants no complaint.
  } catch (const std::bad_alloc&) {
    complain(program, "out of memory");
  } catch (const std::exception& error) {
    complain(program, error.what());
  }
  return static_cast<int>(ExitStatus::could_not_run);
}

}  // namespace fx2dio::tools
