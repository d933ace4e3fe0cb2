#include <algorithm>
#include <set>

#include "inspect/inspect.hpp"
#include "layers/matrix.hpp"
#include "layers/naming.hpp"
#include "scene/contact_rules.hpp"
#include "scene/labels.hpp"
#include "text/utf8.hpp"

namespace fx2dio::tools {
namespace {

enum class Outcome { apart, overlap, collide };

struct Answer {
  Outcome outcome = Outcome::apart;
  std::string reason;
};

std::string sentence(const std::string& a, const std::string& b, const Answer& answer) {
  constexpr std::array verbs{"do not collide", "overlap without colliding", "collide"};
  return printable(fmt::format("{} and {} {}, because {}.", a, b,
                               verbs[static_cast<int>(answer.outcome)], answer.reason)) +
         '\n';
}

std::string listing_reason(std::string_view a, std::string_view b, bool a_lists_b, bool b_lists_a) {
  if (a == b) {
    return fmt::format("layer \"{}\" {} itself", a, a_lists_b ? "lists" : "does not list");
  }
  if (a_lists_b == b_lists_a) {
    return fmt::format("layers \"{}\" and \"{}\" {} each other", a, b,
                       a_lists_b ? "list" : "do not list");
  }
  if (b_lists_a) std::swap(a, b);
  return fmt::format(R"(layer "{0}" lists "{1}", but "{1}" does not list "{0}")", a, b);
}

/// `0x0002 ("player")`
std::string category_text(const Scene& scene, const Filter& filter) {
  const std::string_view name = category_name(scene, filter);
  return fmt::format("0x{:04X}", filter.category) +
         (name.empty() ? "" : fmt::format(" (\"{}\")", name));
}

struct Side {
  std::string label;
  const Collider* collider;
};

std::string filter_reason(const Scene& scene, const Side& a, const Side& b) {
  const Filter& first = a.collider->filter;
  const Filter& second = b.collider->filter;
  if (first.group != 0 && first.group == second.group) {
    return fmt::format("both are in group {}, whose members {} collide", first.group,
                       first.group > 0 ? "always" : "never");
  }
  const bool a_accepts = (first.mask & second.category) != 0;
  const bool b_accepts = (second.mask & first.category) != 0;
  const LayerFilters layers = filters_of(scene.layers.value_or(LayerMatrix{}));
  if (layers.contains(a.collider->layer) && layers.contains(b.collider->layer)) {
    return listing_reason(a.collider->layer, b.collider->layer, a_accepts, b_accepts);
  }

  std::string reason;
  for (const Side* side : {&a, &b}) {
    if (layers.empty() || layers.contains(side->collider->layer)) continue;
    reason += side->label + " is on no layer of the matrix and keeps its own bits, and ";
  }
  if (a_accepts && b_accepts) {
    return reason + (first == Filter{} && second == Filter{}
                         ? "no filter or joint keeps them apart"
                         : "each one's mask holds the other's category");
  }
  const Side& refuser = a_accepts ? b : a;
  const Side& refused = a_accepts ? a : b;
  return reason + fmt::format("the mask 0x{:04X} of {} lacks the category {} of {}",
                              refuser.collider->filter.mask, refuser.label,
                              category_text(scene, refused.collider->filter), refused.label);
}

/// One collider for each different filter, solid or not.
std::vector<Side> sides_of(const Scene& scene, int body) {
  std::vector<Side> sides;
  std::set<std::pair<Filter, bool>> seen;
  const std::vector<Collider>& colliders = scene.bodies[body].colliders;
  for (std::size_t i = 0; i < colliders.size(); ++i) {
    if (!seen.emplace(colliders[i].filter, colliders[i].surface.sensor).second) continue;
    sides.push_back({collider_label(scene, body, i), &colliders[i]});
  }
  return sides;
}

Outcome outcome_of(const Side& a, const Side& b) {
  if (!filters_collide(a.collider->filter, b.collider->filter)) return Outcome::apart;
  return a.collider->surface.sensor || b.collider->surface.sensor ? Outcome::overlap
                                                                  : Outcome::collide;
}

/// Speaks of the two colliders that have most to do with each other.
Answer filter_answer(const Scene& scene, int body_a, int body_b) {
  const std::vector<Side> firsts = sides_of(scene, body_a);
  const std::vector<Side> seconds = sides_of(scene, body_b);
  const Side* a = &firsts.front();
  const Side* b = &seconds.front();
  bool all_alike = true;
  for (const Side& first : firsts) {
    for (const Side& second : seconds) {
      all_alike = all_alike && outcome_of(first, second) == outcome_of(*a, *b);
      if (outcome_of(first, second) > outcome_of(*a, *b))
        std::tie(a, b) = std::pair(&first, &second);
    }
  }
  Answer answer{outcome_of(*a, *b), filter_reason(scene, *a, *b)};
  if (answer.outcome == Outcome::overlap) {
    answer.reason +=
        fmt::format(", but {} is a sensor", (a->collider->surface.sensor ? a : b)->label);
  }
  if (!all_alike) {
    answer.reason = fmt::format("for {} and {}, unlike some of their other fixtures, {}", a->label,
                                b->label, answer.reason);
  }
  return answer;
}

/// What keeps the bodies apart before any filter is looked at; empty when nothing does.
std::string obstacle(const Scene& scene, int a, int b) {
  if (a == b) return "they are one body";
  for (const int body : {a, b}) {
    if (!scene.bodies[body].active) return body_label(scene, body) + " is switched off";
    if (scene.bodies[body].colliders.empty()) return body_label(scene, body) + " has no collider";
  }
  if (scene.bodies[a].type != BodyType::dynamic && scene.bodies[b].type != BodyType::dynamic) {
    return "neither is dynamic";
  }
  for (std::size_t i = 0; i < scene.joints.size(); ++i) {
    const Joint& joint = scene.joints[i];
    if (std::minmax(joint.body_a, joint.body_b) == std::minmax(a, b) &&
        keeps_apart(scene.rules, joint)) {
      return joint_label(scene, i) + " links them and keeps them apart";
    }
  }
  return {};
}

}  // namespace

std::string why_text(const Scene& scene, int a, int b) {
  std::string reason = obstacle(scene, a, b);
  return sentence(
      body_label(scene, a), body_label(scene, b),
      reason.empty() ? filter_answer(scene, a, b) : Answer{.reason = std::move(reason)});
}

std::string why_text(const Layer& a, const Layer& b) {
  const bool a_lists_b = std::ranges::count(a.collides_with, b.name) > 0;
  const bool b_lists_a = std::ranges::count(b.collides_with, a.name) > 0;
  return sentence(fmt::format("\"{}\"", a.name), fmt::format("\"{}\"", b.name),
                  {a_lists_b && b_lists_a ? Outcome::collide : Outcome::apart,
                   listing_reason(a.name, b.name, a_lists_b, b_lists_a)});
}

}  // namespace fx2dio::tools
