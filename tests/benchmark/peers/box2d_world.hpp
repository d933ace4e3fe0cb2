#pragma once

#include <box2d/box2d.h>

#include <vector>

#include "fx2dio/scene.hpp"
#include "scene/overloaded.hpp"

namespace fx2dio::testing {

/// A scene in Box2D 2.4. Joints that no timed level has are left out; `is_whole` tells.
class Box2dWorld {
 public:
  explicit Box2dWorld(const Scene& scene) : world_(vec(scene.gravity)), rules_(scene.rules) {
    world_.SetAllowSleeping(rules_.allow_sleep);
    world_.SetContinuousPhysics(rules_.continuous);
    for (const Body& body : scene.bodies) add(body);
    for (const Joint& joint : scene.joints) add(joint);
  }

  bool is_whole() const { return whole_; }
  void step() {
    world_.Step(single(1 / rules_.steps_per_second), rules_.velocity_iterations,
                rules_.position_iterations);
  }
  Pose pose(int body) const {
    const b2Vec2 position = bodies_[body]->GetPosition();
    return {{position.x, position.y}, bodies_[body]->GetAngle()};
  }

 private:
  static float single(double value) { return static_cast<float>(value); }
  static b2Vec2 vec(Vec2 v) { return {single(v.x), single(v.y)}; }

  void add(const Body& body) {
    b2BodyDef definition;
    definition.type = static_cast<b2BodyType>(body.type);
    definition.position = vec(body.pose.position);
    definition.angle = single(body.pose.angle);
    definition.linearVelocity = vec(body.velocity);
    definition.angularVelocity = single(body.angular_velocity);
    definition.linearDamping = single(body.linear_damping);
    definition.angularDamping = single(body.angular_damping);
    definition.gravityScale = single(body.gravity_scale);
    definition.fixedRotation = body.fixed_rotation;
    definition.bullet = body.bullet;
    definition.awake = body.awake;
    definition.enabled = body.active;
    bodies_.push_back(world_.CreateBody(&definition));
    for (const Collider& collider : body.colliders) add(collider);
    const auto& [mass, center, inertia] = body.mass;
    const b2MassData data{single(mass), vec(center),
                          single(inertia > 0 ? inertia + mass * dot(center, center) : 0)};
    bodies_.back()->SetMassData(&data);
  }

  void add(const Collider& collider) {
    const auto attach = [&](const b2Shape& shape) {
      b2FixtureDef definition;
      definition.shape = &shape;
      definition.friction = single(collider.surface.dynamic_friction);
      definition.restitution = single(collider.surface.restitution);
      definition.isSensor = collider.surface.sensor;
      definition.filter.categoryBits = collider.filter.category;
      definition.filter.maskBits = collider.filter.mask;
      definition.filter.groupIndex = collider.filter.group;
      bodies_.back()->CreateFixture(&definition);
    };
    const auto attach_edge = [&](Vec2 from, Vec2 to) {
      b2EdgeShape shape;
      shape.SetTwoSided(vec(from), vec(to));
      attach(shape);
    };
    std::visit(Overloaded{[&](const Circle& circle) {
                            b2CircleShape shape;
                            shape.m_p = vec(circle.center);
                            shape.m_radius = single(circle.radius);
                            attach(shape);
                          },
                          [&](const Polygon& polygon) {
                            std::vector<b2Vec2> points;
                            for (const Vec2 point : polygon.vertices) points.push_back(vec(point));
                            b2PolygonShape shape;
                            shape.Set(points.data(), static_cast<int>(points.size()));
                            attach(shape);
                          },
                          [&](const Edge& edge) { attach_edge(edge.a, edge.b); },
                          [&](const Chain& chain) {
                            for (std::size_t i = 1; i < chain.points.size(); ++i)
                              attach_edge(chain.points[i - 1], chain.points[i]);
                          },
                          [&](const Capsule&) { whole_ = false; }},
               collider.shape);
  }

  template <class Definition>
  Definition begin(const Joint& joint) {
    Definition definition;
    definition.bodyA = bodies_[joint.body_a];
    definition.bodyB = bodies_[joint.body_b];
    definition.localAnchorA = vec(joint.anchor_a);
    definition.localAnchorB = vec(joint.anchor_b);
    definition.collideConnected = joint.collide_connected;
    return definition;
  }
  static void set_spring(auto& definition, const Spring& spring, auto convert) {
    convert(definition.stiffness, definition.damping, single(spring.frequency),
            single(spring.damping_ratio), definition.bodyA, definition.bodyB);
  }
  static void set_motor(auto& definition, float& max_effort, const Motor& motor) {
    definition.enableMotor = motor.enabled;
    definition.motorSpeed = single(motor.speed);
    max_effort = single(motor.max_effort);
  }

  void add(const Joint& joint) {
    std::visit([&](const auto& kind) { this->add(joint, kind); }, joint.kind);
  }
  void add(const Joint& joint, const Revolute& hinge) {
    auto definition = begin<b2RevoluteJointDef>(joint);
    definition.referenceAngle = single(hinge.reference_angle);
    definition.enableLimit = hinge.limit.enabled;
    definition.lowerAngle = single(hinge.limit.lower);
    definition.upperAngle = single(hinge.limit.upper);
    set_motor(definition, definition.maxMotorTorque, hinge.motor);
    world_.CreateJoint(&definition);
  }
  void add(const Joint& joint, const Prismatic& slider) {
    auto definition = begin<b2PrismaticJointDef>(joint);
    definition.localAxisA = vec(slider.axis);
    definition.referenceAngle = single(slider.reference_angle);
    definition.enableLimit = slider.limit.enabled;
    definition.lowerTranslation = single(std::min(slider.limit.lower, slider.limit.upper));
    definition.upperTranslation = single(slider.limit.upper);
    set_motor(definition, definition.maxMotorForce, slider.motor);
    world_.CreateJoint(&definition);
  }
  void add(const Joint& joint, const Wheel& wheel) {
    auto definition = begin<b2WheelJointDef>(joint);
    definition.localAxisA = vec(wheel.axis);
    set_spring(definition, wheel.spring, b2LinearStiffness);
    set_motor(definition, definition.maxMotorTorque, wheel.motor);
    world_.CreateJoint(&definition);
  }
  void add(const Joint& joint, const Weld& weld) {
    auto definition = begin<b2WeldJointDef>(joint);
    definition.referenceAngle = single(weld.reference_angle);
    set_spring(definition, weld.spring, b2AngularStiffness);
    world_.CreateJoint(&definition);
  }
  void add(const Joint& joint, const Distance& rod) {
    auto definition = begin<b2DistanceJointDef>(joint);
    definition.length = single(rod.length);
    if (rod.spring.frequency == 0) definition.minLength = definition.maxLength = definition.length;
    set_spring(definition, rod.spring, b2LinearStiffness);
    world_.CreateJoint(&definition);
  }
  void add(const Joint& joint, const Rope& rope) {
    auto definition = begin<b2DistanceJointDef>(joint);
    definition.length = definition.maxLength = single(rope.max_length);
    world_.CreateJoint(&definition);
  }
  void add(const Joint&, const auto&) { whole_ = false; }

  b2World world_;
  Rules rules_;
  std::vector<b2Body*> bodies_;
  bool whole_ = true;
};

}  // namespace fx2dio::testing
