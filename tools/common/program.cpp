#include "common/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "text/words.hpp"

namespace fx2dio::tools {
namespace {

constexpr std::size_t line_width = 80;

std::vector<Option> all_options(const Program& program) {
  std::vector<Option> options = program.options;
  options.push_back({"help", "", "show this help"});
  options.push_back({"version", "", "show the version"});
  return options;
}

std::string signature(const Option& option) {
  return fmt::format("--{}{}{}", option.name, option.value.empty() ? "" : " ", option.value);
}

std::string explanation(const Option& option) {
  if (option.choices.empty()) return std::string(option.help);
  return fmt::format("{}: {}", option.help, either_of(option.choices));
}

/// Breaks the text into lines, for a first line that has `indent` columns filled already.
std::string wrapped(std::string_view text, std::size_t indent = 0) {
  std::string out;
  const std::size_t room = line_width - indent;
  while (!text.empty()) {
    std::size_t end = std::min(text.find('\n'), text.size());
    if (end > room) end = std::min(text.rfind(' ', room), end);
    if (!out.empty()) out.append(indent, ' ');
    out.append(text.substr(0, end)).append(text.substr(end).starts_with('\n') ? "\n\n" : "\n");
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return out;
}

std::string roff(std::string_view text) {
  std::string out = "\\&" + boost::replace_all_copy(std::string(text), "\\", "\\e");
  boost::replace_all(out, "-", "\\-");
  boost::replace_all(out, "'", "\\(aq");
  boost::replace_all(out, "\n", "\n.PP\n\\&");
  return out + '\n';
}

bool takes_path(const Option& option) {
  return option.value == "FILE" || option.value == "DIR" || option.value == "MATRIX";
}

}  // namespace

std::vector<std::string_view> format_names(const std::vector<Format>& formats) {
  std::vector<std::string_view> names(formats.size());
  std::ranges::transform(formats, names.begin(), [](Format format) { return name_of(format); });
  return names;
}

Option from_option() {
  return {"from", "FORMAT", "read the input as this format, whatever it looks like",
          format_names(readable_formats())};
}

Option asset_root_option() {
  return {"asset-root", "DIR", "where Fx2D's texture paths start (default: the working directory)"};
}

Option scene_option() {
  return {"scene", "ID", "the scene of a DemiEngine project to read (default: its main scene)"};
}

std::string version_text(const Program& program) {
  return fmt::format("{} {}\n", program.name, FX2DIO_VERSION);
}

std::string help_text(const Program& program) {
  std::string out = fmt::format("{}: {}\n\nUsage:\n", program.name, program.summary);
  for (const auto usage : program.usages) out += fmt::format("  {} {}\n", program.name, usage);
  out += '\n' + wrapped(program.description) + "\nOptions:\n";
  const std::vector<Option> options = all_options(program);
  std::size_t width = 0;
  for (const Option& option : options) width = std::max(width, signature(option).size());
  for (const Option& option : options) {
    out += fmt::format("  {:{}}  {}", signature(option), width,
                       wrapped(explanation(option), width + 4));
  }
  out += "\nExamples:\n";
  for (const Example& example : program.examples) {
    out += fmt::format("  # {}\n  {}\n", example.purpose, example.command);
  }
  return out + "\nExit status:\n  " + wrapped(program.exit_statuses, 2);
}

std::string manual_page(const Program& program) {
  std::string out = fmt::format(
      ".TH {0} 1 \"\" \"fx2dio {1}\" \"User Commands\"\n.SH NAME\n{0} \\- {2}\n.SH SYNOPSIS\n",
      program.name, FX2DIO_VERSION, program.summary);
  for (const auto usage : program.usages) {
    out += fmt::format(".B {}\n{}.br\n", program.name, roff(usage));
  }
  out += ".SH DESCRIPTION\n" + roff(program.description) + ".SH OPTIONS\n";
  for (const Option& option : all_options(program)) {
    out += ".TP\n.B " + roff(signature(option)) + roff(explanation(option));
  }
  out += ".SH EXAMPLES\n";
  for (const Example& example : program.examples) {
    out += ".TP\n" + roff(example.purpose) + ".B " + roff(example.command);
  }
  return out + ".SH EXIT STATUS\n" + roff(program.exit_statuses) +
         ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nturns colour off\n"
         ".TP\n.B FX2DIO_THREADS\nthe most threads to use\n";
}

std::string bash_completion(const Program& program) {
  std::string names;
  std::string cases;
  for (const Option& option : all_options(program)) {
    names += fmt::format(" --{}", option.name);
    if (option.value.empty() || takes_path(option)) continue;
    cases += fmt::format("    --{}) words='{}' ;;\n", option.name, fmt::join(option.choices, " "));
  }
  return fmt::format(R"bash(_{0}() {{
  local words
  case $3 in
{2}    *) [[ $2 == -* ]] || return 0; words='{3}' ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _{0} {1}
)bash",
                     boost::replace_all_copy(std::string(program.name), "-", "_"), program.name,
                     cases, names.substr(1));
}

std::string zsh_completion(const Program& program) {
  std::string out = fmt::format("#compdef {}\n_arguments \\\n", program.name);
  for (const Option& option : all_options(program)) {
    std::string help = boost::replace_all_copy(std::string(option.help), "'", "'\\''");
    boost::replace_all(help, "]", "\\]");
    out += fmt::format("  '{}--{}[{}]", option.repeatable ? "*" : "", option.name, help);
    if (!option.value.empty()) {
      out += takes_path(option)
                 ? fmt::format(":{}:_files", option.value)
                 : fmt::format(":{}:({})", option.value, fmt::join(option.choices, " "));
    }
    out += "' \\\n";
  }
  return out + "  '*:file:_files'\n";
}

}  // namespace fx2dio::tools
