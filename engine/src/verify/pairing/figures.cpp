#include "verify/pairing/figures.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "annotations/annotations.hpp"
#include "geometry/mass.hpp"
#include "geometry/shapes.hpp"
#include "scene/disjoint_sets.hpp"

namespace fx2dio::comparison {
namespace {

bool is_lock(const Joint& joint) {
  return std::visit(
      []<class Kind>(const Kind& kind) {
        if constexpr (std::is_same_v<Kind, Weld>) return kind.spring.frequency == 0;
        if constexpr (requires { kind.limit; }) {
          return kind.limit.enabled && kind.limit.lower == kind.limit.upper;
        }
        return false;
      },
      joint.kind);
}

/// Joins the moving bodies that a lock holds together, or two pins in different places.
DisjointSets locked_clusters(const Scene& scene) {
  DisjointSets clusters(scene.bodies.size());
  std::map<std::pair<int, int>, Vec2> first_pins;
  for (const Joint& joint : scene.joints) {
    if (!can_move(scene.bodies[joint.body_a]) || !can_move(scene.bodies[joint.body_b])) continue;
    bool locked = is_lock(joint);
    if (std::holds_alternative<Revolute>(joint.kind)) {
      const Vec2 pin = joint.body_a < joint.body_b ? joint.anchor_a : joint.anchor_b;
      locked |=
          first_pins.emplace(std::minmax(joint.body_a, joint.body_b), pin).first->second != pin;
    }
    if (locked) clusters.join(joint.body_a, joint.body_b);
  }
  return clusters;
}

void add_clusters(const Scene& scene, std::vector<Figure>& figures) {
  DisjointSets clusters = locked_clusters(scene);
  std::vector<MassProperties> masses(figures.size());
  for (int i = 0; i < std::ssize(figures); ++i) {
    Figure& figure = figures[i];
    figure.cluster = clusters.leader(i);
    const MassProperties own{figure.body->mass.mass, figure.center};
    masses[figure.cluster] = i == figure.cluster ? own : combined(masses[figure.cluster], own);
  }
  for (Figure& figure : figures) {
    const MassProperties& whole = masses[figure.cluster];
    figure.cluster_center = whole.mass > 0 ? whole.center : figure.center;
  }
}

void forget_repeated_names(std::vector<Figure>& figures) {
  std::map<std::string, int> uses;
  for (const Figure& figure : figures) ++uses[figure.name];
  for (Figure& figure : figures) {
    if (uses[figure.name] > 1) figure.name.clear();
  }
}

Figure figure_of(const Body& body, int index) {
  Figure figure{.body = &body,
                .moves = can_move(body),
                .bare = std::ranges::all_of(body.colliders, is_inert),
                .name = plain_name(body.name)};
  const Pose& pose = body.pose;
  MassProperties area;
  for (const Collider& collider : body.colliders) {
    figure.bounds.include(bounds_of(collider.shape, pose));
    area = combined(area, mass_of(collider.shape));
  }
  figure.area = area.mass;
  // Without a centre of mass, an origin says little: a conversion is free to move it.
  const bool by_area = inverse_mass(body) == 0 && area.mass > 0;
  figure.center = to_world(pose, by_area ? area.center : local_center(body));
  figure.bounds.include(figure.center);

  const std::optional<Origin> origin = origin_of(body);
  figure.annotated = origin.has_value();
  figure.lineage = origin ? origin->lineage : Lineage{Role::original, index};
  return figure;
}

}  // namespace

std::vector<Figure> figures_of(const Scene& scene) {
  std::vector<Figure> figures;
  figures.reserve(scene.bodies.size());
  for (const Body& body : scene.bodies) {
    figures.push_back(figure_of(body, static_cast<int>(figures.size())));
  }
  for (const Joint& joint : scene.joints) {
    const Vec2 way = figures[joint.body_b].center - figures[joint.body_a].center;
    figures[joint.body_a].pull += way;
    figures[joint.body_b].pull -= way;
  }
  forget_repeated_names(figures);
  add_clusters(scene, figures);
  return figures;
}

std::string plain_name(std::string_view name) {
  std::string plain(name);
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  };
  std::ranges::replace_if(plain, std::not_fn(is_plain), '_');
  return plain;
}

}  // namespace fx2dio::comparison
