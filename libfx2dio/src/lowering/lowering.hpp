#pragma once

#include <map>
#include <span>
#include <string_view>

#include "diagnostics/reporter.hpp"
#include "fx2dio/conversion.hpp"
#include "geometry/bounds.hpp"

namespace fx2dio {

/// A decision that a pass can make in several ways.
struct Topic {
  enum class About { scene, body, joint };

  std::string_view name;
  About about;
  std::span<const std::string_view> candidates;
  /// What each candidate gives up that motion may not show, as a share of one body that strays.
  /// Empty when none does.
  std::span<const double> prices;
};

/// Picks among a pass's candidates. This one takes the pass's own rule of thumb.
class Chooser {
 public:
  virtual ~Chooser() = default;

  /// `source` is the index of the body or joint in the source scene. Returns an index into the
  /// topic's candidates.
  virtual int choose(const Topic& /*topic*/, int /*source*/, int rule_of_thumb) {
    return rule_of_thumb;
  }
};

/// A body's colliders after merging, which is too slow to repeat for every trial of a search.
struct MergedOutline {
  std::vector<Collider> colliders;
  double depth = 0;  ///< m by which it stands off the true outline
};
/// By source body and by the answer that was chosen for it.
using MergedOutlines = std::map<std::pair<int, int>, MergedOutline>;

/// What every pass is given. A pass turns a scene into another that behaves as nearly the same as
/// it can, keeps each object's lineage true, and reports whatever is not exact.
struct Lowering {
  const ConvertOptions& options;
  Reporter& reporter;
  Chooser& chooser;
  Report& report;  ///< passes add the offset, the mass scale and the pairs to keep apart
  /// Where a scene's bodies come to rest when it is run. Passes do without it when it is null.
  std::vector<Pose> (*resting_poses)(const Scene&) = nullptr;
  MergedOutlines* merged_outlines = nullptr;  ///< kept between lowerings of one source, if given
  Bounds travel{};  ///< where the source's bodies went when it was run; empty if it was not
};

/// Whether a lowered body moves as one with the source body that its lineage names.
inline bool is_part(const Body& body) {
  return body.lineage.role == Role::original || body.lineage.role == Role::piece;
}

/// Marks every object as its own source, before the first pass.
void start_lineage(Scene& scene);

}  // namespace fx2dio
