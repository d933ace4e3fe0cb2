#pragma once

#include <array>

#include "formats/handler.hpp"

namespace fx2dio::demi {

/// No file can change it.
inline constexpr Vec2 gravity{0, -18};
inline constexpr std::string_view project_file_name = "demi.project.json";
/// s
inline constexpr Range timestep_range{0.001, 1};
inline constexpr double least_joint_length = 0.001;  // m

/// The engine writes every body's state back in each step, which restarts its sleep timer.
inline constexpr Rules engine_rules{
    .allow_sleep = false,
    .quirks = {
        .joints_start_cold = true, .motor_joints_pull_at_offset = true, .only_touch_wakes = true}};
/// In the order of `BodyType`.
inline constexpr std::array<std::string_view, 3> body_types{"static", "kinematic", "dynamic"};

inline bool is_project(Node root) { return root["scenes"] && !root["entities"]; }
/// Whether a path to write names a whole project, and not only a scene.
inline bool names_project(const std::filesystem::path& path) {
  return path.filename().string().ends_with(".project.json");
}

/// A project, a scene or a prefab.
bool recognises(const Document& document);
/// Of a project, one scene. Of a scene, with the settings of the project in a folder above it.
Scene read(const Document& document, ReadContext& context);
/// Leaves bodies that are each one entity, and joints that each belong to their body A.
void lower(Scene& scene, Lowering& lowering);
std::vector<OutputFile> write(const Scene& scene, WriteContext& context);

}  // namespace fx2dio::demi
