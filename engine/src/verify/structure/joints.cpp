#include "verify/structure/joints.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "scene/labels.hpp"
#include "text/listing.hpp"
#include "verify/structure/joint_traits.hpp"

namespace fx2dio::comparison {
namespace {

constexpr std::ptrdiff_t most_candidates = 64;  // for a joint's counterpart, between two wholes

/// Between the same two bodies, the second such joint takes away no freedom.
bool hold_alike(const Joint& a, const Joint& b) {
  return a.kind == b.kind && a.anchor_a == b.anchor_a && a.anchor_b == b.anchor_b;
}

class LinkageCheck {
 public:
  LinkageCheck(const Context& context, std::pair<int, int> wholes, const Linkage& linkage,
               Differences& differences)
      : context_(context),
        wholes_(wholes),
        linkage_(linkage),
        joints_(linkage.joints),
        differences_(differences) {}

  void run() {
    const bool direct = !linkage_.through_links[0] && !linkage_.through_links[1];
    if (direct && context_.same_engine) return match_one_to_one();

    differences_.deny_identity();
    for (const int side : sides) {
      std::erase_if(joints_[side], [&](int index) { return is_idle(joint(side, index)); });
    }
    if (joints_[0].empty() || joints_[1].empty()) {
      for (const int side : sides) report_one_sided(side);
    } else if (direct && joints_[0].size() == 1 && joints_[1].size() == 1 &&
               same_family(joint(0, joints_[0][0]), joint(1, joints_[1][0])) &&
               !std::holds_alternative<Friction>(joint(0, joints_[0][0]).kind)) {
      compare({joints_[0][0], joints_[1][0]});
    } else {
      check_stand_in();
    }
  }

 private:
  const Joint& joint(int side, int index) const { return context_.scene(side).joints[index]; }

  /// It names the moving body first, and for the terrain the very body that the joint holds.
  Site site_at(const Both<int>& joints) const {
    Site site{.bodies = context_.main_bodies(wholes_.second), .joints = joints};
    if (wholes_.first != terrain) site.partners = context_.main_bodies(wholes_.first);
    for (const int side : {1, 0}) {
      if (joints[side] == no_index) continue;
      const Joint& own = joint(side, joints[side]);
      site.place = anchors_of(context_, side, own)[1];
      if (wholes_.first != terrain) continue;
      const bool second = context_.pairing.whole_of[side][own.body_b] == terrain;
      site.partners[side] = second ? own.body_b : own.body_a;
    }
    return site;
  }

  /// The kind and the two wholes of each joint that a gear turns on. Several may share one place.
  std::vector<std::array<int, 3>> geared(int side, int index) const {
    const auto* gear = std::get_if<Gear>(&joint(side, index).kind);
    if (gear == nullptr) return {};
    const std::vector<int>& whole_of = context_.pairing.whole_of[side];
    const auto described = [&](const Joint& each) {
      return std::array{static_cast<int>(each.kind.index()), whole_of[each.body_a],
                        whole_of[each.body_b]};
    };
    return {described(joint(side, gear->joint1)), described(joint(side, gear->joint2))};
  }

  void compare(const Both<int>& joints) {
    if (geared(0, joints[0]) != geared(1, joints[1])) {
      differences_.add<codes::joint_differs>(site_at(joints), {.share = 1},
                                             joint_label(context_.scene(0), joints[0]),
                                             "between one pair of joints", "between another");
    }
    differences_.compare(codes::joint_differs, site_at(joints),
                         "of " + joint_label(context_.scene(0), joints[0]),
                         joint_traits(context_, joints));
  }

  /// Grows with the number of traits that differ, and a little with how much they do.
  double misfit(const Both<int>& joints) const {
    const Both<Traits> traits = joint_traits(context_, joints);
    double sum = 0;
    for (const Trait& a : traits[0].list()) {
      const auto b = std::ranges::find(traits[1].list(), a.name, &Trait::name);
      sum += b == traits[1].list().end() ? 1 : std::min(measure(a, *b).share, 1.0);
    }
    return sum;
  }

  void match_one_to_one() {
    std::vector<std::tuple<double, int, int>> candidates;
    for (std::ptrdiff_t i = 0; i < std::ssize(joints_[0]); ++i) {
      const std::ptrdiff_t end = std::min(std::ssize(joints_[1]), i + most_candidates);
      for (std::ptrdiff_t j = std::max<std::ptrdiff_t>(0, i - most_candidates); j < end; ++j) {
        const Both<int> joints{joints_[0][i], joints_[1][j]};
        if (same_family(joint(0, joints[0]), joint(1, joints[1])))
          candidates.emplace_back(misfit(joints), i, j);
      }
    }
    std::ranges::sort(candidates);
    for (const auto& [cost, i, j] : candidates) {
      if (joints_[0][i] == no_index || joints_[1][j] == no_index) continue;
      compare({std::exchange(joints_[0][i], no_index), std::exchange(joints_[1][j], no_index)});
    }
    for (const int side : sides) {
      for (const int index : joints_[side]) {
        if (index != no_index) report_unpaired(side, index).decisive = !is_idle(joint(side, index));
      }
    }
  }

  Difference& report_unpaired(int side, int index) {
    Both<int> joints = neither;
    joints[side] = index;
    const Site site = site_at(joints);
    return differences_.add<codes::joint_unpaired>(
        site, {}, joint_label(context_.scene(side), index), label_of(context_, site.bodies),
        label_of(context_, site.partners), word_for(side), word_for(other(side)));
  }

  /// Joints that leave every motion free, and at most slow it, may stand for the other side's
  /// damping. Only motion can judge those.
  bool only_damps(int side) const {
    int constraints = 0;
    std::set<int> links;
    std::map<std::pair<int, int>, const Joint*> firsts;  // between each two bodies
    for (const int index : joints_[side]) {
      const Joint& own = joint(side, index);
      if (own.servo && (own.servo->mode != ControlMode::velocity || own.servo->target != 0))
        return false;
      if (own.kind == JointKind{Friction{}}) continue;
      const auto* slider = std::get_if<Prismatic>(&own.kind);
      const auto* hinge = std::get_if<Revolute>(&own.kind);
      if (!(slider && !slider->limit.enabled) && !(hinge && !hinge->limit.enabled)) return false;
      const auto [first, is_new] = firsts.emplace(std::pair{own.body_a, own.body_b}, &own);
      if (is_new || !hold_alike(own, *first->second)) constraints += 2;
      for (const int body : {own.body_a, own.body_b}) {
        if (context_.pairing.linkage_of[side][body] != no_index) links.insert(body);
      }
    }
    return constraints <= 3 * std::ssize(links);
  }

  bool can_act(int side) const {
    const auto whole_yields = [&](int whole) {
      return whole != terrain && yields(context_.body(side, context_.main_bodies(whole)[side]));
    };
    return whole_yields(wholes_.first) || whole_yields(wholes_.second);
  }

  void report_one_sided(int side) {
    if (joints_[side].empty()) return;
    // An engine that cannot start a body asleep needs something to hold it until it is struck.
    const bool holds_a_sleeper =
        wholes_.first == terrain && linkage_.through_links[side] &&
        !context_.body(other(side), context_.main_bodies(wholes_.second)[other(side)]).awake;
    report_unpaired(side, joints_[side][0]).decisive =
        can_act(side) && !holds_a_sleeper && !only_damps(side);
  }

  /// The pins of the side that has fewer joints must be among the other side's.
  void check_stand_in() {
    const int side = joints_[0].size() <= joints_[1].size() ? 0 : 1;
    for (const int index : joints_[side]) {
      if (std::holds_alternative<Revolute>(joint(side, index).kind)) check_pin(side, index);
    }
    const auto described = [&](int each) {
      return joints_[each].size() == 1
                 ? fmt::format("one {} joint", name_of(joint(each, joints_[each][0]).kind))
                 : "a linkage of " + counted(joints_[each].size(), "joint");
    };
    differences_.add<codes::joint_differs>(site_at({joints_[0][0], joints_[1][0]}), {.share = 1},
                                           joint_label(context_.scene(side), joints_[side][0]),
                                           described(0), described(1));
  }

  void check_pin(int side, int index) {
    const Joint& hinge = joint(side, index);
    const Vec2 pin = anchors_of(context_, side, hinge)[0];
    // The two anchors of an open hinge differ, so one that is turned round is taken by its second.
    const auto pin_of = [&](int stand_in) {
      const Joint& candidate = joint(other(side), stand_in);
      const auto& whole_of = context_.pairing.whole_of;
      const bool turned = whole_of[other(side)][candidate.body_a] == whole_of[side][hinge.body_b] &&
                          whole_of[other(side)][candidate.body_b] == whole_of[side][hinge.body_a];
      return anchors_of(context_, other(side), candidate)[turned ? 1 : 0];
    };
    std::pair nearest{unlimited, no_index};
    for (const int stand_in : joints_[other(side)]) {
      if (!std::holds_alternative<Revolute>(joint(other(side), stand_in).kind)) continue;
      nearest = std::min(nearest, {distance(pin, pin_of(stand_in)), stand_in});
    }
    if (nearest.second == no_index) return;
    Both<int> joints;
    joints[side] = index;
    joints[other(side)] = nearest.second;
    Both<Traits> traits{Traits(context_), Traits(context_)};
    traits[side].place("the anchor", pin);
    traits[other(side)].place("the anchor", pin_of(nearest.second));
    differences_.compare(codes::joint_differs, site_at(joints),
                         "of " + joint_label(context_.scene(side), index), traits);
  }

  const Context& context_;
  std::pair<int, int> wholes_;
  const Linkage& linkage_;
  Both<std::vector<int>> joints_;  // those that are still to be accounted for
  Differences& differences_;
};

}  // namespace

void compare_joints(const Context& context, const Linkages& linkages, Differences& differences) {
  for (const auto& [wholes, linkage] : linkages)
    LinkageCheck(context, wholes, linkage, differences).run();
}

}  // namespace fx2dio::comparison
