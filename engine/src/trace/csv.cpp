#include "trace/csv.hpp"

#include <algorithm>

namespace fx2dio {

CsvReader::CsvReader(std::string_view text, std::size_t start) : text_(text), at_(start) {
  const std::size_t first = text.find_first_of(",;\t");
  if (first != std::string_view::npos) separator_ = text[first];
}

bool CsvReader::skip(char letter) {
  if (at_ == text_.size() || text_[at_] != letter) return false;
  ++at_;
  return true;
}

void CsvReader::read_field() {
  at_ = std::min(text_.find_first_not_of(' ', at_), text_.size());
  Field& field = row_.emplace_back(Field{{}, at_});
  // A doubled quote closes the quotes and opens them again.
  for (bool reopened = false; skip('"'); reopened = true) {
    const std::size_t close = text_.find('"', at_);
    unclosed_ = close == std::string_view::npos;
    field.text.append(reopened ? 1 : 0, '"').append(text_.substr(at_, close - at_));
    at_ = unclosed_ ? text_.size() : close + 1;
  }
  const std::size_t start = at_;
  while (at_ < text_.size() && text_[at_] != separator_ && text_[at_] != '\r' && text_[at_] != '\n')
    ++at_;
  const std::string_view rest = text_.substr(start, at_ - start);
  field.text += rest.substr(0, rest.find_last_not_of(' ') + 1);
}

bool CsvReader::next_row() {
  while (at_ < text_.size()) {
    row_.clear();
    do {
      read_field();
    } while (skip(separator_));
    skip('\r');
    skip('\n');
    if (std::ranges::any_of(row_, [](const Field& field) { return !field.text.empty(); }))
      return true;
  }
  return false;
}

}  // namespace fx2dio
