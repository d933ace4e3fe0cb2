#include "diagnostics/codes/input.hpp"
#include "diagnostics/codes/rube.hpp"
#include "formats/rube/members.hpp"
#include "scene/edit.hpp"
#include "scene/labels.hpp"
#include "text/listing.hpp"

namespace fx2dio::rube {
namespace {

/// One joint of each kind, for its name and to read into.
constexpr auto kinds = []<std::size_t... Index>(std::index_sequence<Index...>) {
  return std::array{JointKind(std::in_place_index<Index>)...};
}
(std::make_index_sequence<std::variant_size_v<JointKind>>());

/// Reads the keys of one kind of joint.
struct KindReader {
  Members& in;
  Joint& joint;

  Limit limit() const {
    return {in.flag("enableLimit"), in.number("lowerLimit"), in.number("upperLimit")};
  }
  Motor motor(std::string_view effort) const {
    return {in.flag("enableMotor"), in.number("motorSpeed"), in.number(effort)};
  }
  double length(std::string_view key) const {
    const Node node = in.get(key);
    const double value = in.number(node);
    if (value < 0) in.values().out_of_range(node, "0 or more");
    return value;
  }
  Spring spring() const { return {in.number("frequency"), in.number("dampingRatio")}; }

  void operator()(Revolute& kind) const {
    kind = {in.number("refAngle"), limit(), motor("maxMotorTorque")};
    if (const Node speed = in.get("jointSpeed"); in.number(speed) != 0) keep_extra(speed, joint);
  }
  void operator()(Prismatic& kind) const {
    kind = {in.vector(in.first_of({"localAxisA", "localAxis1"})), in.number("refAngle"), limit(),
            motor("maxMotorForce")};
  }
  void operator()(Distance& kind) const { kind = {length("length"), spring()}; }
  void operator()(Wheel& kind) const {
    kind = {in.vector("localAxisA"),
            {in.number("springFrequency"), in.number("springDampingRatio")},
            motor("maxMotorTorque")};
  }
  void operator()(Weld& kind) const { kind = {in.number("refAngle"), spring()}; }
  void operator()(Rope& kind) const { kind = {length("maxLength")}; }
  void operator()(Friction& kind) const { kind = {in.number("maxForce"), in.number("maxTorque")}; }
  void operator()(MotorJoint& kind) const {
    // Editors before 1.7 wrote the offset as the first anchor.
    const Node offset = in.get("linearOffset");
    kind = {offset ? in.vector(offset) : joint.anchor_a, in.number("refAngle"),
            in.number("maxForce"), in.number("maxTorque"), in.number("correctionFactor")};
    const Node anchor = in.node()["anchorA"];
    if (anchor && joint.anchor_a != kind.linear_offset) keep_extra(anchor, joint);
    joint.anchor_a = {};
  }
  void operator()(Pulley& kind) const {
    const Node ratio = in.required("ratio", "a pulley");
    kind = {in.vector("groundAnchorA"), in.vector("groundAnchorB"), in.number("lengthA"),
            in.number("lengthB"), in.number(ratio, 1)};
    if (kind.ratio == 0) in.values().out_of_range(ratio, "other than 0");
  }
  void operator()(Gear& kind) const {
    kind = {in.integer("joint1"), in.integer("joint2"), in.number("ratio")};
  }
  void operator()(Mouse& kind) const {
    kind = {in.vector("target"), in.number("maxForce"), spring()};
  }
};

/// Where a key is, or the object that lacks it.
Location place_of(Node object, std::string_view key) {
  return (object[key] ? object[key] : object).location();
}

int read_body_index(Members& members, std::string_view key, const Scene& scene) {
  const int index = members.integer(key);
  if (static_cast<std::size_t>(index) >= scene.bodies.size()) {
    members.reporter().report<codes::dangling_joint>(
        place_of(members.node(), key), fmt::format("\"{}\"", key), index,
        fmt::format("the level has {}, counted from 0", counted(scene.bodies.size(), "body")));
  }
  return index;
}

/// False when it has errors.
bool read_joint(Node node, const ValueReader& values, const Scene& scene, Joint& joint) {
  static const auto names = [] {
    std::array<std::string_view, kinds.size()> all;
    for (std::size_t i = 0; i < kinds.size(); ++i) all[i] = name_of(kinds[i]);
    return all;
  }();
  Reporter& reporter = values.reporter();
  const std::size_t errors = reporter.error_count();
  Members members(node, values);
  const auto type = values.choice(members.required("type", "a joint"), names);
  if (!type) return false;

  joint.kind = kinds[*type];
  joint.body_a = read_body_index(members, "bodyA", scene);
  joint.body_b = read_body_index(members, "bodyB", scene);
  if (reporter.error_count() == errors && joint.body_a == joint.body_b) {
    reporter.report<codes::self_joint>(place_of(node, "bodyB"), body_label(scene, joint.body_a));
  }
  joint.anchor_a = members.vector("anchorA");
  joint.anchor_b = members.vector("anchorB");
  joint.collide_connected = members.flag("collideConnected");
  std::visit(KindReader{members, joint}, joint.kind);
  members.finish_object(joint);
  if (reporter.error_count() > errors) return false;

  if (std::holds_alternative<Mouse>(joint.kind)) {
    joint.anchor_b = to_local(scene.bodies[joint.body_b].pose, joint.anchor_b);
  }
  return true;
}

/// A file's gears count only the other joints. Turns those counts into indexes.
void resolve_gears(Node list, Scene& scene, std::vector<bool>& faulty, Reporter& reporter) {
  std::vector<int> others;
  for (std::size_t i = 0; i < scene.joints.size(); ++i) {
    if (!std::holds_alternative<Gear>(scene.joints[i].kind)) others.push_back(static_cast<int>(i));
  }
  const auto resolve = [&](std::size_t gear, std::string_view key, int count) {
    const int index = static_cast<std::size_t>(count) < others.size() ? others[count] : no_index;
    const JointKind* kind = index == no_index ? nullptr : &scene.joints[index].kind;
    if (std::get_if<Revolute>(kind) != nullptr || std::get_if<Prismatic>(kind) != nullptr) {
      return index;
    }
    reporter.report<codes::bad_gear>(
        place_of(list.at(gear), key), fmt::format("\"{}\"", key), count,
        kind != nullptr
            ? fmt::format("which is a {} joint", name_of(*kind))
            : fmt::format("but the level has {}", counted(others.size(), "other joint")));
    faulty[gear] = true;
    return static_cast<int>(gear);
  };
  for (std::size_t i = 0; i < scene.joints.size(); ++i) {
    if (auto* gear = std::get_if<Gear>(&scene.joints[i].kind)) {
      gear->joint1 = resolve(i, "joint1", gear->joint1);
      gear->joint2 = resolve(i, "joint2", gear->joint2);
    }
  }
}

}  // namespace

void read_joints(Members& world, Scene& scene) {
  const Node list = world.node()["joint"];
  std::vector<bool> faulty;
  scene.joints.reserve(list.size());
  world.for_each("joint", [&](Node node) {
    faulty.push_back(!read_joint(node, world.values(), scene, scene.joints.emplace_back()));
  });
  resolve_gears(list, scene, faulty, world.reporter());
  remove_joints(scene, std::move(faulty));
}

}  // namespace fx2dio::rube
