#include "generator.hpp"

#include "formats/fx2d/reading.hpp"
#include "geometry/mass.hpp"
#include "geometry/polygons.hpp"
#include "geometry/shapes.hpp"
#include "scene/edit.hpp"
#include "support/round_trip.hpp"

namespace fx2dio::testing {

double Generator::number(double least, double most) {
  const double value = std::lerp(least, most, static_cast<double>(bits_()) / 0x1p32);
  const double round = std::round(value * 4) / 4;
  return one_in(2) && round >= least && round <= most ? round : value;
}

std::string Generator::word() {
  constexpr std::array words{
      "",     "crate", "crate",  "left wheel", "it's \"odd\": #1", "ĉefa\tpordo",
      "null", "12",    "a\\b\nc"};
  return words[index(words.size())];
}

void Generator::describe(Object& object) {
  object.name = word();
  if (one_in(6)) object.path = word();
  if (one_in(8)) object.extras.push_back({"editorNote", R"({"tags":[1,"two"]})"});
  if (!one_in(3)) return;
  const std::array<decltype(Property::value), 6> values{
      index(9) - 4, number(-9, 9), word(), one_in(2), point(3), Color{1, 2, 3, 4}};
  for (int i = index(3); i >= 0; --i) object.properties.push_back({word(), values[index(6)]});
}

std::vector<Vec2> Generator::convex_outline(int most_vertices) {
  if (one_in(2)) {
    const Pose pose = one_in(2) ? Pose{} : Pose{point(1), number(-1, 1)};
    return polygon_of({pose, {number(0.2, 3), number(0.2, 3)}}).vertices;
  }
  const int count = 3 + index(most_vertices - 2);
  const Vec2 center = point(1);
  const double radius = number(0.4, 2);
  std::vector<Vec2> outline;
  outline.reserve(count);
  for (int i = 0; i < count; ++i) {
    outline.push_back(center + rotated({radius, 0}, 2 * pi * (i + number(0, 0.5)) / count));
  }
  return outline;
}

std::vector<Vec2> Generator::line(int points) {
  std::vector<Vec2> all{point(2)};
  while (std::ssize(all) < points) all.push_back(all.back() + Vec2{number(0.5, 3), number(-1, 1)});
  return all;
}

Shape Generator::rube_shape(bool may_be_line) {
  switch (index(may_be_line ? 6 : 3)) {
    case 0:
      return Circle{one_in(2) ? Vec2{} : point(1), number(0.1, 1)};
    case 3:
      return Edge{point(1), Vec2{3, 0} + point(1), {point(5), {}}};
    case 4:
      return Chain{line(2 + index(5))};
    case 5: {
      std::vector<Vec2> loop = convex_outline(8);
      const Ghosts ghosts{loop.back(), loop[1]};
      loop.push_back(loop.front());
      return Chain{loop, Facing::both, ghosts};
    }
    default:
      return Polygon{convex_outline(8)};
  }
}

Body Generator::rube_body() {
  Body body{.type = one_in(2) ? BodyType::dynamic : static_cast<BodyType>(index(3)),
            .pose = {point(12), one_in(2) ? 0 : number(-7, 7)}};
  describe(body);
  if (one_in(3)) body.velocity = point(4);
  if (one_in(4)) body.angular_velocity = number(-3, 3);
  if (one_in(5)) body.gravity_scale = number(-1, 2);
  if (one_in(5)) body.linear_damping = number(0, 2);
  if (one_in(5)) body.angular_damping = number(0, 2);
  for (bool* flag :
       {&body.fixed_rotation, &body.bullet, &body.allow_sleep, &body.awake, &body.active}) {
    *flag = *flag != one_in(10);
  }
  const double heaviness = one_in(40) ? 1e5 : 1;
  for (int i = one_in(2) ? 1 : index(5); i > 0; --i) {
    const double friction = number(0, one_in(10) ? 30 : 1);
    Collider collider{.shape = rube_shape(body.type != BodyType::dynamic),
                      .surface = {friction, friction, one_in(2) ? 0 : number(0, 1.2), one_in(8)},
                      .density = heaviness * number(0.25, 5)};
    describe(collider);
    if (one_in(4)) {
      collider.filter = {static_cast<std::uint16_t>(1 << index(3)),
                         static_cast<std::uint16_t>(index(8)),
                         static_cast<std::int16_t>(index(3) - 1)};
    }
    body.colliders.push_back(std::move(collider));
  }
  if (body.type == BodyType::dynamic) body.mass = mass_of_colliders(body);
  return body;
}

JointKind Generator::rube_joint() {
  const Limit limit{one_in(2), number(-2, 0), number(0, 2)};
  const Motor motor{one_in(2), number(-5, 5), number(0, 100)};
  const Spring spring{one_in(2) ? 0 : number(0.5, 8), number(0, 1)};
  const Vec2 axis = rotated({1, 0}, number(-3, 3));
  const std::array<JointKind, 11> kinds{
      Revolute{},
      Revolute{number(-1, 1), limit, motor},
      Prismatic{axis, number(-1, 1), limit, motor},
      Distance{number(0.5, 9), spring},
      Wheel{axis, spring, motor},
      Weld{one_in(2) ? 0 : number(-1, 1), spring},
      Rope{number(0.5, 30)},
      Friction{number(0, 9), number(0, 9)},
      MotorJoint{point(3), number(-1, 1), number(0, 9), number(0, 9), 0.3},
      Pulley{point(9), point(9), number(1, 9), number(1, 9), number(0.5, 2)},
      Mouse{point(9), number(0, 99), spring}};
  return kinds[index(kinds.size())];
}

Image Generator::image(int bodies) {
  Image image{.file = one_in(2) ? "art/crate.png" : "../sky " + std::to_string(index(3)) + ".png",
              .body = index(bodies + 1) - 1,
              .pose = one_in(2) ? Pose{} : Pose{point(2), number(-1, 1)},
              .height = number(0.5, 3),
              .opacity = one_in(2) ? 1 : number(0, 1),
              .render_order = number(-3, 3),
              .flip = one_in(4),
              .smooth = one_in(2)};
  describe(image);
  if (!one_in(4)) image.corners = polygon_of({image.pose, {number(0.5, 3), image.height}}).vertices;
  return image;
}

Scene Generator::rube_level() {
  Scene scene{.gravity = {0, -number(0, 12)}};
  describe(scene);
  scene.rules.velocity_iterations = 4 + index(8);
  scene.rules.continuous = one_in(2);
  if (one_in(2)) scene.bit_names = {"world", "player", word()};
  const int bodies = 2 + index(7);
  for (int i = 0; i < bodies; ++i) scene.bodies.push_back(rube_body());

  std::vector<int> hinges;
  for (int i = index(6); i > 0; --i) {
    Joint joint{.kind = rube_joint(), .body_a = index(bodies), .anchor_a = point(1)};
    joint.body_b = (joint.body_a + 1 + index(bodies - 1)) % bodies;
    const Vec2 pivot = to_world(scene.bodies[joint.body_a].pose, joint.anchor_a);
    joint.anchor_b = one_in(3) ? point(1) : to_local(scene.bodies[joint.body_b].pose, pivot);
    joint.collide_connected = one_in(4);
    describe(joint);
    if (std::holds_alternative<Revolute>(joint.kind)) hinges.push_back(std::ssize(scene.joints));
    scene.joints.push_back(std::move(joint));
  }
  if (hinges.size() >= 2) {
    scene.joints.push_back({.kind = Gear{hinges[0], hinges[1], 2}, .body_a = 0, .body_b = 1});
  }
  for (int i = index(4); i > 0; --i) scene.images.push_back(image(bodies));
  if (one_in(4)) shift_scene(scene, point(400));
  return resaved(scene, Format::rube);
}

Visual Generator::fx2d_shape(bool may_be_line) {
  Visual part;
  const int form = index(may_be_line ? 6 : 4);
  if (form == 0) {
    part.shape = Circle{{}, number(0.1, 1)};
  } else if (form == 1) {
    const Vec2 end{number(0.25, 1), 0};
    part.shape = Capsule{-end, end, number(0.02, 0.5)};
  } else if (form < 4) {
    std::vector<Vec2> outline = convex_outline(30);
    part.placement.vertex_mean = vertex_mean(outline);
    for (Vec2& vertex : outline) vertex -= part.placement.vertex_mean;
    part.shape = Polygon{outline, one_in(3) ? number(0.005, 0.3) : 0};
  } else {
    const std::vector<Vec2> points = line(3 + index(4));
    part.shape = form == 4 ? Shape(Edge{points[0], points[1]}) : Chain{points, Facing::left};
  }
  if (one_in(5)) part.placement.pose = {point(1), number(-1, 1)};
  part.shape = transformed(std::move(part.shape), part.placement.pose);
  return part;
}

Body Generator::entity(int number_in_file) {
  Body body{.type = BodyType::dynamic,
            .pose = {Vec2{20, 20} + point(one_in(20) ? 25 : 8), one_in(2) ? 0 : number(-3, 3)},
            .mass = {one_in(3) ? 0 : number(0.25, 9), {}, one_in(4) ? 0 : number(0.25, 3)},
            .gravity_scale = one_in(3) ? number(0, 2) : 1,
            .linear_damping = one_in(4) ? number(0, 1) : 0,
            .ignores_forces = one_in(8),
            .bullet = one_in(8)};
  body.name = "entity_" + std::to_string(number_in_file);
  if (one_in(3)) body.velocity = point(3);
  if (one_in(4)) body.angular_velocity = number(-3, 3);
  const Surface surface{number(0, 1), number(0, 1), number(0, 1), one_in(10)};
  Visual look = fx2d_shape(body.mass.mass == 0);
  body.bare_surface = surface;
  if (!one_in(6))
    body.colliders.push_back(
        {.shape = look.shape, .placement = look.placement, .surface = surface});
  if (one_in(4)) look = fx2d_shape(false);
  if (!one_in(3)) look.fill = one_in(2) ? Paint(Color{9, 8, 7}) : Paint("./art/rock.png");
  if (one_in(3)) look.border_color = Color{};
  if (one_in(3)) look.border_thickness = number(0, 5);
  if (!one_in(5)) body.visuals.push_back(std::move(look));
  return body;
}

Joint Generator::fx2d_joint(const Scene& scene, bool has_struts) {
  const auto bodies = scene.bodies.size();
  Joint joint{.body_a = index(bodies), .anchor_a = point(1), .collide_connected = one_in(6)};
  joint.body_b = (joint.body_a + 1 + index(bodies - 1)) % static_cast<int>(bodies);
  joint.name = "joint_" + std::to_string(scene.joints.size());
  const Limit limit{one_in(2), number(-2, 0), number(0, 2)};
  const std::array<JointKind, 8> kinds{Revolute{},
                                       Revolute{0, limit},
                                       Prismatic{{1, number(-2, 2)}, 0, limit},
                                       Prismatic{{0, 1}, 0, {true, 0, 0}},
                                       Friction{},
                                       Distance{number(1, 9)},
                                       Distance{.slack = Range{number(0, 2), number(3, 9)}},
                                       Rope{number(3, 9), one_in(2) ? 0 : 1.0}};
  joint.kind = kinds[index(has_struts ? kinds.size() : 5)];
  if (std::holds_alternative<Prismatic>(joint.kind)) {
    joint.anchor_a =
        to_local(scene.bodies[joint.body_a].pose, scene.bodies[joint.body_b].pose.position);
  }
  const bool is_strut =
      std::holds_alternative<Distance>(joint.kind) || std::holds_alternative<Rope>(joint.kind);
  if (is_strut && one_in(3)) joint.compliance = number(0.001, 0.1);
  if (one_in(2)) {
    joint.servo = {static_cast<ControlMode>(index(3)),
                   number(-2, 2),
                   number(0, 50),
                   number(0, 1),
                   number(0, 5),
                   one_in(2) ? unlimited : number(0, 40)};
  }
  return joint;
}

Scene Generator::fx2d_scene(Format reading) {
  Scene scene{.gravity = {0, -number(0, 12)}, .walls = Vec2{40, 40}};
  if (one_in(2)) scene.background = one_in(2) ? Paint(Color{5, 5, 5}) : Paint("sky.png");
  for (int i = 2 + index(7); i > 0; --i) scene.bodies.push_back(entity(i));
  const bool has_struts = fx2d::reading_for(reading)->has_release_keys;
  for (int i = index(7); i > 0; --i) scene.joints.push_back(fx2d_joint(scene, has_struts));
  return resaved(scene, reading);
}

}  // namespace fx2dio::testing
