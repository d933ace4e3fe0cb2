#pragma once

#include <span>
#include <string>

#include "document/document.hpp"

namespace fx2dio {

/// How messages refer to a node: its key in quotes, or "this value".
std::string label_of(Node node);
/// What a node holds, in a few words: `"heavy"`, `3`, "a list of 2".
std::string describe(Node node);

/// Typed reading for every format. An absent node gives the fallback; a wrong one is reported and
/// gives the fallback too, so that a reader can go on to find further mistakes.
class ValueReader {
 public:
  explicit ValueReader(Reporter& reporter) : reporter_(reporter) {}

  Reporter& reporter() const { return reporter_; }

  /// Finite, and within the range of a float32.
  double number(Node node, double fallback = 0) const;
  double non_negative(Node node, double fallback = 0) const;
  int integer(Node node, int fallback = 0) const;
  bool boolean(Node node, bool fallback = false) const;
  std::string text(Node node, std::string_view fallback = {}) const;
  /// A file's path, with forward slashes even if it was saved on Windows.
  std::string path(Node node) const;
  /// Fills `out` from a list of exactly that many numbers.
  bool numbers(Node node, std::span<double> out) const;
  /// A list of two numbers.
  Vec2 pair(Node node, Vec2 fallback = {}) const;
  /// A list of four numbers, which engines cut to bytes.
  Color color(Node node) const;
  /// The index of the word that the node holds.
  std::optional<std::size_t> choice(Node node, std::span<const std::string_view> words) const;

  /// The node itself, or an absent one.
  Node map(Node node) const;
  Node sequence(Node node) const;
  /// Reports when `parent`, which messages call `what`, lacks the key.
  Node required(Node parent, std::string_view key, std::string_view what) const;

  /// Reports and returns false when a list, whose items messages call `what`, is too long.
  bool within_limit(Node list, std::size_t limit, std::string_view what) const;
  /// Reports when the engine takes another value than the one written, and returns that one.
  double adjusted(Node node, double written, double taken) const;

  void wrong_type(Node node, std::string_view expected) const;
  void out_of_range(Node node, std::string_view allowed) const;

 private:
  Reporter& reporter_;
};

}  // namespace fx2dio
