#include <algorithm>

#include "annotations/annotations.hpp"
#include "annotations/codec.hpp"
#include "annotations/compare.hpp"
#include "annotations/joint_values.hpp"
#include "annotations/restoration.hpp"
#include "diagnostics/codes/annotations.hpp"
#include "formats/demi/springs.hpp"
#include "formats/extent.hpp"
#include "geometry/density.hpp"
#include "io/folder.hpp"
#include "lowering/asset_paths.hpp"
#include "lowering/box2d/passes.hpp"
#include "scene/edit.hpp"
#include "scene/labels.hpp"
#include "scene/mass_scale.hpp"
#include "text/listing.hpp"

namespace fx2dio {
namespace annotations {
namespace {

bool has_tags(const Scene& scene) {
  const auto is_tagged = [](const Object& object) { return !object.annotation.empty(); };
  return is_tagged(scene) || std::ranges::any_of(scene.bodies, is_tagged) ||
         std::ranges::any_of(scene.joints, is_tagged);
}

/// The scene's annotation, or else its spare. It points into `document`.
Node find_header(const Scene& scene, std::unique_ptr<Document>& document) {
  document = parse_annotation(scene.annotation);
  if (document) return document->root();
  for (const Body& body : scene.bodies) {
    document = parse_annotation(body.annotation);
    if (const Node spare = document ? document->root()[Tag::header_key] : Node()) return spare;
  }
  return {};
}

/// Whether the lowering will leave every annotated object as it is.
bool is_rewrite(const Scene& scene, Node header, const ConvertOptions& options) {
  return header[Header::target_key].text() == name_of(options.to) &&
         carrier_of(options.to) == carrier_of(scene) && !options.layers && !options.offset &&
         !options.size && options.at_seconds == 0;
}

/// Undoes what the conversion did to the level as a whole.
void return_to_source_terms(Scene& native, const Header& header) {
  shift_scene(native, -header.offset);
  multiply_masses(native, 1 / header.mass_scale);
  if (header.assets.empty() || native.sources.empty()) return;
  const auto folder = folder_of(native.sources.front()->name());
  rebase_assets(native, (folder / header.assets).lexically_normal(), MissingAssets::leave_as_typed);
}

/// Helpers give way to the source's filters and walls, whatever was done to them.
void drop_helpers(Restoration& state) {
  // Fx2D's helpers only follow other bodies, whereas the place of a wall is its meaning.
  const Groups harmless = state.evidence.carrier == Carrier::fx2d ? Groups{Group::name, Group::pose}
                                                                  : Groups{Group::name};
  int found = 0;
  for (const Family kind : families) {
    for (int i = 0; i < count_of(state.native, kind); ++i) {
      Mark& mark = state.mark(kind, i);
      if (!mark.tag || family_of(mark.tag->lineage, kind) != Family::none) continue;
      ++found;
      mark.fate = Mark::Fate::used;
      if (all_edits(mark).without(harmless).empty()) continue;
      const Object& helper = object_at(state.native, kind, i);
      state.reporter.report<codes::edit_lost>(helper, label_of(noun_of(kind), helper, i));
    }
  }
  // Deleting a body takes its helpers along.
  const bool bodies_remain = std::ranges::count(state.body_of_source, no_index) == 0 &&
                             std::ranges::none_of(state.evidence.bodies, [](const auto& kin) {
                               return kin.missing.bodies > 0;
                             });
  if (found < state.evidence.header.helpers && bodies_remain && !state.evidence.damaged) {
    state.reporter.report<codes::helper_deleted>(state.native);
  }
}

void keep_plain_objects(Restoration& state) {
  const auto is_plain = [&](Family kind, int index) {
    const Mark& mark = state.mark(kind, index);
    const Object& object = object_at(state.native, kind, index);
    if (mark.fate == Mark::Fate::plain && object.annotation.empty()) {
      state.reporter.report<codes::object_added>(object, label_of(noun_of(kind), object, index),
                                                 "added");
    }
    return mark.fate == Mark::Fate::plain;
  };
  for (int i = 0; i < std::ssize(state.native.bodies); ++i) {
    if (!is_plain(Family::body, i)) continue;
    state.body_for(i);
    const auto& tag = state.mark(Family::body, i).tag;
    if (tag && family_of(tag->lineage, Family::body) == Family::body && !state.evidence.damaged) {
      state.reporter.report<codes::piece_parted>(state.native.bodies[i],
                                                 body_label(state.native, i), tag->lineage.source);
    }
  }
  for (int i = 0; i < std::ssize(state.native.joints); ++i) {
    if (!is_plain(Family::joint, i)) continue;
    Joint joint = state.native.joints[i];
    joint.body_a = state.body_for(joint.body_a);
    joint.body_b = state.body_for(joint.body_b);
    state.joints.push_back({std::move(joint), no_index, i});
  }
  for (int i = 0; i < std::ssize(state.native.images); ++i) {
    if (!is_plain(Family::image, i)) continue;
    Image image = state.native.images[i];
    if (image.body != no_index) image.body = state.body_for(image.body);
    state.images.push_back({std::move(image)});
  }
}

/// Puts the source's first, in its order. Returns where each of those is now.
template <class Item>
std::vector<int> sort_by_source(std::vector<Ranked<Item>>& items, int source_count) {
  std::ranges::stable_sort(
      items, {}, [](const Ranked<Item>& each) { return static_cast<unsigned>(each.source); });
  std::vector<int> places(source_count, no_index);
  for (int i = 0; i < std::ssize(items); ++i) {
    if (items[i].source != no_index) places[items[i].source] = i;
  }
  return places;
}

void report_deleted(const Restoration& state, Family kind, const std::vector<int>& places) {
  for (int i = 0; i < std::ssize(places) && !state.evidence.damaged; ++i) {
    if (places[i] != no_index) continue;
    state.reporter.report<codes::object_deleted>(state.native, noun_of(kind), i);
  }
}

/// A new gear counts the file's joints, and a restored one the source's. Returns the joints that
/// have lost their meaning.
std::vector<bool> renumber_gears(Restoration& state, const std::vector<int>& of_source) {
  std::vector<int> of_native(state.native.joints.size(), no_index);
  for (int i = 0; i < std::ssize(state.joints); ++i) {
    if (state.joints[i].native != no_index) of_native[state.joints[i].native] = i;
  }
  std::vector<bool> doomed;
  for (auto& [joint, source, native] : state.joints) {
    doomed.push_back(joint.body_a == joint.body_b);
    auto* gear = std::get_if<Gear>(&joint.kind);
    if (gear == nullptr) continue;
    const std::vector<int>& places =
        source == no_index && native != no_index ? of_native : of_source;
    for (int* driver : {&gear->joint1, &gear->joint2}) {
      *driver = static_cast<std::size_t>(*driver) < places.size() ? places[*driver] : no_index;
      if (*driver != no_index && limit_of(state.joints[*driver].item.kind) != nullptr) continue;
      *driver = static_cast<int>(doomed.size()) - 1;
      doomed.back() = true;
    }
  }
  return doomed;
}

Scene assemble(Restoration& state) {
  Scene scene = std::move(state.evidence.settings);
  adopt(scene, state.native, state.evidence.edits);
  scene.location = state.native.location;
  scene.sources = state.native.sources;
  scene.asset_folder = state.native.asset_folder;
  if (!state.evidence.edits.empty()) {
    state.reporter.report<codes::edit_kept>(scene, "the scene", names_of(state.evidence.edits));
  }

  const Census& count = state.evidence.header.count;
  const std::vector<int> joint_of_source = sort_by_source(state.joints, count.joints);
  report_deleted(state, Family::body, state.body_of_source);
  report_deleted(state, Family::joint, joint_of_source);
  report_deleted(state, Family::image, sort_by_source(state.images, count.images));
  std::vector<bool> doomed = renumber_gears(state, joint_of_source);

  scene.bodies = std::move(state.bodies);
  for (auto& joint : state.joints) scene.joints.push_back(std::move(joint.item));
  for (auto& image : state.images) scene.images.push_back(std::move(image.item));
  remove_joints(scene, std::move(doomed));
  return scene;
}

Scene rebuild(Scene& native, Evidence evidence, Reporter& reporter) {
  return_to_source_terms(native, evidence.header);
  Restoration state{std::move(evidence), native, reporter};
  restore_bodies(state);
  drop_helpers(state);
  restore_joints(state);
  restore_images(state);
  report_lost_edits(state);
  keep_plain_objects(state);
  return assemble(state);
}

}  // namespace

std::string names_of(Groups groups) {
  std::vector<std::string> words;
  for (std::size_t i = 0; i < group_names.size(); ++i) {
    if (groups.has(static_cast<Group>(i))) words.emplace_back(group_names[i]);
  }
  return listing(words, words.size());
}

Groups all_edits(const Mark& body) {
  Groups edits = body.edits;
  for (const ColliderMark& collider : body.colliders) edits |= collider.edits;
  return edits;
}

int Restoration::body_for(int native_body) {
  std::vector<Restored>& became = bodies_of_native[native_body];
  if (became.empty()) {
    became.push_back({no_index, static_cast<int>(bodies.size())});
    match_density_to_mass(bodies.emplace_back(native.bodies[native_body]));
  }
  return became.front().index;
}

int Restoration::body_for(int native_body, int source) const {
  const std::vector<Restored>& became = bodies_of_native[native_body];
  const auto found = std::ranges::lower_bound(became, source, {}, &Restored::source);
  return found != became.end() && found->source == source ? found->index : no_index;
}

void Restoration::report_edits(std::string_view noun, const Object& object, int index, Groups edits,
                               bool is_copy) const {
  if (is_copy) {
    reporter.report<codes::object_added>(object, label_of(noun, object, index), "made as a copy");
  } else if (!edits.empty()) {
    reporter.report<codes::edit_kept>(object, label_of(noun, object, index), names_of(edits));
  }
}

void Restoration::report_damaged_guest(const Object& host) {
  evidence.damaged = true;
  reporter.report<codes::annotation_damaged>(host, "an object that only annotations hold",
                                             "only the rest is");
}

}  // namespace annotations

void restore(Scene& scene, const ConvertOptions& options, Reporter& reporter) {
  using namespace annotations;
  if (!has_tags(scene)) {
    demi::recognise_springs(scene, reporter);
    if (carrier_of(options.to) == Carrier::fx2d) box2d::recognise_walls(scene);
    return;
  }
  std::unique_ptr<Document> document;
  const Node header = find_header(scene, document);
  if (is_rewrite(scene, header, options)) return;

  if (const double version = header[Header::version_key].number().value_or(0);
      version > current_version) {
    reporter.report<codes::annotation_newer>(scene, version, current_version);
  } else if (auto evidence = gather_evidence(scene, header, reporter)) {
    scene = rebuild(scene, std::move(*evidence), reporter);
    check_extent(scene, reporter);
  } else {
    reporter.report<codes::annotation_damaged>(scene, "the scene", "everything is");
  }
  remove_annotations(scene);
}

std::optional<Origin> origin_of(const Object& object) {
  using namespace annotations;
  const auto document = parse_annotation(object.annotation);
  Tag tag;
  if (!document || !decode(document->root(), tag)) return {};
  Origin origin{tag.lineage};
  for (const Tag& guest : tag.bodies) origin.fused.push_back(guest.lineage.source);
  return origin;
}

}  // namespace fx2dio
