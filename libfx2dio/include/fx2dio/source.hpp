#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace fx2dio {

/// A byte in one of a scene's source files.
struct Location {
  static constexpr std::uint32_t nowhere = std::numeric_limits<std::uint32_t>::max();

  std::uint32_t offset = nowhere;
  std::uint32_t file = 0;  ///< index into `Sources`

  bool known() const { return offset != nowhere; }
};

/// A location as people read it.
struct Position {
  std::string file;
  int line = 0;         ///< from 1; 0 when the file as a whole is meant
  int column = 0;       ///< from 1, in characters
  std::string excerpt;  ///< the source line, or the part of a long one around the column
  int caret = 0;        ///< characters of `excerpt` that come before the column
  std::uint32_t offset = Location::nowhere;  ///< in bytes from the start of the file
};

class SourceFile {
 public:
  SourceFile(std::string name, std::string text);

  const std::string& name() const { return name_; }
  const std::string& text() const { return text_; }
  /// Where the text starts, after any byte-order mark.
  std::uint32_t content_start() const;
  /// Takes constant time after the first call, however long the line.
  Position position(std::uint32_t offset) const;

 private:
  struct Cursor {
    int line = 1;
    int column = 1;
  };
  void advance(Cursor& cursor, std::size_t from, std::size_t to) const;

  std::string name_;
  std::string text_;
  mutable std::once_flag indexed_;
  mutable std::vector<Cursor> checkpoints_;
};

/// The files that one scene was read from; the first is the one that the user named.
using Sources = std::vector<std::shared_ptr<const SourceFile>>;

Position position_of(const Sources& sources, Location location);

}  // namespace fx2dio
