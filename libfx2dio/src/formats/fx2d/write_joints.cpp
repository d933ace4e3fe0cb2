#include "formats/fx2d/conventions.hpp"
#include "formats/fx2d/writer.hpp"

namespace fx2dio::fx2d {
namespace {

/// Fx2D counts a slider's travel from here. It is 0 for any other joint.
double starting_travel(const Scene& scene, const Joint& joint) {
  const auto* slider = std::get_if<Prismatic>(&joint.kind);
  if (slider == nullptr) return 0;
  const Pose& a = scene.bodies[joint.body_a].pose;
  const Vec2 anchor_b = to_local(a, to_world(scene.bodies[joint.body_b].pose, joint.anchor_b));
  const double travel = dot(anchor_b - joint.anchor_a, normalized(slider->axis));
  return std::abs(travel) < min_length ? 0 : travel;
}

/// Writes one kind of joint as far as its motor.
struct KindWriter {
  Writer& out;
  const Scene& scene;
  const Joint& joint;

  void begin(std::string_view type) const {
    out.text("type", type);
    out.text("parent", scene.bodies[joint.body_a].name);
    out.text("child", scene.bodies[joint.body_b].name);
  }

  void begin_link() const {
    if (!out.reading().has_release_keys) refuse();
    begin(name_of(joint.kind));
    out.point("anchor1", joint.anchor_a);
    out.point("anchor2", joint.anchor_b);
  }

  void refuse() const { out.refuse(fmt::format("a {} joint", name_of(joint.kind))); }

  void operator()(const Revolute& kind) const {
    begin("revolute");
    out.point("anchor", joint.anchor_a);
    if (!kind.limit.enabled && is_reachable(kind.limit)) return;
    out.number_unless("angle_min", kind.limit.lower, -pi);
    out.number_unless("angle_max", kind.limit.upper, pi);
  }

  void operator()(const Prismatic& kind) const {
    begin("prismatic");
    out.point("axis", kind.axis);
    if (!kind.limit.enabled) return;
    const double start = starting_travel(scene, joint);
    out.number_unless("position_min", swept(kind.limit.lower - start), -default_travel);
    out.number_unless("position_max", swept(kind.limit.upper - start), default_travel);
  }

  void operator()(const Friction& kind) const {
    if (kind != Friction{}) refuse();
    begin("revolute");
    out.point("anchor", slack_anchor);
  }

  void operator()(const Distance& kind) const {
    begin_link();
    if (!kind.slack) return out.number("length", kind.length);
    out.number("min_length", kind.slack->lower);
    out.number("max_length", kind.slack->upper);
  }

  void operator()(const Rope& kind) const {
    begin_link();
    out.number_unless("min_length", kind.min_length, 0);
    out.number("max_length", kind.max_length);
  }

  void operator()(const auto& /*other*/) const { refuse(); }
};

void write_servo(Writer& out, const Scene& scene, const Joint& joint) {
  const Servo servo = joint.servo.value_or(idle_servo);
  out.text("control_mode", control_modes[static_cast<std::size_t>(servo.mode)]);
  if (servo.mode == ControlMode::position) {
    out.number("target", swept(servo.target - starting_travel(scene, joint)));
  } else {
    out.number_unless("target", servo.target, 0);
  }
  out.number_unless("max_effort", servo.max_effort, unlimited);
  if (servo.p != idle_servo.p || servo.i != idle_servo.i || servo.d != idle_servo.d) {
    out.numbers("pid", {servo.p, servo.i, servo.d});
  }
}

}  // namespace

void write_joint(Writer& out, const Scene& scene, const Joint& joint) {
  out.begin_object(joint);
  std::visit(KindWriter{out, scene, joint}, joint.kind);
  if (joint.compliance) out.number("compliance", *joint.compliance);
  write_servo(out, scene, joint);
  if (joint.collide_connected) out.flag("entities_collide", true);
  out.annotation(joint);
  out.end();
}

}  // namespace fx2dio::fx2d
