#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace fx2dio {

/// Reads RFC 4180 rows, with any line ending. Fields are parted by commas, semicolons or tabs,
/// whichever the text has first, and spaces around a field are no part of it.
class CsvReader {
 public:
  struct Field {
    std::string text;
    std::size_t offset = 0;
  };

  CsvReader(std::string_view text, std::size_t start);

  /// Moves to the next row that is not blank. False at the end of the text.
  bool next_row();
  const std::vector<Field>& row() const { return row_; }
  /// Whether the text ended within the quotes of the row's last field.
  bool unclosed() const { return unclosed_; }

 private:
  void read_field();
  bool skip(char letter);

  std::string_view text_;
  std::size_t at_;
  char separator_ = ',';
  std::vector<Field> row_;
  bool unclosed_ = false;
};

}  // namespace fx2dio
