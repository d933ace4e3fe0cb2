#include "lowering/fx2d/lower.hpp"

#include <array>

#include "diagnostics/codes/to_fx2d.hpp"
#include "lowering/asset_paths.hpp"
#include "lowering/fx2d/expressible.hpp"
#include "lowering/fx2d/passes.hpp"

namespace fx2dio {
namespace to_fx2d {

namespace {

constexpr std::array shaping_passes{
    // Bodies as wholes.
    report_dropped_values,
    retire_inactive_bodies,
    cap_speeds,
    disarm_colliders,
    find_sleepers,
    square_frames,
    replace_lines,
    merge_fixtures,
    add_skin,
    mend_slivers,
    settle_start,
    // Entities.
    split_bodies,
    build_joints,
    retrace_joints,
    emulate_damping,
    hold_sleepers,
    fit_surfaces,
    emulate_filters,
    quieten_terrain,
    show_pictures,
    scale_masses,
    restore_angles,
};

/// Whether the scene was read under the very rules that it will be written for.
bool needs_no_shaping(const Scene& scene, const Context& context) {
  return !context.portable() && scene.rules == fx2d::rules_under(context.reading) &&
         is_expressible(scene, context.reading);
}

}  // namespace
}  // namespace to_fx2d

void lower_to_fx2d(Scene& scene, Lowering& lowering) {
  using namespace to_fx2d;
  Context context(scene, lowering);
  if (!needs_no_shaping(scene, context)) {
    // Jointed pairs never collide in Fx2D, and the passes need to know which those are.
    scene.rules.quirks.jointed_pairs_never_collide = true;
    for (const auto pass : shaping_passes) pass(scene, context);
  }
  if (scene.bodies.size() > fx2d::max_entities) {
    context.reporter.report<codes::entities_over_limit>(scene.bodies[fx2d::max_entities],
                                                        scene.bodies.size(), fx2d::max_entities);
    return;
  }
  place_within_walls(scene, context);
  name_objects(scene, context);
  order_entities(scene, context);
  rebase_assets(scene, context.options.asset_root, MissingAssets::rebase);
  scene.rules = fx2d::rules_under(context.reading);
}

}  // namespace fx2dio
