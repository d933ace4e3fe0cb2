#include "verify/motion/causes.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "scene/labels.hpp"
#include "verify/structure/body_values.hpp"
#include "verify/structure/linkages.hpp"

namespace fx2dio::comparison {
namespace {

constexpr std::size_t most_searched = 400;  // bodies; a cause further off than that is a guess

constexpr double coarse_distance = 1000;  // m; from there on Fx2D's speeds are off by over 2%
constexpr int lag = 1;  // samples; a fast body is stopped a step before its touch is reported

bool is_of_a_pair(const Site& site) { return site.partners != neither && site.joints == neither; }

}  // namespace

Causes::Causes(const Context& context, std::span<const Difference> differences, const Trial& trial)
    : context_(context), trial_(trial) {
  for (const Difference& difference : differences) {
    const Site& site = difference.site;
    if (trial.stage == Stage::probes && difference.finding.aspect == asleep_trait) continue;
    if (site.bodies == neither && (of_world_ == nullptr || difference.decisive))
      of_world_ = &difference;
    for (const int side : sides) {
      for (const int body : {site.bodies[side], site.partners[side]}) {
        if (body != no_index) of_body_[{side, body}].push_back(&difference);
      }
    }
  }
  for (const int side : sides) {
    std::vector<std::vector<Bond>>& bonds = bonds_[side];
    bonds.resize(trial.scenes[side]->bodies.size());
    for (const Joint& joint : trial.scenes[side]->joints) {
      if (is_idle(joint)) continue;
      bonds[joint.body_a].push_back({joint.body_b});
      bonds[joint.body_b].push_back({joint.body_a});
    }
    for (const auto& [sample, a, b] : trial.runs[side].meetings) {
      bonds[a.body].push_back({b.body, sample, b.collider});
      bonds[b.body].push_back({a.body, sample, a.collider});
    }
  }
}

/// The bodies of its whole on both sides, or else only itself.
std::vector<Causes::Node> Causes::nodes_of(Node node) const {
  const int subject = subject_of(context_, node.first, node.second);
  if (subject == no_index || subject >= std::ssize(context_.pairing.wholes)) return {node};
  std::vector<Node> nodes;
  for (const int side : sides) {
    for (const int body : context_.pairing.wholes[subject][side]) nodes.emplace_back(side, body);
  }
  return nodes;
}

bool Causes::has_met(Node node, int body, int sample) const {
  return std::ranges::any_of(bonds_[node.first][node.second], [&](const Bond& bond) {
    return bond.collider != no_index && bond.sample <= sample + lag &&
           (body == no_index || bond.body == body);
  });
}

bool Causes::applies(const Difference& difference, Node node, const Bond* way_in,
                     int sample) const {
  const Site& site = difference.site;
  const auto [side, body] = node;
  if (subject_of(context_, side, body) == no_index && !can_move(context_.body(side, body))) {
    // Of the terrain, only what was touched can matter.
    return way_in != nullptr && way_in->collider != no_index && site.partners == neither &&
           (site.colliders[side] == way_in->collider ||
            difference.finding.diagnostic.code == &codes::surface_differs);
  }
  const auto met = [&](int each) {
    return site.bodies[each] != no_index &&
           has_met({each, site.bodies[each]}, site.partners[each], sample);
  };
  const bool by_touch =
      is_of_a_pair(site) || difference.finding.diagnostic.code == &codes::surface_differs;
  return !by_touch || met(0) || met(1);
}

const Difference* Causes::difference_behind(const Parting& parting) const {
  if (of_world_ != nullptr && of_world_->decisive) return of_world_;
  struct Step {
    Node node;
    const Bond* way_in;
    int depth;
  };
  std::deque<Step> queue;
  for (const int side : sides) queue.push_back({{side, parting.track.bodies[side]}, nullptr, 0});
  std::set<Node> expanded;
  const Difference* best = of_world_;
  std::tuple best_rank{false, -2, 0.0};
  for (; !queue.empty() && expanded.size() < most_searched; queue.pop_front()) {
    const Step step = queue.front();
    if (std::get<0>(best_rank) && -step.depth < std::get<1>(best_rank)) break;
    if (expanded.contains(step.node)) continue;
    for (const Node& node : nodes_of(step.node)) {
      if (const auto found = of_body_.find(node); found != of_body_.end()) {
        for (const Difference* difference : found->second) {
          const std::tuple rank{difference->decisive, -step.depth, difference->share};
          if (rank <= best_rank || !applies(*difference, node, step.way_in, parting.sample))
            continue;
          best = difference;
          best_rank = rank;
        }
      }
      // Nothing passes through a body that cannot move.
      if (!can_move(trial_.scenes[node.first]->bodies[node.second])) continue;
      expanded.insert(node);
      for (const Bond& bond : bonds_[node.first][node.second]) {
        if (bond.sample <= parting.sample + lag)
          queue.push_back({{node.first, bond.body}, &bond, step.depth + 1});
      }
    }
  }
  return best == nullptr ? behind_target(parting) : root_of(*best);
}

/// For a thrown ball that met nothing, whatever differs in the body that it was aimed at.
const Difference* Causes::behind_target(const Parting& parting) const {
  const auto ball = parting.track.subject - std::ssize(context_.pairing.wholes);
  if (ball < 0) return nullptr;
  for (const int side : sides) {
    const auto found = of_body_.find({side, trial_.targets[ball][side]});
    if (found == of_body_.end()) continue;
    for (const Difference* each : found->second) {
      if (each->decisive && each->site.partners == neither) return each;
    }
  }
  return nullptr;
}

/// A body that starts at another angle differs in its outline, its centre and its anchors too.
const Difference* Causes::root_of(const Difference& difference) const {
  if (!difference.decisive) return &difference;
  for (const int body : {difference.site.bodies[0], difference.site.partners[0]}) {
    const auto found = of_body_.find({0, body});
    if (found == of_body_.end()) continue;
    for (const Difference* each : found->second) {
      if (each->finding.aspect == angle_trait) return each;
    }
  }
  return &difference;
}

std::string Causes::circumstances_of(const Parting& parting) const {
  Both<const Bond*> last{};
  for (const int side : sides) {
    for (const Bond& bond : bonds_[side][parting.track.bodies[side]]) {
      if (bond.collider != no_index && bond.sample <= parting.sample + lag) last[side] = &bond;
    }
  }
  const auto label = [&](int side) { return body_label(*trial_.scenes[side], last[side]->body); };
  if (last[0] != nullptr && (last[1] != nullptr || trial_.recorded)) {
    return fmt::format("its contact with {} comes out differently", label(0));
  }
  for (const int side : sides) {
    if (last[side] != nullptr) {
      return fmt::format("it meets {} {} and nothing {}", label(side), word_for(side),
                         word_for(other(side)));
    }
  }
  for (const int side : sides) {
    const Vec2 at =
        trial_.runs[side].recording.poses[parting.sample][parting.track.bodies[side]].position;
    if (room_to_walls(*trial_.scenes[side], at) <= context_.slack) {
      return fmt::format("it reaches the scene's walls {}", word_for(side));
    }
  }
  for (const int side : sides) {
    const Vec2 at = trial_.runs[side].recording.poses.front()[parting.track.bodies[side]].position;
    if (trial_.scenes[side]->rules.method == Method::xpbd && length(at) > coarse_distance)
      return fmt::format("it lies so far from the origin {} that its speed is rounded",
                         word_for(side));
  }
  const auto is_joint = [](const Bond& bond) { return bond.collider == no_index; };
  return std::ranges::any_of(bonds_[0][parting.track.bodies[0]], is_joint)
             ? "its joints are solved differently"
             : "no value that was compared explains it";
}

}  // namespace fx2dio::comparison
