#include "verify/structure/linkages.hpp"

#include <algorithm>
#include <set>

#include "scene/disjoint_sets.hpp"

namespace fx2dio::comparison {
namespace {

/// Links that are jointed to one another.
struct Chainwork {
  std::vector<int> joints;
  std::set<int> wholes;
};

void add_side(const Context& context, int side, Linkages& linkages) {
  const std::vector<int>& whole_of = context.pairing.whole_of[side];
  const std::vector<int>& linkage_of = context.pairing.linkage_of[side];
  std::map<int, Chainwork> chainworks;
  for (int index = 0; index < std::ssize(context.scene(side).joints); ++index) {
    const Joint& joint = context.scene(side).joints[index];
    const int link = std::max(linkage_of[joint.body_a], linkage_of[joint.body_b]);
    // A mouse joint pulls towards a point of the world, whatever its first body is.
    const int first = std::holds_alternative<Mouse>(joint.kind) ? terrain : whole_of[joint.body_a];
    const std::pair<int, int> wholes = std::minmax(first, whole_of[joint.body_b]);
    if (link != no_index) {
      chainworks[link].joints.push_back(index);
      if (wholes.second != no_index) chainworks[link].wholes.insert(wholes.second);
    } else if (wholes.first != no_index && wholes.first != wholes.second) {
      linkages[wholes].joints[side].push_back(index);
    }
  }
  for (const auto& [link, chainwork] : chainworks) {
    const std::vector<int> wholes(chainwork.wholes.begin(), chainwork.wholes.end());
    for (std::size_t i = 0; i < wholes.size(); ++i) {
      for (std::size_t j = i + 1; j < wholes.size(); ++j) {
        Linkage& linkage = linkages[{wholes[i], wholes[j]}];
        linkage.through_links[side] = true;
        std::ranges::copy(chainwork.joints, std::back_inserter(linkage.joints[side]));
      }
    }
  }
}

}  // namespace

Linkages linkages_of(const Context& context) {
  Linkages linkages;
  for (const int side : sides) add_side(context, side, linkages);
  return linkages;
}

bool is_idle(const Joint& joint) { return joint.kind == JointKind{Friction{}} && !joint.servo; }

std::vector<int> assemblies_of(const Context& context, const Linkages& linkages) {
  DisjointSets sets(context.pairing.wholes.size());
  for (const auto& [wholes, linkage] : linkages) {
    const auto holds = [&, &joints = linkage.joints](int side) {
      return std::ranges::any_of(
          joints[side], [&](int joint) { return !is_idle(context.scene(side).joints[joint]); });
    };
    if (holds(0) && holds(1)) sets.join(wholes.first, wholes.second);
  }
  std::vector<int> assemblies(context.pairing.wholes.size());
  for (int whole = 0; whole < std::ssize(assemblies); ++whole)
    assemblies[whole] = sets.leader(whole);
  return assemblies;
}

}  // namespace fx2dio::comparison
