#pragma once

#include <string>

#include "fx2dio/scene.hpp"

namespace fx2dio {

/// How messages name an object: `body "crate"`, or `body 3` when it has no name.
std::string label_of(std::string_view noun, const Object& object, int index);
std::string body_label(const Scene& scene, int body);
std::string_view kind_label(const Joint& joint);
/// `wheel joint "front"`
std::string joint_label(const Joint& joint, int index);
std::string joint_label(const Scene& scene, int joint);

}  // namespace fx2dio
