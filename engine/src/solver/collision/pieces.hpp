#pragma once

#include <array>
#include <vector>

#include "fx2dio/world.hpp"
#include "solver/bodies.hpp"

namespace fx2dio::solver {

/// In a pair, the piece of the later form comes first.
enum class Form : std::uint8_t { circle, capsule, polygon, segment };

/// A vertex, and the outward normal of the face that starts at it.
struct Corner {
  Vec point;
  Vec normal;
};

/// The lines of four faces side by side, for vector instructions.
struct FaceGroup {
  static constexpr int size = 4;
  Float4 normal_x;
  Float4 normal_y;
  Float4 offset;
};

/// One convex part of a collider: a core of anticlockwise corners about its body's centre of mass,
/// grown by a radius. A capsule or a segment has two corners, and so two faces.
struct Piece {
  const Corner* corners = nullptr;
  const FaceGroup* faces = nullptr;
  int count = 0;
  float radius = 0;  ///< with the skin
  float skin = 0;
  float reach = 0;  ///< from the centre of mass to the farthest corner
  Vec middle;       ///< the mean of the corners
  Vec offset;       ///< added in the world's frame; see `Quirks::offsets_ignore_rotation`
  int body = 0;
  int material = 0;
  Form form = Form::circle;
  bool chained = false;
  bool one_sided = false;           ///< only its first face is solid
  std::array<bool, 2> has_ghost{};  ///< beyond each corner of a segment

  int next(int corner) const { return corner + 1 < count ? corner + 1 : 0; }
  int previous(int corner) const { return (corner > 0 ? corner : count) - 1; }
  Vec point(int corner) const { return corners[corner].point; }
  const FaceGroup& group_from(unsigned face) const { return faces[face / FaceGroup::size]; }
  /// The far end of the neighbouring segment, and its normal on the side of the first face.
  const Corner& ghost(int end) const { return corners[2 + end]; }
  Frame placed(const Frame& body_frame) const {
    return {body_frame.position + offset, body_frame.turn};
  }
};

/// What the pieces of one collider share.
struct Material {
  ColliderId collider;
  Surface surface;
  Filter filter;
};

/// The pieces of every active body, in the scene's order.
class Pieces {
 public:
  Pieces(const Scene& scene, const Bodies& bodies);
  Pieces(const Pieces&) = delete;
  Pieces& operator=(const Pieces&) = delete;

  int size() const { return static_cast<int>(pieces_.size()); }
  const Piece& operator[](int index) const { return pieces_[index]; }
  const Material& material(int index) const { return materials_[index]; }
  const Material& material(const Piece& piece) const { return materials_[piece.material]; }
  /// A body's pieces run from its own first to the next body's.
  int first_of(int body) const { return firsts_[body]; }
  float reach_of(int body) const { return reaches_[body]; }

 private:
  class Cutter;

  void finish();

  std::vector<Piece> pieces_;
  std::vector<Corner> corners_;
  std::vector<FaceGroup> faces_;
  std::vector<Material> materials_;
  std::vector<int> firsts_;
  std::vector<float> reaches_;
};

inline Box box_of(const Piece& piece, const Frame& body_frame) {
  // The lower corner and minus the upper one are both minima.
  const auto [cosine, sine] = body_frame.turn;
  const Float4 of_x{cosine, sine, -cosine, -sine};
  const Float4 of_y{-sine, cosine, sine, -cosine};
  Float4 least = splat(infinity);
  for (int i = 0; i < piece.count; ++i)
    least = lesser(least, piece.point(i).x * of_x + piece.point(i).y * of_y);
  least -= piece.radius;
  return shifted({{least[0], least[1]}, {-least[2], -least[3]}}, piece.placed(body_frame).position);
}

}  // namespace fx2dio::solver
