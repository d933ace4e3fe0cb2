#include "lowering/box2d/lower.hpp"

#include "io/folder.hpp"
#include "lowering/asset_paths.hpp"
#include "lowering/box2d/passes.hpp"
#include "lowering/offset.hpp"

namespace fx2dio {

void lower_to_box2d(Scene& scene, Lowering& lowering) {
  using namespace box2d;
  for (const auto pass :
       {replace_visuals, settle_quirks, part_overlaps, fuse_locked_bodies, refit_friction,
        replace_unyielding_bodies, mark_bullets, inset_stacks, replace_round_shapes,
        split_large_polygons, space_vertices, make_chains_two_sided, derive_densities,
        replace_struts, simplify_pins, replace_servos, replace_walls, apply_offset, adopt_rules}) {
    pass(scene, lowering);
  }
  rebase_assets(scene, folder_of(lowering.options.output), MissingAssets::leave_as_typed);
}

}  // namespace fx2dio
