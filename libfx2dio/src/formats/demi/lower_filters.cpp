#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "diagnostics/codes/demi.hpp"
#include "formats/demi/demi.hpp"
#include "formats/demi/passes.hpp"
#include "formats/demi/slots.hpp"
#include "layers/derive.hpp"
#include "layers/groups.hpp"
#include "lowering/box2d/passes.hpp"
#include "scene/disjoint_sets.hpp"
#include "scene/labels.hpp"
#include "text/listing.hpp"

namespace fx2dio::demi {
namespace {

/// Calls `visit` for the colliders of every piece of a source body, but not for its ballast.
template <class Visit>
void for_each_collider(Scene& scene, const std::vector<int>& pieces, Visit visit) {
  for (const int piece : pieces) {
    for (Collider& collider : scene.bodies[piece].colliders) {
      if (!is_ballast(collider)) visit(collider);
    }
  }
}

std::size_t solid_pieces(const Scene& scene, const std::vector<int>& pieces) {
  return std::ranges::count_if(pieces, [&](int piece) {
    return !std::ranges::all_of(scene.bodies[piece].colliders, is_ballast);
  });
}

/// The sets of dynamic bodies that need a negative group, since a joint keeps only its own two
/// entities apart: a body of over two pieces, and bodies that no single joint now links.
std::map<int, std::vector<int>> teams_of(const Scene& scene, const Pieces& pieces,
                                         const JointedPairs& apart) {
  std::vector<std::size_t> solids(pieces.size());
  std::set<int> members;
  for (int i = 0; i < std::ssize(pieces); ++i) {
    if (is_dynamic(scene.bodies[i])) solids[i] = solid_pieces(scene, pieces[i]);
    if (solids[i] > 2) members.insert(i);
  }
  const JointedPairs jointed(scene);
  DisjointSets linked(pieces.size());
  for (const auto& [a, b] : apart.all()) {
    const bool joint_suffices = solids[a] + solids[b] == 2 && jointed.contains(a, b);
    if (solids[a] == 0 || solids[b] == 0 || joint_suffices) continue;
    linked.join(a, b);
    members.insert({a, b});
  }
  std::map<int, std::vector<int>> teams;
  for (const int member : members) teams[linked.leader(member)].push_back(member);
  return teams;
}

/// A team joins the negative group of its members if they have one, or else gets a new one.
void group_teams(Scene& scene, const Pieces& pieces, const JointedPairs& apart,
                 Reporter& reporter) {
  const auto teams = teams_of(scene, pieces, apart);
  if (teams.empty()) return;
  std::set<int> used;
  for (const Body& body : scene.bodies) {
    for (const Collider& collider : body.colliders) used.insert(collider.filter.group);
  }
  int fresh = -1;
  for (const auto& [leader, team] : teams) {
    std::set<int> groups;
    std::vector<std::string> labels;
    for (const int body : team) {
      labels.push_back(body_label(scene, body));
      for_each_collider(scene, pieces[body],
                        [&](const Collider& collider) { groups.insert(collider.filter.group); });
    }
    while (!used.insert(fresh).second) --fresh;
    const int group = *groups.begin() < 0 ? *groups.begin() : fresh;
    for (const int body : team) {
      for_each_collider(scene, pieces[body], [&](Collider& collider) {
        collider.filter.group = static_cast<std::int16_t>(group);
      });
    }
    if (groups.size() > 1 || *groups.begin() > 0 || (team.size() > 2 && groups.contains(0))) {
      reporter.report<codes::demi_pairs_changed>(
          scene.bodies[leader],
          listing(labels) + " now count as one collision group, whose parts never meet");
    }
  }
}

/// Gives the terrain a category of its own, which only its partners' masks lack. False when its
/// colliders differ in category, or no bit is free.
bool part_by_category(Scene& scene, const Pieces& pieces, int terrain,
                      std::span<const int> partners) {
  std::set<std::uint16_t> categories;
  for_each_collider(scene, pieces[terrain],
                    [&](const Collider& each) { categories.insert(each.filter.category); });
  const std::uint16_t bit = std::bit_floor(box2d::unused_categories(scene));
  if (categories.size() != 1 || bit == 0) return false;

  for (Body& body : scene.bodies) {
    for (Collider& collider : body.colliders) {
      std::uint16_t& mask = collider.filter.mask;
      mask = (mask & *categories.begin()) != 0 ? mask | bit : mask & ~bit;
    }
  }
  for_each_collider(scene, pieces[terrain], [&](Collider& each) { each.filter.category = bit; });
  for (const int partner : partners) {
    for_each_collider(scene, pieces[partner], [&](Collider& each) { each.filter.mask &= ~bit; });
  }
  return true;
}

/// Takes the ballast out while `work` runs, so that it needs no layer.
template <class Work>
void without_ballast(Scene& scene, Work work) {
  std::vector<std::pair<std::size_t, Collider>> ballast;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    std::vector<Collider>& colliders = scene.bodies[i].colliders;
    if (colliders.empty() || !is_ballast(colliders.back())) continue;
    ballast.emplace_back(i, std::move(colliders.back()));
    colliders.pop_back();
  }
  work();
  for (auto& [body, collider] : ballast)
    scene.bodies[body].colliders.push_back(std::move(collider));
}

bool all_filters(const Scene& scene, bool (*test)(const Filter&)) {
  return std::ranges::all_of(scene.bodies, [&](const Body& body) {
    return std::ranges::all_of(body.colliders, test, &Collider::filter);
  });
}

/// Named layers if they fit, else bits, else the nearest 16 layers.
void derive_filters(Scene& scene, bool no_groups, Reporter& reporter) {
  Reporter unheard = Reporter::errors_only();
  std::optional<Layering> layering = derive_layers(scene, unheard);
  if (!layering || !layering->exact()) {
    if (no_groups || replace_groups_by_bits(scene)) return scene.layers.reset();
    layering = derive_layers(scene, reporter);
  }
  if (layering) adopt(scene, *layering);
}

/// Only a project can have named layers.
void choose_filters(Scene& scene, bool has_project, Reporter& reporter) {
  const bool no_groups = all_filters(scene, [](const Filter& filter) { return filter.group == 0; });
  const bool unfiltered =
      all_filters(scene, [](const Filter& filter) { return filter == Filter{}; });
  if (no_groups && (scene.layers || unfiltered || !has_project)) return;

  // Two plain colliders stand for what the game will add, which the others must still meet.
  scene.bodies.push_back({.type = BodyType::dynamic, .colliders = std::vector<Collider>(2)});
  derive_filters(scene, no_groups, reporter);
  scene.bodies.pop_back();
}

}  // namespace

Partners part_terrain(Scene& scene, const Pieces& pieces, const JointedPairs& apart) {
  Partners partners;
  for (auto [a, b] : apart.all()) {
    if (is_dynamic(scene.bodies[a])) std::swap(a, b);
    if (!is_dynamic(scene.bodies[a]) && is_dynamic(scene.bodies[b])) partners[a].push_back(b);
  }
  if (scene.layers) return partners;  // the designer's own have the last word on filters

  // Each takes up to two of the 16 layers.
  constexpr std::size_t most_terrains = 3;
  std::set<std::pair<std::ptrdiff_t, int>> largest_first;
  for (const auto& [body, moving] : partners) {
    if (solid_pieces(scene, pieces[body]) > 1)
      largest_first.emplace(-std::ssize(pieces[body]), body);
  }
  std::size_t tried = 0;
  for (const auto& [size, body] : largest_first) {
    if (++tried > most_terrains) break;
    if (part_by_category(scene, pieces, body, partners[body])) partners.erase(body);
  }
  return partners;
}

void replace_groups(Scene& scene, const Pieces& pieces, const JointedPairs& apart,
                    Lowering& lowering) {
  group_teams(scene, pieces, apart, lowering.reporter);
  without_ballast(scene, [&] {
    choose_filters(scene, names_project(lowering.options.output), lowering.reporter);
  });
}

}  // namespace fx2dio::demi
