#include "text/suggest.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "text/words.hpp"

namespace fx2dio {
namespace {

constexpr std::size_t longest_word = 64;

char folded(char letter) { return letter == '-' ? '_' : lower_case(letter); }

/// Optimal string alignment distance: insertions, deletions, replacements and swaps.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = folded(a[i - 1]) == folded(b[j - 1]) ? 0 : 1;
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string_view closest_word(std::string_view word, std::span<const std::string_view> candidates) {
  if (word.size() > longest_word) return {};
  std::string_view best;
  std::size_t least = std::clamp<std::size_t>(word.size() / 3, 1, 3) + 1;
  for (const std::string_view candidate : candidates) {
    const auto [shorter, longer] = std::minmax({word.size(), candidate.size()});
    if (longer - shorter > least) continue;
    const std::size_t edits = edit_distance(word, candidate);
    if (edits > least) continue;
    best = edits < least ? candidate : std::string_view{};
    least = edits;
  }
  return best;
}

bool is_certain_slip(std::string_view word, std::string_view meant) {
  constexpr std::size_t letters_per_edit = 6;
  constexpr std::size_t shortest_slip = 3;
  const std::size_t edits = edit_distance(word, meant);
  if (edits == 0) return true;
  // A last capital or digit tells one thing from another, as in "anchorB".
  const bool is_one_of_several =
      word.size() > meant.size() &&
      (word.back() != lower_case(word.back()) || (word.back() >= '0' && word.back() <= '9'));
  if (word.size() < shortest_slip || is_one_of_several) return false;
  if (edits <= word.size() / letters_per_edit) return true;
  // In a short word, a letter that is dropped, added or swapped seldom makes another word.
  const auto same = [](char a, char b) { return folded(a) == folded(b); };
  return edits == 1 &&
         (word.size() != meant.size() || std::ranges::is_permutation(word, meant, same));
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates) {
  const std::string_view meant = closest_word(word, candidates);
  return meant.empty() ? "" : "; did you mean \"" + std::string(meant) + "\"?";
}

}  // namespace fx2dio
