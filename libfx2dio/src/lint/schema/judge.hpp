#pragma once

#include <memory>
#include <string_view>

#include "document/document.hpp"

namespace fx2dio::linting {

/// valijson's verdict on values, under a schema or a part of one. Threads may share a judge.
class Judge {
 public:
  static Judge of_schema(Node root);
  /// Of one member of a subschema, such as `"minimum": 0`, on its own.
  static Judge of_keyword(Node keyword, Node root);
  static Judge of_pattern(std::string_view pattern);

  bool accepts(Node value) const;
  bool accepts(std::string_view text) const;

 private:
  struct Parsed;
  explicit Judge(std::shared_ptr<const Parsed> parsed) : parsed_(std::move(parsed)) {}

  std::shared_ptr<const Parsed> parsed_;
};

}  // namespace fx2dio::linting
