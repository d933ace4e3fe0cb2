#pragma once

#include <optional>

#include "annotations/tag.hpp"
#include "fx2dio/format.hpp"
#include "fx2dio/scene.hpp"

namespace fx2dio::annotations {

/// The syntax that carries annotations.
enum class Carrier { rube, fx2d };

/// Nothing for a format that carries none.
std::optional<Carrier> carrier_of(Format format);
/// Of a scene that was read with annotations.
inline Carrier carrier_of(const Scene& scene) {
  return scene.rules.method == Method::xpbd ? Carrier::fx2d : Carrier::rube;
}

/// What a file's own keys say of each object, in a form that is the same just before it is written
/// and just after it is read. Every other field is at its default.
class NativeView {
 public:
  /// `offset` is what the conversion added to every position.
  NativeView(Carrier carrier, Vec2 offset) : carrier_(carrier), offset_(offset) {}

  Carrier carrier() const { return carrier_; }

  Scene of(const Scene& scene) const;
  /// Without its colliders.
  Body of(const Body& body) const;
  Collider of(const Collider& collider) const;
  /// These know their bodies by tag, since names and order may change.
  Joint of(const Joint& joint, const Tag& a, const Tag& b) const;
  Image of(const Image& image, const Tag* body) const;

  // Each strips a view of what does not read back exactly. A source's changes start from the rest.
  static Scene base(Scene view);
  Body base(Body view) const;
  Collider base(Collider view) const;
  static Joint base(Joint view);
  static Image base(Image view);

 private:
  Carrier carrier_;
  Vec2 offset_;
};

/// The last part of a picture's path, since the rest depends on where the file is saved.
std::string file_name_of(std::string_view path);

/// Null when it shows none.
const std::string* texture_of(const Visual& visual);

}  // namespace fx2dio::annotations
