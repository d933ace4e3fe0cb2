#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

#include "lint/schema/judge.hpp"

namespace fx2dio::linting {

struct Term;

/// The keywords whose outcome can often be seen at a glance; any other is `unscreened`.
enum class Keyword {
  type,
  choice,  ///< "enum" or "const"
  minimum,
  exclusive_minimum,
  maximum,
  exclusive_maximum,
  min_items,
  max_items,
  pattern,
  required,
  any_of,
  unscreened,
};

/// The names of "type", in the order of their bits in `Assertion::types`.
enum class Type { null, boolean, number, string, array, object, integer };

/// One keyword that a value passes or fails as a whole.
struct Assertion {
  Keyword keyword = Keyword::unscreened;
  Node source;
  unsigned types = 0;
  double bound = 0;
  std::vector<Node> values;  ///< the source's items, or the source itself if it is no list
  std::vector<const Term*> branches;

  bool allows(Type type) const { return (types >> static_cast<unsigned>(type) & 1U) != 0; }

  mutable std::once_flag judged;
  mutable std::unique_ptr<Judge> judge;
};

/// A subschema, with its references followed. A null term allows anything.
struct Term {
  Node source;
  bool forbids_all = false;
  std::vector<const Assertion*> assertions;  ///< in the order of `Keyword`

  std::vector<std::string_view> keys;
  std::vector<const Term*> members;  ///< one for each key
  std::vector<std::pair<Judge, const Term*>> patterned_members;
  const Term* other_members = nullptr;
  const Term* key_names = nullptr;

  std::vector<const Term*> first_items;
  const Term* other_items = nullptr;

  std::vector<const Term*> all_of;
  const Term* condition = nullptr;
  const Term* if_met = nullptr;
  const Term* if_not_met = nullptr;

  /// Null when the key is not one of `keys`.
  const Term* member(std::string_view key) const;
};

/// A self-contained draft 7 schema, taken apart so that a fault can be traced to its keyword.
class Schema {
 public:
  /// Of an embedded text, which is parsed on first use.
  static const Schema& of(std::string_view text);
  explicit Schema(std::string_view text);
  Schema(const Schema&) = delete;
  Schema& operator=(const Schema&) = delete;

  const Term& root() const { return *root_; }
  /// Made on first use, since most files need few.
  const Judge& judge_of(const Assertion& assertion) const;

 private:
  const Term* compile(Node source);
  void compile_keyword(Term& term, Node keyword);
  const Assertion* compile_assertion(Node keyword);

  Document document_;
  std::deque<Term> terms_;
  std::deque<Assertion> assertions_;
  std::map<std::uint32_t, const Term*> by_offset_;
  const Term* root_;
};

}  // namespace fx2dio::linting
