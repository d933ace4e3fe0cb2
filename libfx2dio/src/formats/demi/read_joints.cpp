#include "diagnostics/codes/demi.hpp"
#include "formats/demi/components.hpp"
#include "formats/demi/demi.hpp"
#include "scene/motion.hpp"

namespace fx2dio::demi {
namespace {

/// The engine measures these anchors along the world's axes.
Vec2 local_anchor(Vec2 offset, const Body& body, const Joint& joint, Reporter& reporter) {
  if (offset != Vec2{} && body.type != BodyType::fixed && can_turn(body)) {
    reporter.report<codes::demi_anchor_fixed>(joint, body.name);
  }
  return rotated(offset, -body.pose.angle);
}

bool read_distance(Component& fields, Joint& joint, const Body& a, const Body& b) {
  Reporter& reporter = fields.values().reporter();
  joint.kind = Distance{.length = fields.number("length", 1, {least_joint_length, unlimited})};
  joint.anchor_a = local_anchor(joint.anchor_a, a, joint, reporter);
  joint.anchor_b = local_anchor(joint.anchor_b, b, joint, reporter);
  for (const std::string_view key : {"stiffness", "damping"}) {
    if (const Node node = fields[key]; fields.values().number(node) > 0) {
      reporter.report<codes::demi_no_effect>(node.key_location(), label_of(node),
                                             "a distance joint is always rigid");
    }
  }
  return true;
}

bool read_general(Component& fields, Joint& joint, const Body& a, const Body& b) {
  constexpr std::array<std::string_view, 5> types{"revolute", "prismatic", "weld", "rope", "motor"};
  const ValueReader& values = fields.values();
  const Limit limit{values.boolean(fields["enable_limit"]), values.number(fields["lower_limit"]),
                    values.number(fields["upper_limit"])};
  const bool driven = values.boolean(fields["enable_motor"]);
  const double speed = values.number(fields["motor_speed"]);
  const double force = fields.number("max_motor_force", 0, not_negative);
  const double torque = fields.number("max_motor_torque", 0, not_negative);
  const std::array<JointKind, types.size()> kinds{
      Revolute{0, limit, {driven, speed, torque}},
      Prismatic{values.pair(fields["axis"], {1, 0}), 0, limit, {driven, speed, force}},
      Weld{b.pose.angle - a.pose.angle}, Rope{fields.number("max_length", 1, not_negative)},
      MotorJoint{joint.anchor_b - joint.anchor_a, limit.upper, force, torque,
                 fields.number("correction_factor", 0.3, {0, 1})}};
  const auto type = values.choice(fields.required("type"), types);
  if (type) joint.kind = kinds[*type];
  if (std::holds_alternative<MotorJoint>(joint.kind)) joint.anchor_a = joint.anchor_b = {};
  return type.has_value();
}

/// Why the engine makes no joint between these bodies; empty when it does.
std::string fault_of(const Entity& entity, const std::string& other, int body_a, int body_b) {
  if (body_a == no_index) return "its entity has no body";
  if (body_a == body_b) return "it links its entity to itself";
  if (body_b != no_index) return {};
  return fmt::format("no entity with a body has the id \"{}\"{}", other,
                     entity.prefix_size == 0
                         ? ""
                         : "; within a prefab, override it with the full id, \"instance/entity\"");
}

}  // namespace

void read_joints(const Entities& entities, std::span<const int> body_of, Scene& scene,
                 const ValueReader& values) {
  for (const auto& [type, suffix, read_kind] :
       {std::tuple{"DistanceJoint2D", "_distance", &read_distance},
        std::tuple{"Joint2D", "_joint", &read_general}}) {
    for (std::size_t i = 0; i < entities.all().size(); ++i) {
      const Entity& entity = entities.all()[i];
      Component fields(entity.components(), type, values);
      if (!fields) continue;
      const std::string other_id = values.text(fields["other_entity"]);
      const int other = entities.find(other_id);

      Joint joint{.body_a = body_of[i],
                  .body_b = other == no_index ? no_index : body_of[other],
                  .anchor_a = values.pair(fields["anchor"]),
                  .anchor_b = values.pair(fields["other_anchor"]),
                  .collide_connected = values.boolean(fields["collide_connected"])};
      joint.name = entity.id + suffix;
      joint.location = fields.node().key_location();
      const std::string fault = fault_of(entity, other_id, joint.body_a, joint.body_b);
      if (!fault.empty()) {
        values.reporter().report<codes::demi_no_effect>(joint, "this joint", fault);
        continue;
      }
      const bool sound =
          read_kind(fields, joint, scene.bodies[joint.body_a], scene.bodies[joint.body_b]);
      fields.finish();
      if (sound) scene.joints.push_back(std::move(joint));
    }
  }
}

}  // namespace fx2dio::demi
