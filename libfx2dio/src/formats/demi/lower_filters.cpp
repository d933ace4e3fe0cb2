#include <algorithm>
#include <map>
#include <set>

#include "diagnostics/codes/demi.hpp"
#include "formats/demi/demi.hpp"
#include "formats/demi/passes.hpp"
#include "layers/derive.hpp"
#include "layers/groups.hpp"
#include "scene/disjoint_sets.hpp"
#include "scene/labels.hpp"
#include "text/listing.hpp"

namespace fx2dio::demi {
namespace {

bool is_ballast(const Collider& collider) {
  return collider.lineage.role == Role::scenery && collider.filter.category == 0;
}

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

/// The sets of dynamic bodies that need a negative group: a body of several pieces, with all that
/// it is jointed to.
std::map<int, std::vector<int>> teams_of(const Scene& scene, const Split& split) {
  const std::size_t count = split.pieces.size();
  std::vector<std::size_t> solids(count);
  std::set<int> members;
  for (std::size_t i = 0; i < count; ++i) {
    if (scene.bodies[i].type == BodyType::dynamic) solids[i] = solid_pieces(scene, split.pieces[i]);
    if (solids[i] > 1) members.insert(i);
  }
  DisjointSets linked(count);
  for (const auto& [a, b, direct] : split.apart) {
    if (solids[a] == 0 || solids[b] == 0 || (direct && solids[a] + solids[b] == 2)) continue;
    linked.join(a, b);
    members.insert({a, b});
  }
  std::map<int, std::vector<int>> teams;
  for (const int member : members) teams[linked.leader(member)].push_back(member);
  return teams;
}

/// A team joins the negative group of its members if they have one, or else gets a new one.
void group_teams(Scene& scene, const Split& split, Reporter& reporter) {
  std::set<int> used;
  for (const Body& body : scene.bodies) {
    for (const Collider& collider : body.colliders) used.insert(collider.filter.group);
  }
  int fresh = -1;
  for (const auto& [leader, team] : teams_of(scene, split)) {
    std::set<int> groups;
    std::vector<std::string> labels;
    for (const int body : team) {
      labels.push_back(body_label(scene, body));
      for_each_collider(scene, split.pieces[body],
                        [&](const Collider& collider) { groups.insert(collider.filter.group); });
    }
    while (!used.insert(fresh).second) --fresh;
    const int group = *groups.begin() < 0 ? *groups.begin() : fresh;
    for (const int body : team) {
      for_each_collider(scene, split.pieces[body], [&](Collider& collider) {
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

/// Takes the ballast out while `work` runs, so that it needs no layer.
template <class Work>
void without_ballast(Scene& scene, Work work) {
  std::vector<std::pair<Body*, Collider>> ballast;
  for (Body& body : scene.bodies) {
    if (body.colliders.empty() || !is_ballast(body.colliders.back())) continue;
    ballast.emplace_back(&body, std::move(body.colliders.back()));
    body.colliders.pop_back();
  }
  work();
  for (auto& [body, collider] : ballast) body->colliders.push_back(std::move(collider));
}

bool all_filters(const Scene& scene, bool (*test)(const Filter&)) {
  return std::ranges::all_of(scene.bodies, [&](const Body& body) {
    return std::ranges::all_of(body.colliders, test, &Collider::filter);
  });
}

/// Named layers if a project can have them, else bits, else the nearest 16 layers.
void choose_filters(Scene& scene, bool has_project, Reporter& reporter) {
  const bool no_groups = all_filters(scene, [](const Filter& filter) { return filter.group == 0; });
  const bool unfiltered =
      all_filters(scene, [](const Filter& filter) { return filter == Filter{}; });
  if (no_groups && (scene.layers || unfiltered || !has_project)) return;

  Reporter unheard = Reporter::errors_only();
  std::optional<Layering> layering = derive_layers(scene, unheard);
  if (!layering || !layering->exact()) {
    if (no_groups || replace_groups_by_bits(scene)) return scene.layers.reset();
    layering = derive_layers(scene, reporter);
  }
  if (layering) adopt(scene, *layering);
}

}  // namespace

void replace_groups(Scene& scene, const Split& split, Lowering& lowering) {
  group_teams(scene, split, lowering.reporter);
  without_ballast(scene, [&] {
    choose_filters(scene, names_project(lowering.options.output), lowering.reporter);
  });
}

}  // namespace fx2dio::demi
