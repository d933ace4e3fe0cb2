#include <algorithm>

#include "annotations/codec.hpp"
#include "annotations/compare.hpp"
#include "annotations/restoration.hpp"
#include "diagnostics/codes/annotations.hpp"
#include "scene/labels.hpp"

namespace fx2dio::annotations {
namespace {

void move_image(Image& image, const Pose& pose) {
  for (Vec2& corner : image.corners) corner = to_world(pose, to_local(image.pose, corner));
  image.pose = pose;
}

const std::string* texture_of(const Body& body) {
  return body.visuals.empty() ? nullptr : annotations::texture_of(body.visuals.front());
}

/// An entity may show one of the source's images as its texture.
Groups restore_texture(Restoration& state, Kin<Wholes>& kin, const Part& part, int index) {
  const Mark& mark = state.mark(Family::body, part.index);
  const Body& entity = state.native.bodies[part.index];
  const Groups edits = mark.edits.within({Group::paint, Group::outline});
  const std::vector<Tag>& shown = mark.tag->images;
  const std::string* texture = texture_of(entity);
  const bool still_shown = !shown.empty() && texture != nullptr && !edits.has(Group::outline);
  if (!still_shown && (edits.has(Group::paint) || !shown.empty())) {
    std::vector<Visual>& visuals = kin.source[0].visuals;
    if (kin.holder->others.bodies == 0) visuals.clear();
    visuals.insert(visuals.end(), entity.visuals.begin(), entity.visuals.end());
    return edits;
  }
  for (const Tag& guest : shown) {
    Image image;
    if (!decode(guest.source.node, image)) {
      state.report_damaged_guest(entity);
      continue;
    }
    image.body = index;
    image.location = entity.location;
    if (file_name_of(*texture) != file_name_of(image.file)) image.file = *texture;
    if (part.motion) move_image(image, to_world(*part.motion, image.pose));
    state.images.push_back({std::move(image), kin.is_copy ? no_index : guest.lineage.source});
  }
  return edits.without({Group::outline});
}

/// The source's textures may have become images. One that only has a new picture is still the
/// texture; after any other edit it is an image in its own right.
Groups restore_textures_from_images(Restoration& state, Kin<Wholes>& kin) {
  const std::vector<int>& images = kin.members[Family::image];
  Groups edits;
  for (const int image : images) edits |= state.mark(Family::image, image).edits;
  edits = edits.without({Group::name});
  const bool repainted = images.size() == 1 && edits.without({Group::paint}).empty();
  const bool kept = kin.missing.images == 0 && (edits.empty() || repainted);
  for (const int image : images) {
    if (kept) state.mark(Family::image, image).fate = Mark::Fate::used;
  }
  if (kept && edits.empty()) return {};
  const auto fill = kept ? std::optional<Paint>(state.native.images[images[0]].file) : std::nullopt;
  for (Body& whole : kin.source) {
    for (Visual& visual : whole.visuals) {
      if (annotations::texture_of(visual) != nullptr) visual.fill = fill;
    }
  }
  return {Group::paint};
}

/// The body that an image is on, or the copy of it that the image's family is attached to.
int carrier_of(const Restoration& state, const Kin<Image>& kin) {
  const int source = kin.source.body;
  for (const int index : kin.members[Family::joint]) {
    const Joint& joint = state.native.joints[index];
    const int found =
        std::max(state.body_for(joint.body_a, source), state.body_for(joint.body_b, source));
    if (found != no_index) return found;
  }
  return state.body_of_source[source];
}

/// False when the entity no longer shows the image as an image can be shown.
bool follow_entity(Restoration& state, Image& image, int index, Groups& edits) {
  const Mark& mark = state.mark(Family::body, index);
  const Body& entity = state.native.bodies[index];
  edits = all_edits(mark).without({Group::velocity});
  const std::string* texture = texture_of(entity);
  if (!edits.without({Group::name, Group::pose, Group::paint}).empty()) return false;
  if (edits.has(Group::paint) && texture == nullptr) return false;

  if (edits.has(Group::name)) image.name = entity.name;
  if (edits.has(Group::paint)) image.file = *texture;
  const Pose carrier = image.body != no_index ? state.bodies[image.body].pose : Pose{};
  const Pose pose = to_local(carrier, frame_holding(entity.pose, mark.tag->frame));
  if (edits.has(Group::pose) && differ(pose, image.pose)) move_image(image, pose);
  return true;
}

void follow_image(Restoration& state, Image& image, int index, Groups& edits) {
  const Image& native = state.native.images[index];
  edits = state.mark(Family::image, index).edits;
  if (edits.has(Group::ends)) edits |= {Group::pose, Group::outline};
  adopt(image, native, edits.without({Group::ends}));
  image.body = native.body != no_index ? state.body_for(native.body) : no_index;
}

void restore_image(Restoration& state, Kin<Image>& kin) {
  Image& image = kin.source;
  const bool is_carried = image.body != no_index;
  if (is_carried) image.body = carrier_of(state, kin);
  const bool stays = !is_carried || image.body != no_index;

  Groups edits;
  if (const auto& own = kin.members[Family::image]; !own.empty()) {
    image.location = state.native.images[own.front()].location;
    follow_image(state, image, own.front(), edits);
  } else if (const auto& entities = kin.members[Family::body]; !entities.empty() && stays) {
    image.location = state.native.bodies[entities.front()].location;
    if (!follow_entity(state, image, entities.front(), edits)) {
      state.reporter.report<codes::parts_kept>(image, label_of("image", image, kin.index()));
      return;
    }
  }
  for (const Family kind : families) {
    for (const int member : kin.members[kind]) state.mark(kind, member).fate = Mark::Fate::used;
  }
  if (!stays && kin.members[Family::image].empty()) return;
  state.report_edits("image", image, kin.index(), edits, kin.is_copy);
  state.images.push_back({std::move(image), kin.is_copy ? no_index : kin.index()});
}

void restore_lodged_image(Restoration& state, const Tag& guest) {
  Image image;
  if (!decode(guest.source.node, image) || image.body < no_index ||
      image.body >= std::ssize(state.body_of_source)) {
    return state.report_damaged_guest(state.native);
  }
  if (image.body != no_index) {
    image.body = state.body_of_source[image.body];
    if (image.body == no_index) return;
  }
  image.location = state.native.location;
  state.images.push_back({std::move(image), guest.lineage.source});
}

}  // namespace

Groups restore_look(Restoration& state, Kin<Wholes>& kin, const std::vector<Part>& parts,
                    int index) {
  Groups edits = restore_textures_from_images(state, kin);
  for (const Part& part : parts) edits |= restore_texture(state, kin, part, index);
  return edits;
}

void restore_images(Restoration& state) {
  for (Kin<Image>& kin : state.evidence.images) restore_image(state, kin);
  for (const Tag& guest : state.evidence.header.scene.images) restore_lodged_image(state, guest);
}

}  // namespace fx2dio::annotations
