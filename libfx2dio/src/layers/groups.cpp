// Each layer gets a block of bits. Each negative group in it gets a different half of the block as
// its category, and leaves that half out of its mask. No half holds another (Sperner, 1928), so
// only the group's own members are shut out, and n bits tell C(n, n/2) groups apart.
#include "layers/groups.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "layers/derive.hpp"
#include "layers/matrix.hpp"

namespace fx2dio {
namespace {

struct Block {
  unsigned bits = 0;
  std::map<int, unsigned> halves;  ///< by group
};

/// Places the block from bit `first`, and returns its width; over 16 when it cannot fit.
std::size_t lay_out(Block& block, std::size_t first) {
  std::size_t width = block.halves.empty() ? 1 : 2;
  for (; first + width <= max_layers; ++width) {
    block.bits = ((1U << width) - 1) << first;
    auto group = block.halves.begin();
    for (unsigned half = 1; half < 1U << width && group != block.halves.end(); ++half) {
      if (std::popcount(half) == static_cast<int>(width / 2)) (group++)->second = half << first;
    }
    if (group == block.halves.end()) break;
  }
  return width;
}

Filter filter_in(const std::vector<Block>& blocks, const Layering& layering, int layer, int group) {
  unsigned mask = 0;
  const std::vector<std::string>& met = layering.matrix[layer].collides_with;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    if (!std::ranges::binary_search(met, layering.matrix[i].name)) continue;
    const auto own = blocks[i].halves.find(group);
    mask |= blocks[i].bits & ~(own == blocks[i].halves.end() ? 0 : own->second);
  }
  const unsigned category = group < 0 ? blocks[layer].halves.at(group) : blocks[layer].bits;
  return {static_cast<std::uint16_t>(category), static_cast<std::uint16_t>(mask)};
}

}  // namespace

bool replace_groups_by_bits(Scene& scene) {
  Scene ungrouped{.bodies = scene.bodies};
  for (Body& body : ungrouped.bodies) {
    for (Collider& collider : body.colliders) {
      collider.filter.group = std::max<std::int16_t>(collider.filter.group, 0);
    }
  }
  Reporter unheard = Reporter::errors_only();
  const auto layering = derive_layers(ungrouped, unheard);
  if (!layering || !layering->exact()) return false;

  const auto for_each_collider = [&](auto visit) {
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
      std::vector<Collider>& colliders = scene.bodies[i].colliders;
      for (std::size_t j = 0; j < colliders.size(); ++j) {
        visit(colliders[j], layering->indexes[i][j]);
      }
    }
  };
  std::vector<Block> blocks(layering->matrix.size());
  for_each_collider([&](const Collider& collider, int layer) {
    if (collider.filter.group < 0) blocks[layer].halves[collider.filter.group] = 0;
  });
  std::size_t used = 0;
  for (Block& block : blocks) used += lay_out(block, used);
  if (used > max_layers) return false;

  for_each_collider([&](Collider& collider, int layer) {
    collider.filter = filter_in(blocks, *layering, layer, collider.filter.group);
    collider.layer.clear();
  });
  return true;
}

}  // namespace fx2dio
