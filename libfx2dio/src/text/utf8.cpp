#include "text/utf8.hpp"

#include <boost/locale/utf.hpp>

namespace fx2dio {

bool is_utf8(std::string_view text) {
  namespace utf = boost::locale::utf;
  for (const char *at = text.data(), *end = at + text.size(); at != end;) {
    if (!utf::is_valid_codepoint(utf::utf_traits<char>::decode(at, end))) return false;
  }
  return true;
}

}  // namespace fx2dio
