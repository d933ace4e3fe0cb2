#pragma once

#include <optional>
#include <unordered_map>

#include "document/fields.hpp"
#include "formats/fx2d/reading.hpp"
#include "fx2dio/scene.hpp"

namespace fx2dio::fx2d {

/// The index of each entity or joint so far, by name.
using Names = std::unordered_map<std::string_view, int>;

/// Reads Fx2D's forms of value under one reading, and notes where another would differ.
class Reader : public ValueReader {
 public:
  /// How much a difference between the readings matters. The worst one is reported.
  enum class Stake { behaviour, layout };
  /// A spin and a capsule's tilt have no portable form, so portable files give them in radians.
  enum class Angle { avoidable, unavoidable };

  Reader(const Reading& reading, Reporter& reporter) : ValueReader(reporter), reading_(reading) {}

  const Reading& reading() const { return reading_; }

  /// A block that may also be a key with nothing after it.
  Fields block(Node node) const { return {node.is_null() ? Node{} : node, *this}; }
  /// Fills `out` from the start of a list, as Fx2D does for most of its lists.
  bool leading_numbers(Node node, std::span<double> out) const;
  Vec2 point(Node node, Vec2 fallback = {}) const;
  /// `[x, y, angle]`: a pose, or a velocity with its spin.
  Pose pose(Node node, Angle need = Angle::avoidable);
  std::optional<Paint> paint(Node node) const;

  /// Reads the name and place of an entity or joint, which messages call `what`.
  /// False when the name is taken, or else adds it with this index.
  bool identify(Node node, std::string_view what, Names& names, int index, Object& object) const;
  std::string annotation(Fields& fields) const;

  /// `manual` is a whole clause, and `engine` what takes the place of its ending.
  void note_difference(Stake stake, Location where, std::string manual, std::string engine);
  bool has_noted(Stake stake) const { return difference_ && difference_->stake >= stake; }
  void report_difference() const;

 private:
  struct Difference {
    Stake stake;
    Location where;
    std::string manual;
    std::string engine;
  };

  const Reading& reading_;
  std::optional<Difference> difference_;
};

struct PlacedShape {
  Shape shape;
  Placement placement;
};

// The parts of a scene. Each leaves out what it had to report as an error.
/// The `pose` and `geometry` of a visual or collision block.
std::optional<PlacedShape> read_shape(Fields& block, const Body& body, Reader& reader);
void read_entity(Node node, Body& body, Reader& reader);
void read_joints(Node joints, const Names& entities, Scene& scene, Reader& reader);

}  // namespace fx2dio::fx2d
