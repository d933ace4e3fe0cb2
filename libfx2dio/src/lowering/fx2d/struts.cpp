#include <algorithm>

#include "lowering/fx2d/linkage.hpp"

namespace fx2dio::to_fx2d {

// The rod is two point masses, one taken from the body at each end.
void Linkage::rod(Vec2 on_a, Vec2 on_b) {
  const auto [mass_a, mass_b] = end_masses(on_a, on_b);
  const int link = rig_.split_off_link("rod", a_, on_a, mass_a, 0);
  rig_.split_off_link("rod", b_, on_b, mass_b, 0);
  auto& bodies = rig_.scene().bodies;
  const Body head = std::move(bodies.back());
  bodies.pop_back();

  Body& rod = bodies[link];
  const double toward_head = mass_b / (mass_a + mass_b);
  const Vec2 along = on_b - on_a;
  rod.angular_velocity = cross(along, head.velocity - rod.velocity) / dot(along, along);
  rod.velocity += toward_head * (head.velocity - rod.velocity);
  rod.gravity_scale = std::lerp(rod.gravity_scale, head.gravity_scale, toward_head);
  if (inverse_mass(bodies[a_]) == 0) rod.gravity_scale = head.gravity_scale;
  if (inverse_mass(bodies[b_]) == 0) rod.gravity_scale = gravity_share(bodies[a_]);
  rod.pose.position += toward_head * along;
  rod.mass = {mass_a + mass_b, {}, mass_a * toward_head * dot(along, along)};
  rig_.pin(a_, link, on_a);
  rig_.pin(link, b_, on_b);
}

Linkage::Strut Linkage::add_strut(Vec2 on_a, Vec2 on_b, double damping) {
  // An explicit damper is stable only on enough mass.
  const auto [mass_a, mass_b] = end_masses(on_a, on_b, 1.5 * damping * substep);
  const double span = distance(on_a, on_b);
  const double inertia = 0.1 * std::min(mass_a, mass_b) * square(std::max(span, shortest_span));
  const Vec2 axis = span > 1e-6 ? (on_b - on_a) / span : Vec2{0, -1};
  const Strut strut{rig_.split_off_link("tail", a_, on_a, mass_a, 0),
                    rig_.split_off_link("head", b_, on_b, mass_b, 0), axis,
                    motor_mass(on_a, mass_a, on_b, mass_b)};
  auto& bodies = rig_.scene().bodies;
  const double swing =
      cross(strut.axis, bodies[strut.head].velocity - bodies[strut.tail].velocity) /
      std::max(span, shortest_span);
  for (const int link : {strut.tail, strut.head}) {
    bodies[link].mass.inertia = inertia;
    bodies[link].angular_velocity = swing;
  }
  rig_.pin(a_, strut.tail, on_a);
  rig_.pin(strut.head, b_, on_b);
  return strut;
}

void Linkage::cushion(const Strut& strut, Range travel) {
  for (const Servo& servo : stop_servos(travel, strut.bearable, soft_stop)) {
    rig_.slider(strut.tail, strut.head, strut.axis, {true, travel.lower, travel.upper}, servo);
  }
}

void Linkage::keep_native_form(const JointKind& kind) {
  keep_colliding();
  Joint& joint = rig_.add_joint(kind, a_, b_, on_a_, on_b_);
  joint.servo = source_.servo;
  joint.compliance = source_.compliance;
}

void Linkage::build_range(Range lengths, const Spring& spring, double rest_length) {
  const double span = distance(on_a_, on_b_);
  std::vector<Servo> servos;
  if (source_.servo) {
    servos.push_back(*source_.servo);
    if (servos[0].mode == ControlMode::position) servos[0].target -= span;
  }
  const double sprung_mass = spring_mass(normalized(on_b_ - on_a_), on_a_);
  const Strut strut = add_strut(on_a_, on_b_, stiffness_of(spring, sprung_mass, unlimited).damping);
  if (spring.frequency > 0) {
    servos = spring_servos(stiffness_of(spring, sprung_mass, strut.bearable), rest_length - span);
  }
  // A slack strut may pass through no length and come out the other side.
  const double shortest = lengths.lower > 0 ? lengths.lower : -lengths.upper;
  const Range range = limits_from(span, shortest, lengths.upper, linear_play);
  const Limit limit =
      lengths.upper < fx2d::default_travel ? Limit{true, range.lower, range.upper} : Limit{};
  if (servos.empty() && limit.enabled && lengths.lower < lengths.upper) {
    cushion(strut, range);
  } else if (servos.empty()) {
    rig_.slider(strut.tail, strut.head, strut.axis, limit);
  }
  for (const Servo& servo : servos) rig_.slider(strut.tail, strut.head, strut.axis, limit, servo);
  emulated("a strut of two links");
  if (source_.compliance.value_or(0) > 1e-6) approximated("loses its compliance");
}

void Linkage::build(const Distance& kind) {
  const bool sprung = kind.spring.frequency > 0;
  const double span = distance(on_a_, on_b_);
  if (context_.reading.has_release_keys) {
    if (!sprung) return keep_native_form(kind);
    keep_colliding();
    const Stiffness stiffness =
        stiffness_of(kind.spring, spring_mass(normalized(on_b_ - on_a_), on_a_), motor_mass(0, 0));
    for (Servo servo : spring_servos(stiffness, kind.length - span)) {
      if (servo.mode == ControlMode::position) servo.target += span;
      rig_.add_joint(Rope{fx2d::default_travel}, a_, b_, on_a_, on_b_).servo = servo;
    }
    return emulated("a slack rope with a PID motor as its spring");
  }

  if (sprung || kind.slack || source_.servo || std::abs(span - kind.length) > linear_play) {
    const Range free{0, unlimited};
    return build_range(sprung ? free : kind.slack.value_or(Range{kind.length, kind.length}),
                       kind.spring, kind.length);
  }
  if (span < shortest_span) {
    keep_colliding();
    rig_.pin(a_, b_, on_b_);
    return emulated("a hinge, as it has no length");
  }
  rod(on_a_, on_b_);
  emulated("a rod with a hinge at each end");
}

void Linkage::build(const Rope& kind) {
  if (context_.reading.has_release_keys) {
    keep_native_form(kind);
  } else if (kind.max_length >= fx2d::default_travel && !source_.servo) {
    keep_colliding();
    rig_.slack(a_, b_);
  } else {
    build_range({kind.min_length, kind.max_length}, {}, 0);
  }
}

}  // namespace fx2dio::to_fx2d
