#include "formats/rube/writer.hpp"

namespace fx2dio::rube {
namespace {

/// Writes the keys of one kind of joint.
struct KindWriter {
  Writer& out;
  const Scene& scene;
  const Joint& joint;
  /// Each joint's number among those that are not gears.
  const std::vector<int>& ranks;

  void anchors() const { out.vector("anchorA", joint.anchor_a).vector("anchorB", joint.anchor_b); }
  void limit(const Limit& range) const {
    out.flag("enableLimit", range.enabled);
    out.number("lowerLimit", range.lower).number("upperLimit", range.upper);
  }
  void motor(const Motor& drive, std::string_view effort) const {
    out.flag("enableMotor", drive.enabled);
    out.number("motorSpeed", drive.speed).number(effort, drive.max_effort);
  }
  void spring(const Spring& softness) const {
    out.number("frequency", softness.frequency).number("dampingRatio", softness.damping_ratio);
  }

  void operator()(const Revolute& kind) const {
    anchors();
    out.number("refAngle", kind.reference_angle);
    limit(kind.limit);
    motor(kind.motor, "maxMotorTorque");
  }
  void operator()(const Prismatic& kind) const {
    anchors();
    out.vector("localAxisA", kind.axis).number("refAngle", kind.reference_angle);
    limit(kind.limit);
    motor(kind.motor, "maxMotorForce");
  }
  void operator()(const Distance& kind) const {
    anchors();
    out.number("length", kind.length);
    spring(kind.spring);
  }
  void operator()(const Wheel& kind) const {
    anchors();
    out.vector("localAxisA", kind.axis).number("springFrequency", kind.spring.frequency);
    out.number("springDampingRatio", kind.spring.damping_ratio);
    motor(kind.motor, "maxMotorTorque");
  }
  void operator()(const Weld& kind) const {
    anchors();
    out.number("refAngle", kind.reference_angle);
    spring(kind.spring);
  }
  void operator()(const Rope& kind) const {
    anchors();
    out.number("maxLength", kind.max_length);
  }
  void operator()(const Friction& kind) const {
    anchors();
    out.number("maxForce", kind.max_force).number("maxTorque", kind.max_torque);
  }
  void operator()(const MotorJoint& kind) const {
    // Older loaders take the offset from the first anchor.
    if (!has_extra(joint, "anchorA")) out.vector("anchorA", kind.linear_offset);
    out.vector("anchorB", joint.anchor_b).vector("linearOffset", kind.linear_offset);
    out.number("refAngle", kind.angular_offset).number("maxForce", kind.max_force);
    out.number("maxTorque", kind.max_torque).number("correctionFactor", kind.correction_factor);
  }
  void operator()(const Pulley& kind) const {
    anchors();
    out.vector("groundAnchorA", kind.ground_a).vector("groundAnchorB", kind.ground_b);
    out.number("lengthA", kind.length_a).number("lengthB", kind.length_b);
    out.number("ratio", kind.ratio);
  }
  void operator()(const Gear& kind) const {
    if (joint.anchor_a != Vec2{} || joint.anchor_b != Vec2{}) anchors();
    out.integer("joint1", ranks[kind.joint1]).integer("joint2", ranks[kind.joint2]);
    out.number("ratio", kind.ratio);
  }
  void operator()(const Mouse& kind) const {
    if (joint.anchor_a != Vec2{}) out.vector("anchorA", joint.anchor_a);
    out.vector("anchorB", to_world(scene.bodies[joint.body_b].pose, joint.anchor_b));
    out.vector("target", kind.target).number("maxForce", kind.max_force);
    spring(kind.spring);
  }
};

}  // namespace

void write_joints(Writer& out, const Scene& scene) {
  std::vector<int> ranks;
  ranks.reserve(scene.joints.size());
  int others = 0;
  for (const Joint& joint : scene.joints) {
    ranks.push_back(std::holds_alternative<Gear>(joint.kind) ? no_index : others++);
  }
  out.objects("joint", scene.joints, [&](const Joint& joint) {
    if (joint.servo) out.refuse("a PID motor");
    out.text("type", name_of(joint.kind));
    out.integer("bodyA", joint.body_a).integer("bodyB", joint.body_b);
    out.flag_unless("collideConnected", joint.collide_connected, false);
    std::visit(KindWriter{out, scene, joint, ranks}, joint.kind);
  });
}

}  // namespace fx2dio::rube
