#pragma once

#include <vector>

#include "document/fields.hpp"
#include "fx2dio/scene.hpp"

namespace fx2dio::rube {

/// A JSON object, read in R.U.B.E's forms of value. A null counts as absent, as in b2dJson.
class Members : public Fields {
 public:
  Members(Node node, const ValueReader& values) : Fields(node, values) {}

  Node get(std::string_view key) { return present((*this)[key]); }

  /// A number, or the 8 hex digits of a float32.
  double number(Node node, double fallback = 0) const;
  double number(std::string_view key, double fallback = 0) { return number(get(key), fallback); }
  int integer(std::string_view key, int fallback = 0) {
    return values().integer(get(key), fallback);
  }
  bool flag(Node node, bool fallback = false) const;
  bool flag(std::string_view key, bool fallback = false) { return flag(get(key), fallback); }
  /// `{x, y}`, or 0 for the origin.
  Vec2 vector(Node node) const;
  Vec2 vector(std::string_view key) { return vector(get(key)); }
  /// `{x: [...], y: [...]}`
  std::vector<Vec2> vectors(Node node) const;

  /// Calls `read` for each object of a list. Any other item is reported, and passed as absent.
  /// It stops once no more errors would be listed.
  void for_each(std::string_view key, const std::function<void(Node)>& read);

  /// Reads what all objects have and keeps the keys that nobody asked for, so it comes last.
  void finish_object(Object& object);

 private:
  static Node present(Node node) { return node.is_null() ? Node{} : node; }
  void read_property(Node node, Object& object) const;
};

/// Keeps a member as it is, for the writer.
void keep_extra(Node member, Object& object);

// The parts of a level. Each leaves out what it had to report as an error.
Body read_body(Node node, const ValueReader& values);
void read_joints(Members& world, Scene& scene);

}  // namespace fx2dio::rube
