#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>

#include "layers/apply.hpp"
#include "layers/derive.hpp"
#include "layers/groups.hpp"
#include "scene/contact_rules.hpp"
#include "support/filters.hpp"

namespace fx2dio::testing {
namespace {

int any_below(int end) { return *rc::gen::resize(100, rc::gen::inRange(0, end)); }

LayerMatrix any_matrix() {
  LayerMatrix matrix(1 + any_below(16));
  // Names whose sorted order is not the written one.
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    matrix[i].name = static_cast<char>('A' + any_below(58)) + std::to_string(i);
  }
  for (Layer& layer : matrix) {
    for (const Layer& other : matrix) {
      if (any_below(3) > 0) layer.collides_with.push_back(other.name);
    }
  }
  return matrix;
}

std::vector<Filter> any_filters(int most, int bits, int groups) {
  std::vector<Filter> filters(any_below(most + 1));
  for (Filter& filter : filters) {
    filter = {static_cast<std::uint16_t>(any_below(1 << bits)),
              static_cast<std::uint16_t>(any_below(1 << bits)),
              static_cast<std::int16_t>(1 - any_below(groups + 2))};
  }
  return filters;
}

bool lists(const Layer& layer, const Layer& other) {
  return std::ranges::count(layer.collides_with, other.name) > 0;
}

TEST(LayerProperties, AnyMatrixToBitsAndBackKeepsEveryPair) {
  EXPECT_TRUE(rc::check([] {
    const LayerMatrix matrix = any_matrix();
    Scene scene = scene_of_filters(std::vector<Filter>(any_below(40)));
    std::vector<const Layer*> chosen;
    std::vector<bool> wanted;
    for (Body& body : scene.bodies) {
      const Layer& layer = matrix[any_below(static_cast<int>(matrix.size()))];
      body.properties = {{"layer", layer.name}};
      for (const Layer* other : chosen) {
        wanted.push_back(lists(layer, *other) && lists(*other, layer));
      }
      chosen.push_back(&layer);
    }
    Reporter reporter;
    apply_layers(scene, matrix, reporter);
    RC_ASSERT(pairs_of(scene) == wanted);

    const Layering back = derive_layers(scene, reporter).value_or(Layering{});
    RC_ASSERT(back.matrix.size() <= matrix.size());
    adopt(scene, back);
    RC_ASSERT(pairs_of(scene) == wanted);
  }));
}

/// Whether colliders from `next` on can be put on `room` layers, by trying every way.
bool can_share(const std::vector<Filter>& filters, std::vector<int>& layers, std::size_t next,
               int room) {
  for (std::size_t a = 0; a < next * next; ++a) {
    for (std::size_t b = 0; b < next * next; ++b) {
      const std::size_t i = a / next, j = a % next, k = b / next, l = b % next;
      if (i != j && k != l && layers[i] == layers[k] && layers[j] == layers[l] &&
          filters_collide(filters[i], filters[j]) != filters_collide(filters[k], filters[l])) {
        return false;
      }
    }
  }
  if (next == filters.size()) return true;
  for (layers[next] = 0; layers[next] < std::min<int>(room, next + 1); ++layers[next]) {
    if (can_share(filters, layers, next + 1, room)) return true;
  }
  return false;
}

TEST(LayerProperties, NoFewerLayersWouldDo) {
  EXPECT_TRUE(rc::check([] {
    const std::vector<Filter> filters = any_filters(7, 2, 2);
    RC_PRE(!filters.empty());
    Reporter reporter;
    const int count = static_cast<int>(
        derive_layers(scene_of_filters(filters), reporter).value_or(Layering{}).matrix.size());
    std::vector<int> layers(filters.size());
    RC_ASSERT(can_share(filters, layers, 0, count));
    RC_ASSERT(!can_share(filters, layers, 0, count - 1));
  }));
}

TEST(LayerProperties, ExactlyThePairsThatChangeAreReported) {
  EXPECT_TRUE(rc::check([] {
    Scene scene = scene_of_filters(any_filters(70, 4, 20));
    const std::vector<bool> before = pairs_of(scene);
    Reporter reporter;
    adopt(scene, derive_layers(scene, reporter).value_or(Layering{}));
    RC_ASSERT(scene.layers.value_or(LayerMatrix{}).size() <= 16U);

    std::vector<bool> expected = before;
    for (const Diagnostic& each : reporter.diagnostics()) {
      if (each.code->name != "pair-changed") continue;
      const int a = std::stoi(each.message.substr(each.message.find('#') + 1));
      const int b = std::stoi(each.message.substr(each.message.rfind('#') + 1));
      const int pair = std::max(a, b) * (std::max(a, b) - 1) / 2 + std::min(a, b);
      RC_ASSERT(expected[pair] == each.message.ends_with("no longer collide"));
      expected[pair].flip();
    }
    RC_ASSERT(pairs_of(scene) == expected);
  }));
}

TEST(LayerProperties, BitsThatReplaceGroupsKeepEveryPair) {
  EXPECT_TRUE(rc::check([] {
    Scene scene = scene_of_filters(any_filters(40, 1, 30));
    const std::vector<bool> before = pairs_of(scene);
    RC_PRE(replace_groups_by_bits(scene));
    RC_ASSERT(pairs_of(scene) == before);
    for (const Body& body : scene.bodies) RC_ASSERT(body.colliders[0].filter.group == 0);
  }));
}

}  // namespace
}  // namespace fx2dio::testing
