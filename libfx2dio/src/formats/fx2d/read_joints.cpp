#include <algorithm>

#include "diagnostics/codes/input.hpp"
#include "formats/fx2d/conventions.hpp"
#include "formats/fx2d/reader.hpp"
#include "scene/labels.hpp"
#include "text/suggest.hpp"

namespace fx2dio::fx2d {
namespace {

/// The last two came with release 0.1.0.
constexpr std::array<std::string_view, 4> joint_types{"revolute", "prismatic", "distance", "rope"};

/// Reads the keys of one joint between two known bodies.
class JointReader {
 public:
  JointReader(Fields& fields, Joint& joint, const Scene& scene, Reader& reader)
      : fields_(fields),
        joint_(joint),
        a_(scene.bodies[joint.body_a].pose),
        b_(scene.bodies[joint.body_b].pose),
        reader_(reader) {}

  void revolute() {
    joint_.anchor_a = reader_.pair(fields_["anchor"]);
    joint_.anchor_b = to_local(b_, to_world(a_, joint_.anchor_a));
    Limit range = limit("angle_min", "angle_max", pi);
    range.enabled = range.enabled && is_reachable(range);
    if (range.enabled) {
      reader_.note_difference(Reader::Stake::behaviour, joint_.location,
                              "this hinge stops at its limits", "is pushed on past them");
    }
    joint_.kind = Revolute{whole_turns(), range};
    if (is_slack(joint_.anchor_a) && !range.enabled) {
      joint_.kind = Friction{};
      joint_.anchor_a = joint_.anchor_b = {};
    }
    servo("max_torque", 0);
  }

  void prismatic() {
    joint_.anchor_a = to_local(a_, b_.position);
    joint_.kind = Prismatic{reader_.pair(fields_["axis"], Prismatic{}.axis), whole_turns(),
                            limit("position_min", "position_max", default_travel)};
    servo("max_force", 0);
  }

  void link(bool is_rope) {
    reader_.note_difference(Reader::Stake::behaviour, joint_.location, "this joint holds",
                            "is dropped before release 0.1.0");
    joint_.anchor_a = reader_.pair(fields_["anchor1"]);
    joint_.anchor_b = reader_.pair(fields_["anchor2"]);
    const double start = distance(to_world(a_, joint_.anchor_a), to_world(b_, joint_.anchor_b));
    const double length = reader_.non_negative(fields_["length"], start);
    const Node shortest = fields_["min_length"];
    const Node longest = fields_["max_length"];
    const Range range{reader_.non_negative(shortest, is_rope ? 0 : length),
                      reader_.non_negative(longest, length)};
    if (range.lower > range.upper) {
      reader_.out_of_range(shortest ? shortest : longest,
                           shortest ? fmt::format("at most the greatest length, {:g}", range.upper)
                                    : fmt::format("at least the least length, {:g}", range.lower));
    } else if (is_rope) {
      joint_.kind = Rope{range.upper, range.lower};
    } else {
      joint_.kind =
          Distance{.length = std::clamp(length, range.lower, range.upper),
                   .slack = range.lower < range.upper ? std::optional(range) : std::nullopt};
    }
    softness();
    servo("max_force", start);
  }

 private:
  /// Fx2D wraps a joint's angle, so whole turns between the bodies at the start do not count.
  double whole_turns() const {
    const double angle = b_.angle - a_.angle;
    return angle - wrapped_angle(angle);
  }

  Limit limit(std::string_view lower_key, std::string_view upper_key, double reach) {
    const Node lower = fields_[lower_key];
    const Node upper = fields_[upper_key];
    if (!lower && !upper) return {};
    return {true, reader_.number(lower, -reach), reader_.number(upper, reach)};
  }

  void softness() {
    const Node node = fields_.first_of({"compliance", "stiffness"});
    if (!node) return;
    const double value = reader_.non_negative(node, 1);
    if (node.key() == "compliance") {
      joint_.compliance = value;
    } else if (static_cast<float>(value) >= std::numeric_limits<float>::min()) {
      joint_.compliance = 1 / value;
    } else {
      reader_.out_of_range(node, "over 0");
    }
  }

  /// `rest` is the position that the motor holds when it has no target.
  void servo(std::string_view older_effort_key, double rest) {
    Servo motor;
    motor.mode = static_cast<ControlMode>(
        reader_.choice(fields_["control_mode"], control_modes).value_or(0));
    motor.target =
        reader_.number(fields_["target"], motor.mode == ControlMode::position ? rest : 0);
    if (std::array<double, 3> gains{}; reader_.numbers(fields_["pid"], gains)) {
      std::tie(motor.p, motor.i, motor.d) = std::tie(gains[0], gains[1], gains[2]);
    }
    const Node effort = fields_.first_of({"max_effort", older_effort_key});
    if (effort && effort.number() != unlimited) {
      const double most = reader_.number(effort);
      motor.max_effort = reader_.adjusted(effort, most, std::max(most, 0.0));
    }
    if (motor != idle_servo) joint_.servo = motor;
  }

  Fields& fields_;
  Joint& joint_;
  Pose a_;
  Pose b_;
  Reader& reader_;
};

/// Only the first few errors get a suggestion, since each costs a look at every name.
std::string likely_name(std::string_view name, const Names& entities, const Reader& reader) {
  constexpr std::size_t most_suggestions = 8;
  if (reader.reporter().error_count() >= most_suggestions) return {};
  std::vector<std::string_view> names;
  names.reserve(entities.size());
  for (const auto& entity : entities) names.push_back(entity.first);
  return did_you_mean(name, names);
}

int read_entity_name(Fields& fields, std::string_view key, const Names& entities,
                     const Reader& reader) {
  const Node node = fields.required(key, "a joint");
  const auto name = node.text();
  if (const auto found = entities.find(name.value_or("")); name && found != entities.end()) {
    return found->second;
  }
  if (name) {
    reader.reporter().report<codes::dangling_joint>(
        node.location(), label_of(node), describe(node),
        "no entity has that name" + likely_name(*name, entities, reader));
  } else if (node) {
    reader.wrong_type(node, "the name of an entity");
  }
  return no_index;
}

void read_joint(Node node, const Names& entities, const Scene& scene, Joint& joint,
                Reader& reader) {
  Fields fields(node, reader);
  const auto types = std::span(joint_types).first(reader.reading().has_release_keys ? 4 : 2);
  const auto type = reader.choice(fields.required("type", "a joint"), types);
  joint.body_a = read_entity_name(fields, "parent", entities, reader);
  joint.body_b = read_entity_name(fields, "child", entities, reader);
  if (!type || joint.body_a == no_index || joint.body_b == no_index) return;
  if (joint.body_a == joint.body_b) {
    reader.reporter().report<codes::self_joint>(node["child"].location(),
                                                body_label(scene, joint.body_a));
  }

  JointReader read(fields, joint, scene, reader);
  if (types[*type] == "revolute") {
    read.revolute();
  } else if (types[*type] == "prismatic") {
    read.prismatic();
  } else {
    read.link(types[*type] == "rope");
  }
  joint.collide_connected = reader.boolean(fields["entities_collide"]);
  joint.annotation = reader.annotation(fields);
  fields.finish();
}

}  // namespace

void read_joints(Node joints, const Names& entities, Scene& scene, Reader& reader) {
  Names names;
  scene.joints.reserve(joints.size());
  for (const Node node : joints) {
    const std::size_t errors = reader.reporter().error_count();
    Joint joint;
    reader.identify(node, "joint", names, no_index, joint);
    read_joint(node, entities, scene, joint, reader);
    if (reader.reporter().error_count() == errors) scene.joints.push_back(std::move(joint));
  }
}

}  // namespace fx2dio::fx2d
