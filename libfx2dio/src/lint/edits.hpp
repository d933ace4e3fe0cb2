#pragma once

#include <optional>
#include <span>
#include <string>

#include "document/document.hpp"
#include "fx2dio/lint.hpp"

// Changes to a file's text that leave the rest of it as it was. Each gives nothing where the text
// is not laid out in the plain way that it expects.
namespace fx2dio::linting {

/// No real block has more keys, and finding a fix takes a search of them all.
inline constexpr std::size_t largest_mended_map = 64;

/// Replaces a key or a scalar that reads `word`, within its quotes if it has any.
std::optional<Edit> replace_word(const Document& document, Location where, std::string_view word,
                                 std::string_view replacement);

/// Replaces a number in JSON.
Edit replace_number(const Document& document, Node number, std::string_view replacement);

/// Adds an item to a list of numbers in square brackets.
std::optional<Edit> append_item(const Document& document, Node list, std::string_view item);

/// Writes out, in place of a `<<` member, the keys that YAML's merge would have given the map.
std::optional<Edit> expand_merge(const Document& document, Node map, Node merge);

/// Removes the line of a member that only repeats an earlier one, value and all.
std::optional<Edit> remove_repeat(const Document& document, Node map, Node repeat);

/// The edits must be in order and apart.
std::string edited(std::string_view text, std::span<const Edit> edits);

}  // namespace fx2dio::linting
