#include <algorithm>

#include "diagnostics/codes/demi.hpp"
#include "formats/demi/links.hpp"
#include "formats/demi/passes.hpp"
#include "formats/demi/springs.hpp"
#include "lowering/box2d/joint_parts.hpp"
#include "scene/labels.hpp"
#include "scene/motion.hpp"

namespace fx2dio::demi {
namespace {

/// Of a spring's soft mass over the mass that it moves. A stiffer one would need links of a quarter
/// of that mass, and hardly stretches.
constexpr double stiffest = 4;
/// A motor joint pulls at the holder's origin, on a lever that must not turn the link far. So its
/// inertia is this times that of its mass at that origin, and at least a share of the holder's.
constexpr double link_gyration = 2;
constexpr double link_share = 0.05;
/// N or N m: no load reaches it.
constexpr double overwhelming = 1e12;
/// m. Box2D finds no direction for a rod of under 0.005.
constexpr double shortest_rod = 0.02;
/// The most that an axle takes of its chassis's inertia.
constexpr double axle_share = 0.2;
/// On a body with more springs than this, each takes less inertia, so that enough is left.
constexpr double few_springs = 8;

double gyration_of(const Body& body) {
  return inverse_inertia(body) > 0 ? std::sqrt(body.mass.inertia / body.mass.mass) : 0;
}

/// The engine's rods hold only a point that does not turn with its body.
bool swings(const Body& body, Vec2 anchor) { return anchor != Vec2{} && can_turn(body); }

class SpringReplacer {
 public:
  /// `springs` counts each body's.
  SpringReplacer(Scene& scene, int index, double source_rate, std::span<const int> springs,
                 Reporter& reporter)
      : scene_(scene),
        index_(index),
        source_(scene.joints[index]),
        source_step_(1 / source_rate),
        springs_(springs),
        reporter_(reporter) {}

  void replace(const Distance& rod) {
    const double yield = yield_along(normalized(box2d::span_of(scene_, source_)));
    if (!is_soft(rod.spring, yield)) return stiffen(Distance{rod.length});
    report_emulated("gets its spring from a light entity on a motor joint");
    Joint spring = source_;
    spring.kind = Distance{std::max(rod.length, shortest_rod)};
    scene_.joints[index_] = hung_from_links(std::move(spring), rod.spring, yield);
  }

  /// An axle slides on the first body and carries the second. That body has `wheels` in all.
  void replace(const Wheel& wheel, int wheels) {
    Vec2 up = normalized(wheel.axis);
    if (dot(rotated(up, a().pose.angle), scene_.gravity) > 0) up = -up;
    const Vec2 along = rotated(up, a().pose.angle);
    const double yield = yield_along(along);
    const bool sprung = wheel.spring.frequency > 0;
    if (sprung && !is_soft(wheel.spring, yield)) return stiffen(Revolute{.motor = wheel.motor});
    report_emulated(sprung ? "becomes an axle that slides on a spring"
                           : "becomes an axle that slides");

    Joint slider = box2d::link_for(source_, "slider", Prismatic{up});
    Joint& hinge = scene_.joints[index_];
    hinge.kind = Revolute{.motor = wheel.motor};
    hinge.body_a = slider.body_b = add_axle();
    hinge.anchor_a = slider.anchor_b = {};
    if (sprung) add_suspension(slider, wheel.spring, yield, wheels);
    scene_.joints.push_back(std::move(slider));
  }

  /// A hinge, and a spring that pulls on a lever at a right angle while it is at rest.
  void replace(const Weld& weld) {
    const double lever = gyration_of(inverse_inertia(a()) > inverse_inertia(b()) ? a() : b());
    const double yield = square(lever) * (inverse_inertia(a()) + inverse_inertia(b()));
    if (!is_soft(weld.spring, yield)) return stiffen(Weld{weld.reference_angle});
    reporter_.report<codes::demi_joint_changed>(
        source_, label(),
        "becomes a hinge and a spring on a lever, which is true only near its rest");

    Joint spring = box2d::link_for(source_, "spring", Distance{2 * lever});
    spring.anchor_a += rotated({lever, 2 * lever}, weld.reference_angle);
    spring.anchor_b += {lever, 0};
    spring = hung_from_links(std::move(spring), weld.spring, yield);
    // One that stands in for a motor has its hinge beside it.
    if (source_.lineage.role == Role::link) {
      scene_.joints[index_] = std::move(spring);
    } else {
      scene_.joints[index_].kind = Revolute{};
      scene_.joints.push_back(std::move(spring));
    }
  }

 private:
  Body& a() { return scene_.bodies[source_.body_a]; }
  Body& b() { return scene_.bodies[source_.body_b]; }
  std::string label() const { return joint_label(scene_, index_); }
  double yield_along(Vec2 along) const { return box2d::inverse_mass_along(scene_, source_, along); }

  /// What a usual share of the body's inertia comes to. An added body has one spring.
  double thinned(double share, int body) const {
    return body < std::ssize(springs_) ? share * std::min(few_springs / springs_[body], 1.0)
                                       : share;
  }

  void report_emulated(std::string_view how) const {
    reporter_.report<codes::demi_joint_emulated>(source_, label(), how);
  }

  void stiffen(const JointKind& rigid) {
    if (is_dynamic(a()) || is_dynamic(b())) {
      reporter_.report<codes::demi_joint_changed>(
          source_, label(), "is too stiff a spring for DemiEngine's step, and becomes rigid");
    }
    scene_.joints[index_].kind = rigid;
  }

  /// A step damps a spring by its stiffness times the step, and the source's share of that stays.
  SoftStep soft_step_of(const Spring& spring, double yield) const {
    const double step = 1 / scene_.rules.steps_per_second;
    const double rate = 2 * pi * spring.frequency;
    const double firmness = std::max(2 * spring.damping_ratio + source_step_ * rate, step * rate);
    return {step * rate * firmness / yield, step * rate / firmness};
  }

  bool is_soft(const Spring& spring, double yield) const {
    return yield > 0 && soft_step_of(spring, 1).mass <= stiffest;
  }

  /// A link passes its load on bit by bit, and a tyre's friction lags behind that. So the slider's
  /// motor bears the usual load at once, and the spring's rest moves to make up for it.
  void add_suspension(Joint& slider, const Spring& spring, double yield, int wheels) {
    const Vec2 up = std::get<Prismatic>(slider.kind).axis;
    Motor& motor = std::get<Prismatic>(slider.kind).motor;
    const double fall = -dot(rotated(up, a().pose.angle), scene_.gravity);
    const double load = is_dynamic(b()) ? gravity_share(a()) * a().mass.mass * fall / wheels : 0;
    if (load > 0) motor = box2d::steady_motor(-load);

    // The spring starts from below, further down than the axle will go.
    const double compliance = yield / square(2 * pi * spring.frequency);
    const double reach = std::max({gyration_of(a()), gyration_of(b()), shortest_rod}) +
                         2 * fall * compliance / yield + length(box2d::span_of(scene_, source_));
    Joint rod = box2d::link_for(slider, "rod", Distance{reach + motor.max_effort * compliance});
    rod.anchor_a -= reach * up;
    scene_.joints.push_back(hung_from_links(std::move(rod), spring, yield));
  }

  /// It turns with the first body, and so takes its inertia from that.
  int add_axle() {
    const int index = add_firm_link(scene_, source_, "axle", source_.body_b, source_.anchor_b);
    Body& axle = scene_.bodies[index];
    axle.pose.angle = a().pose.angle;
    axle.angular_velocity = a().type == BodyType::fixed ? 0 : a().angular_velocity;
    if (inverse_inertia(a()) == 0) return index;
    axle.fixed_rotation = false;
    axle.mass.inertia =
        1 / (inverse_inertia(a()) / thinned(axle_share, source_.body_a) + inverse_inertia(b()) / 2);
    a().mass.inertia -= axle.mass.inertia;
    return index;
  }

  /// Gives the rod a link at end A, and at end B if that swings. `yield` is what the source's
  /// engine scales the spring by.
  Joint hung_from_links(Joint rod, const Spring& spring, double yield) {
    const auto swings_at_a = [&] { return swings(scene_.bodies[rod.body_a], rod.anchor_a); };
    const auto swings_at_b = [&] { return swings(scene_.bodies[rod.body_b], rod.anchor_b); };
    if (!swings_at_a() && (swings_at_b() || !is_dynamic(scene_.bodies[rod.body_a]))) reverse(rod);
    const bool at_both = swings_at_b();
    const Vec2 span = box2d::span_of(scene_, rod);
    const Vec2 along = span == Vec2{} ? Vec2{0, 1} : normalized(span);
    const SoftStep soft = soft_step_of(spring, yield);
    const Yield yields{box2d::inverse_mass_along(scene_, rod, along), yield};
    const double links = at_both ? 2 : 1;
    const Link link{std::max(link_yield_for(soft.mass, yields, scene_.rules), yield) / links,
                    soft.correction, along};
    const Vec2 stretch = (span - std::get<Distance>(rod.kind).length * along) / links;
    move_to_link(rod.body_a, rod.anchor_a, stretch, link);
    if (at_both) move_to_link(rod.body_b, rod.anchor_b, -stretch, link);
    return rod;
  }

  struct Link {
    double yield;  // 1/kg, along the rod
    double correction;
    Vec2 along;
  };

  /// The link starts `stretch` away from the anchor that its motor joint draws it to.
  void move_to_link(int& body, Vec2& anchor, Vec2 stretch, const Link& link) {
    const Body& holder = scene_.bodies[body];
    MassProperties own{1 / link.yield, to_world(holder.pose, anchor) + stretch};
    if (inverse_inertia(holder) > 0 && anchor != Vec2{}) {
      const double lever = cross(rotated(anchor, holder.pose.angle), link.along);
      own.inertia = std::max((link_gyration * dot(anchor, anchor) + square(lever)) / link.yield,
                             thinned(link_share, body) * holder.mass.inertia);
      own.mass = 1 / (link.yield - square(lever) / own.inertia);
    }

    Joint motor = box2d::link_for(
        source_, "spring",
        MotorJoint{-anchor, 0, overwhelming, own.inertia > 0 ? overwhelming : 0, link.correction});
    motor.body_a = add_link(scene_, source_, "spring", body, own);
    motor.body_b = std::exchange(body, motor.body_a);
    motor.anchor_a = motor.anchor_b = anchor = {};
    scene_.joints.push_back(std::move(motor));
  }

  Scene& scene_;
  int index_;
  Joint source_;
  double source_step_;
  std::span<const int> springs_;
  Reporter& reporter_;
};

bool is_sprung(const Joint& joint) {
  const auto* rod = std::get_if<Distance>(&joint.kind);
  const auto* weld = std::get_if<Weld>(&joint.kind);
  return std::holds_alternative<Wheel>(joint.kind) ||
         (rod != nullptr && rod->spring.frequency > 0) ||
         (weld != nullptr && weld->spring.frequency > 0);
}

}  // namespace

void replace_springs(Scene& scene, double source_rate, Lowering& lowering) {
  std::vector<int> wheels(scene.bodies.size());
  std::vector<int> springs(scene.bodies.size());
  for (const Joint& joint : scene.joints) {
    if (std::holds_alternative<Wheel>(joint.kind)) ++wheels[joint.body_a];
    if (!is_sprung(joint)) continue;
    ++springs[joint.body_a];
    ++springs[joint.body_b];
  }
  for (int i = 0, count = static_cast<int>(scene.joints.size()); i < count; ++i) {
    if (!is_sprung(scene.joints[i])) continue;
    SpringReplacer replacer(scene, i, source_rate, springs, lowering.reporter);
    const JointKind kind = scene.joints[i].kind;
    if (const auto* wheel = std::get_if<Wheel>(&kind)) {
      replacer.replace(*wheel, wheels[scene.joints[i].body_a]);
    } else if (const auto* rod = std::get_if<Distance>(&kind)) {
      replacer.replace(*rod);
    } else {
      replacer.replace(std::get<Weld>(kind));
    }
  }
}

}  // namespace fx2dio::demi
