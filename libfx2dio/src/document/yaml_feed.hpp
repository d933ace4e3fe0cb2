#pragma once

#include <cstdint>
#include <streambuf>
#include <string_view>

namespace fx2dio {

/// Throws `Excess` when yaml-cpp would have to keep too many items at once.
void check_lookahead(std::size_t items, std::uint32_t offset);

/// Hands text to yaml-cpp in small pieces, and throws `Excess` if the library reads too far ahead.
/// Its scanner keeps all of a bracketed value that might turn out to be a key, at some hundred
/// bytes a token, before it gives the first event and so a chance to apply any other limit.
class YamlFeed : public std::streambuf {
 public:
  explicit YamlFeed(std::string_view text) : rest_(text) {}

  /// To be called at each value.
  void note_progress(std::uint32_t offset) {
    reached_ = offset;
    marks_ahead_ = 0;
  }

 protected:
  int_type underflow() override;

 private:
  void count_marks(std::string_view piece);

  std::string_view rest_;
  std::uint32_t reached_ = 0;
  std::size_t marks_ahead_ = 0;  // commas and opening brackets, outside quotes
  char quote_ = 0;               // that is open on this line
  char previous_ = 0;
};

}  // namespace fx2dio
