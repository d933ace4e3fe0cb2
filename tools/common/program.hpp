#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fx2dio/format.hpp"

// A program's description, from which come its parser, help, manual page and shell completion.
namespace fx2dio::tools {

struct Option {
  std::string_view name;   ///< without its dashes
  std::string_view value;  ///< such as "N"; empty for a switch. "FILE" and "DIR" complete as such
  std::string_view help;   ///< lower case, no full stop
  std::vector<std::string_view> choices;  ///< all that the value may be; empty for any
  bool repeatable = false;
};

struct Example {
  std::string_view purpose;
  std::string_view command;
};

struct Program {
  std::string_view name;
  std::string_view summary;              ///< one line, lower case
  std::vector<std::string_view> usages;  ///< what follows the name, such as "SCENE [options]"
  std::string_view description;          ///< sentences; a line break starts a paragraph
  std::vector<Option> options;           ///< --help and --version are added
  std::vector<Example> examples;
  std::string_view exit_statuses;  ///< sentences
};

std::vector<std::string_view> format_names(const std::vector<Format>& formats);

// Options that mean the same in every program.
Option from_option();
Option asset_root_option();
Option scene_option();

std::string version_text(const Program& program);
std::string help_text(const Program& program);
std::string manual_page(const Program& program);
std::string bash_completion(const Program& program);
std::string zsh_completion(const Program& program);

}  // namespace fx2dio::tools
