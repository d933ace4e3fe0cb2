#include "annotations/kept_linkages.hpp"

#include <algorithm>
#include <map>

#include "scene/disjoint_sets.hpp"

namespace fx2dio::annotations {
namespace {

/// A link follows the bodies that it joins, and its look is not worth the source's joint.
constexpr Groups idle_link_groups{Group::name, Group::pose, Group::velocity, Group::paint,
                                  Group::outline};

/// Sorts a linkage into chains: joints, and the links by which they hang together.
class Chains {
 public:
  Chains(const Scene& scene, const std::vector<int>& joints, const std::vector<int>& links)
      : sets_(joints.size()) {
    for (const int link : links) joint_on_[link] = no_index;
    for (int i = 0; i < std::ssize(joints); ++i) {
      const Joint& joint = scene.joints[joints[i]];
      for (const int body : {joint.body_a, joint.body_b}) {
        if (!is_link(body)) continue;
        int& first = joint_on_[body];
        if (first == no_index) first = i;
        sets_.join(first, i);
      }
    }
  }

  bool is_link(int body) const { return joint_on_.contains(body); }
  /// Of the linkage's n-th joint.
  int chain_of(int n) { return sets_.leader(n); }

 private:
  DisjointSets sets_;
  std::map<int, int> joint_on_;  // for each link
};

}  // namespace

KeptLinkages::KeptLinkages(Restoration& state)
    : state_(state),
      bodies_remain_(std::ranges::count(state.body_of_source, no_index) == 0),
      touched_(state.native.bodies.size()) {
  for (int i = 0; i < std::ssize(state.native.joints); ++i) {
    if (state.mark(Family::joint, i).tag) continue;
    touched_[state.native.joints[i].body_a] = touched_[state.native.joints[i].body_b] = true;
  }
}

bool KeptLinkages::is_more_than_a_link(int link) const {
  return touched_[link] ||
         !all_edits(state_.mark(Family::body, link)).without(idle_link_groups).empty();
}

int KeptLinkages::whole_of(int body) const {
  const std::vector<Restored>& became = state_.bodies_of_native[body];
  return became.empty() || became.front().source == no_index ? -1 - body : became.front().index;
}

KeptLinkages::Pair KeptLinkages::ends_of(int joint) const {
  const Joint& native = state_.native.joints[joint];
  return std::minmax({whole_of(native.body_a), whole_of(native.body_b)});
}

int KeptLinkages::keep(const Members& linkage) {
  const std::vector<int>& joints = linkage[Family::joint];
  std::vector<int> links;
  for (const int link : linkage[Family::body]) {
    const bool stays = is_more_than_a_link(link);
    state_.mark(Family::body, link).fate = stays ? Mark::Fate::plain : Mark::Fate::used;
    if (!stays) links.push_back(link);
  }
  Chains chains(state_.native, joints, links);
  std::vector<std::set<int>> ends(joints.size());
  for (int i = 0; i < std::ssize(joints); ++i) {
    const Joint& joint = state_.native.joints[joints[i]];
    for (const int body : {joint.body_a, joint.body_b}) {
      // A fixed link stands in for a body, unless that may be one that was deleted.
      const bool anchors = bodies_remain_ && state_.native.bodies[body].type != BodyType::dynamic;
      if (anchors || !chains.is_link(body)) ends[chains.chain_of(i)].insert(whole_of(body));
    }
  }

  int first = no_index;
  std::set<int> wholes;
  for (int i = 0; i < std::ssize(joints); ++i) {
    const std::set<int>& held = ends[chains.chain_of(i)];
    const bool dangles = held.size() < 2;
    state_.mark(Family::joint, joints[i]).fate = dangles ? Mark::Fate::used : Mark::Fate::plain;
    if (dangles) continue;
    if (first == no_index) first = joints[i];
    const Joint& joint = state_.native.joints[joints[i]];
    for (const int body : {joint.body_a, joint.body_b}) {
      if (chains.is_link(body)) state_.mark(Family::body, body).fate = Mark::Fate::plain;
    }
    wholes.insert(held.lower_bound(0), held.end());
    joined_.insert(ends_of(joints[i]));
  }
  if (!wholes.empty()) linked_.emplace(*wholes.begin(), *wholes.rbegin());
  return first;
}

void KeptLinkages::keep_filters() {
  for (int i = 0; i < std::ssize(state_.native.joints) && !linked_.empty(); ++i) {
    Mark& mark = state_.mark(Family::joint, i);
    if (!mark.tag || mark.tag->lineage.role != Role::filter) continue;
    const Pair ends = ends_of(i);
    if (linked_.contains(ends) && joined_.insert(ends).second) mark.fate = Mark::Fate::plain;
  }
}

}  // namespace fx2dio::annotations
