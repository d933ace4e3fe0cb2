#pragma once

#include "annotations/groups.hpp"
#include "fx2dio/scene.hpp"

// A fingerprint is five letters for each group of values that is not at its default. It changes
// with an edit of a few parts in a million, and not with the rounding in writing and reading a
// file. `View` is a Scene, Body, Collider, Joint or Image, as `native_view` gives it.
namespace fx2dio::annotations {

template <class View>
std::string fingerprint(const View& view);

/// The groups of `view` that are not as they were when `sum` was taken.
template <class View>
Groups edits_since(std::string_view sum, const View& view);

bool is_fingerprint(std::string_view sum);

}  // namespace fx2dio::annotations
