#include "formats/demi/springs.hpp"

#include <algorithm>

#include "diagnostics/codes/demi.hpp"
#include "formats/demi/slots.hpp"
#include "geometry/mass.hpp"
#include "lowering/box2d/joint_parts.hpp"
#include "scene/edit.hpp"
#include "scene/labels.hpp"

// Each iteration passes on the lacking speed times a mass, and so leaves a fixed share of that
// lack. All of them together must leave 1 / (1 + soft mass * yield), as a soft constraint does.
namespace fx2dio::demi {
namespace {

/// The inverse of `link_yield_for`.
double soft_mass_for(double link_yield, Yield yield, const Rules& rules) {
  const double share_left = 1 - yield.in_a_step / (link_yield + yield.at_once);
  return (std::pow(share_left, -rules.velocity_iterations) - 1) / yield.in_a_step;
}

class Recogniser {
 public:
  explicit Recogniser(Scene& scene)
      : scene_(scene),
        joint_counts_(scene.bodies.size()),
        motors_(scene.bodies.size()),
        pinned_masses_(scene.bodies.size()),
        spent_(scene.bodies.size()) {
    for (const Joint& joint : scene.joints) {
      const bool pins =
          std::holds_alternative<Weld>(joint.kind) || std::holds_alternative<Revolute>(joint.kind);
      for (const auto& [end, other] :
           {std::pair(joint.body_a, joint.body_b), std::pair(joint.body_b, joint.body_a)}) {
        ++joint_counts_[end];
        if (pins) pinned_masses_[end] += scene.bodies[other].mass.mass;
      }
      const auto* motor = std::get_if<MotorJoint>(&joint.kind);
      if (motor != nullptr && motor->correction_factor > 0) motors_[joint.body_a] = &joint;
    }
  }

  void run(Reporter& reporter) {
    for (int i = 0; i < std::ssize(scene_.joints); ++i) {
      if (!make_spring(scene_.joints[i])) continue;
      reporter.report<codes::demi_spring_recognised>(scene_.joints[i], joint_label(scene_, i));
    }
    remove_bodies(scene_, spent_);
  }

 private:
  bool has_a_links_form(int index) const {
    const Body& body = scene_.bodies[index];
    return motors_[index] != nullptr && joint_counts_[index] == 2 && inverse_mass(body) > 0 &&
           std::ranges::all_of(body.colliders, is_ballast);
  }

  bool is_link(int body) const {
    return has_a_links_form(body) && !has_a_links_form(motors_[body]->body_b);
  }

  /// Moves a rod's end from a link to the place that the link is drawn to.
  void pass_through(int& body, Vec2& anchor) const {
    const auto& motor = std::get<MotorJoint>(motors_[body]->kind);
    anchor = to_local({motor.linear_offset, motor.angular_offset}, anchor);
    body = motors_[body]->body_b;
  }

  Yield yield_of(const Joint& spring, Vec2 along) const {
    Yield yield;
    for (const auto& [index, anchor] :
         {std::pair(spring.body_a, spring.anchor_a), std::pair(spring.body_b, spring.anchor_b)}) {
      const Body& body = scene_.bodies[index];
      const double own = box2d::inverse_mass_at(body, anchor, along);
      yield.at_once += own;
      yield.in_a_step += own / (1 + pinned_masses_[index] * inverse_mass(body));
    }
    return yield;
  }

  /// Returns how readily the link gave way along the rod.
  double absorb(int index, Vec2 along) {
    const Body& link = scene_.bodies[index];
    Body& holder = scene_.bodies[motors_[index]->body_b];
    if (holder.type == BodyType::dynamic) {
      const double inertia = link.fixed_rotation ? 0 : link.mass.inertia;
      holder.mass = combined(holder.mass,
                             {link.mass.mass, to_local(holder.pose, world_center(link)), inertia});
    }
    spent_[index] = true;
    return box2d::inverse_mass_at(link, std::get<MotorJoint>(motors_[index]->kind).linear_offset,
                                  along);
  }

  bool make_spring(Joint& rod) {
    if (!std::holds_alternative<Distance>(rod.kind) || !is_link(rod.body_a)) return false;
    const Vec2 along = normalized(box2d::span_of(scene_, rod));
    Joint spring = rod;
    pass_through(spring.body_a, spring.anchor_a);
    if (is_link(rod.body_b)) pass_through(spring.body_b, spring.anchor_b);
    const Yield yield = yield_of(spring, along);
    if (spring.body_a == spring.body_b || yield.in_a_step == 0) return false;

    const double link_yield =
        absorb(rod.body_a, along) + (is_link(rod.body_b) ? absorb(rod.body_b, along) : 0);
    const SoftStep soft{soft_mass_for(link_yield, yield, scene_.rules),
                        std::get<MotorJoint>(motors_[rod.body_a]->kind).correction_factor};
    const double rate = scene_.rules.steps_per_second;
    std::get<Distance>(spring.kind).spring =
        box2d::spring_of(soft.mass * soft.correction * square(rate), soft.mass * rate,
                         box2d::inverse_mass_along(scene_, spring, along), scene_.rules);
    spring.collide_connected = true;  // no joint ran between the two
    rod = std::move(spring);
    return true;
  }

  Scene& scene_;
  std::vector<int> joint_counts_;      // by body, as are the others
  std::vector<const Joint*> motors_;   // the correcting motor joint that it owns
  std::vector<double> pinned_masses_;  // of the bodies that are welded or hinged to it
  std::vector<bool> spent_;
};

}  // namespace

double link_yield_for(double soft_mass, Yield yield, const Rules& rules) {
  const double share_left =
      std::pow(1 + soft_mass * yield.in_a_step, -1.0 / rules.velocity_iterations);
  return yield.in_a_step / (1 - share_left) - yield.at_once;
}

void recognise_springs(Scene& scene, Reporter& reporter) {
  if (scene.rules.quirks.joints_start_cold) Recogniser(scene).run(reporter);
}

}  // namespace fx2dio::demi
