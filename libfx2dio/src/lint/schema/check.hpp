#pragma once

#include <vector>

#include "lint/schema/schema.hpp"

namespace fx2dio::linting {

/// One way in which a document fails its schema.
struct Fault {
  enum class Cause {
    value,      ///< `node` fails `assertion`
    key_name,   ///< the key of `node` fails `assertion`
    stray_key,  ///< `node` is a member that `term`, its parent's, does not allow
    forbidden,  ///< nothing may stand where `node` does
  };

  Cause cause;
  Node node;
  Node parent;
  const Term* term = nullptr;
  const Assertion* assertion = nullptr;
  const Term* outer = nullptr;  ///< for a stray key: the term of the map around its parent
};

/// Walks the document and its schema side by side. A keyword that a value plainly meets is passed
/// over, and valijson judges each of the others on its own, so that every fault is found once and
/// with its cause. A YAML scalar counts as any type that it spells, as it does in the engines.
std::vector<Fault> faults_of(const Schema& schema, Node root);

/// Whether a value is of a type that the term allows, whatever else may be wrong with it.
bool has_type_for(const Term* term, Node node);

}  // namespace fx2dio::linting
