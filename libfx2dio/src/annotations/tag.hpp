#pragma once

#include <concepts>
#include <string>
#include <vector>

#include "document/document.hpp"
#include "fx2dio/object.hpp"

// What annotations say. A source object and the objects that it became are a family, and one of
// these, the holder, keeps the source.
namespace fx2dio::annotations {

inline constexpr int current_version = 1;

/// The values in which a source object differs from what its holder's own keys suggest.
struct Changes {
  std::string text;  ///< a JSON map, when writing; empty when there are none
  Node node;         ///< when reading
};

struct Census {
  int bodies = 0;
  int joints = 0;
  int images = 0;

  bool operator==(const Census&) const = default;
};

/// The annotation of a body, a fixture, a joint or an image.
struct Tag {
  Lineage lineage;
  int part = 0;                ///< its number in the family; the holder's is 0
  std::string sum;             ///< the fingerprints of its own values, as they were written
  Pose frame;                  ///< a body's frame within that of the source body or image
  std::vector<int> covers{0};  ///< as `Collider::covers`, for a fixture or an entity's one shape

  // Only a holder has these.
  Census others;  ///< the rest of its family
  Pose shift;     ///< where the conversion moved the source body, within its own frame
  Changes source;
  std::vector<Changes> colliders;
  std::vector<int> held;  ///< how many shapes cover each source collider; empty when 1 does

  // The holders' tags of source objects that became nothing of their own, and go with this one.
  std::vector<Tag> bodies;
  std::vector<Tag> joints;
  std::vector<Tag> images;

  /// On one body of a R.U.B.E file, a spare of the scene's annotation, which b2dJson does not save.
  Changes header;
  static constexpr std::string_view header_key = "header";
};

/// The annotation of a scene.
struct Header {
  // Every version has these two.
  static constexpr std::string_view version_key = "version";
  static constexpr std::string_view target_key = "for";

  int version = 0;
  std::string target;  ///< the name of the format that was written
  Vec2 offset;
  double mass_scale = 1;
  std::string assets;  ///< the source's asset folder, from the folder of the annotated file
  Census count;        ///< of the source
  int helpers = 0;     ///< bodies, joints and images that belong to no family
  Tag scene;
};

/// The kind of source object that a lineage speaks of.
enum class Family { body, joint, image, none };

/// `own` is the kind of the object that has the lineage.
constexpr Family family_of(const Lineage& lineage, Family own) {
  if (lineage.source == no_index) return Family::none;
  switch (lineage.role) {
    case Role::original:
      return own;
    case Role::piece:
      return Family::body;
    case Role::link:
      return Family::joint;
    case Role::image:
      return Family::image;
    default:
      return Family::none;
  }
}

template <class AnyCensus>
requires std::same_as<const AnyCensus, const Census>
constexpr auto& count_of(AnyCensus& census, Family kind) {
  if (kind == Family::body) return census.bodies;
  return kind == Family::joint ? census.joints : census.images;
}

}  // namespace fx2dio::annotations
