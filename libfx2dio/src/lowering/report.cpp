#include "lowering/report.hpp"

#include "lowering/lowering.hpp"

namespace fx2dio {
namespace {

Mapping mapping_of(const Object& object, int body = no_index) {
  return {object.lineage.source, body, object.name, {}, object.properties};
}

void add_name(Mapping& mapping, const Object& object) {
  const bool main = object.lineage.role == Role::original;
  mapping.new_names.insert(main ? mapping.new_names.begin() : mapping.new_names.end(), object.name);
}

void add_holder(Mapping& fixture, const Body& body, const Collider& collider) {
  auto& names = fixture.new_names;
  if (names.empty() || names.back() != body.name) names.push_back(body.name);
  if (collider.layer.empty()) return;
  std::erase_if(fixture.properties, [](const Property& each) { return each.name == "layer"; });
  fixture.properties.push_back({"layer", collider.layer});
}

}  // namespace

void map_objects(Report& report, const Scene& source, const Scene& lowered) {
  report.properties = source.properties;
  std::vector<std::size_t> first_fixture;
  first_fixture.reserve(source.bodies.size());
  report.bodies.reserve(source.bodies.size());
  for (const Body& body : source.bodies) {
    report.bodies.push_back(mapping_of(body));
    first_fixture.push_back(report.fixtures.size());
    for (const Collider& collider : body.colliders) {
      report.fixtures.push_back(mapping_of(collider, body.lineage.source));
    }
  }
  for (const Joint& joint : source.joints) report.joints.push_back(mapping_of(joint));

  const auto fixtures_of = [&](const std::vector<int>& bodies) {
    std::vector<std::size_t> fixtures;
    for (const int body : bodies) {
      for (std::size_t i = 0; i < source.bodies[body].colliders.size(); ++i) {
        fixtures.push_back(first_fixture[body] + i);
      }
    }
    return fixtures;
  };
  for (const Body& body : lowered.bodies) {
    if (!is_part(body)) continue;
    add_name(report.bodies[body.lineage.source], body);
    for (const int part : body.fused) add_name(report.bodies[part], body);
    const std::vector<std::size_t> fused = fixtures_of(body.fused);
    const std::size_t own_count = source.bodies[body.lineage.source].colliders.size();
    for (const Collider& collider : body.colliders) {
      for (const std::size_t covered : collider.covers) {
        const std::size_t fixture = covered < own_count
                                        ? first_fixture[body.lineage.source] + covered
                                        : fused[covered - own_count];
        add_holder(report.fixtures[fixture], body, collider);
      }
    }
  }
  for (const Joint& joint : lowered.joints) {
    if (joint.lineage.role == Role::original || joint.lineage.role == Role::link) {
      add_name(report.joints[joint.lineage.source], joint);
    }
  }
}

}  // namespace fx2dio
