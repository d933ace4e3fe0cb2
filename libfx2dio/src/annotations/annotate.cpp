#include <algorithm>
#include <map>

#include "annotations/annotations.hpp"
#include "annotations/codec.hpp"
#include "annotations/fields.hpp"
#include "annotations/fingerprint.hpp"
#include "annotations/native_view.hpp"
#include "annotations/objects.hpp"
#include "io/folder.hpp"
#include "text/number.hpp"

namespace fx2dio {
namespace annotations {
namespace {

/// Where a source object went.
struct Fate {
  Tag* holder = nullptr;
  int members = 0;
  Census others;
  std::vector<int> bodies;  ///< a source body's, the holder first
};

bool has_pictures(const Scene& scene) {
  return !scene.images.empty() ||
         (scene.background && std::holds_alternative<std::string>(*scene.background)) ||
         std::ranges::any_of(scene.bodies, [](const Body& body) {
           return std::ranges::any_of(body.visuals, texture_of);
         });
}

/// Without the noise of having been shifted and turned. Such a pose only places what was edited.
Pose rough(const Pose& pose) {
  constexpr double negligible = 1e-6;  // m or rad
  const auto rounded = [](double value) {
    return std::abs(value) < negligible ? 0 : as_float32(value);
  };
  return {{rounded(pose.position.x), rounded(pose.position.y)}, rounded(pose.angle)};
}

class Annotator {
 public:
  Annotator(Scene& lowered, const Scene& source, NativeView view, Header header)
      : lowered_(lowered), source_(source), view_(view), header_(std::move(header)) {
    for (const Family kind : families) {
      tags_[kind].resize(count_of(lowered, kind));
      fates_[kind].resize(count_of(header_.count, kind));
    }
    hosts_.assign(source.bodies.size(), no_index);
  }

  void run() {
    form_families();
    for (std::size_t i = 0; i < lowered_.bodies.size(); ++i) describe_body(i);
    for (std::size_t i = 0; i < lowered_.joints.size(); ++i) describe_joint(i);
    for (std::size_t i = 0; i < lowered_.images.size(); ++i) describe_image(i);
    lodge_bodies();
    lodge_joints();
    lodge_images();
    write();
  }

 private:
  /// Originals enlist first, so that they are the holders.
  void form_families() {
    for (const bool originals : {true, false}) {
      for (const Family kind : families) {
        for (int i = 0; i < std::ssize(tags_[kind]); ++i) {
          const Lineage& lineage = object_at(lowered_, kind, i).lineage;
          if ((lineage.role == Role::original) == originals) enlist(kind, i, lineage);
        }
      }
    }
    for (const Family kind : families) {
      for (Fate& fate : fates_[kind]) {
        if (fate.holder != nullptr) fate.holder->others = fate.others;
      }
    }
  }

  /// A piece of a fused body joins the family of the whole.
  void enlist(Family kind, int index, const Lineage& lineage) {
    Tag& tag = tags_[kind][index];
    const Family family = family_of(lineage, kind);
    if (family == Family::none) {
      tag.lineage.role = lineage.role == Role::filter ? Role::filter : Role::scenery;
      ++header_.helpers;
      return;
    }
    tag.lineage = lineage;
    if (lineage.role == Role::piece && hosts_[lineage.source] != no_index) {
      tag.lineage.source = lowered_.bodies[hosts_[lineage.source]].lineage.source;
    }
    Fate& fate = fates_[family][tag.lineage.source];
    tag.part = fate.members++;
    if (tag.part == 0) fate.holder = &tag;
    if (tag.part > 0) ++count_of(fate.others, kind);
    if (kind != Family::body || family != Family::body) return;
    fate.bodies.push_back(index);
    if (tag.part == 0) host_fused(index);
  }

  void host_fused(int host) {
    const Body& body = lowered_.bodies[host];
    std::vector<Tag>& guests = tags_[Family::body][host].bodies;
    guests.resize(body.fused.size());
    for (std::size_t i = 0; i < guests.size(); ++i) {
      guests[i].lineage.source = body.fused[i];
      fates_[Family::body][body.fused[i]] = {&guests[i], 1};
      hosts_[body.fused[i]] = host;
    }
    hosts_[body.lineage.source] = host;
  }

  Pose frame_in(const Pose& frame, const Body& body) const {
    return rough(to_local(frame, Pose{body.pose.position - header_.offset, body.pose.angle}));
  }

  /// The source of a family whose holder is of another kind is stated in full.
  void hold_in_full(Tag& tag, Family family) const {
    const int index = tag.lineage.source;
    if (family == Family::joint) tag.source.text = encode(source_.joints[index], blank<Joint>);
    if (family == Family::image) tag.source.text = encode(source_.images[index], blank<Image>);
  }

  void describe_body(std::size_t index) {
    Body& body = lowered_.bodies[index];
    Tag& tag = tags_[Family::body][index];
    Body view = view_.of(body);
    tag.sum = fingerprint(view);
    describe_colliders(body, tag);

    const Family family = family_of(tag.lineage, Family::body);
    if (family == Family::body) tag.frame = frame_in(source_.bodies[tag.lineage.source].pose, body);
    if (family == Family::image) {
      const Image& image = source_.images[tag.lineage.source];
      const Pose carrier = image.body != no_index ? source_.bodies[image.body].pose : Pose{};
      tag.frame = frame_in(to_world(carrier, image.pose), body);
    }
    if (tag.part > 0) return;
    if (family != Family::body) return hold_in_full(tag, family);

    const Body& original = source_.bodies[tag.lineage.source];
    tag.shift = rough(to_local(original.pose, to_world(body.displacement, original.pose)));
    tag.source.text = encode(original, view_.base(std::move(view)));
    for (Tag& guest : tag.bodies) {
      const Body& whole = source_.bodies[guest.lineage.source];
      guest.frame = frame_in(whole.pose, body);
      guest.source.text = encode(whole, blank<Body>);
    }
    hold_colliders(tag);
  }

  /// An Fx2D entity's one shape shares its tag.
  void describe_colliders(Body& body, Tag& tag) const {
    const bool counts = family_of(tag.lineage, Family::body) == Family::body;
    if (view_.carrier() == Carrier::fx2d) {
      if (counts)
        tag.covers = body.colliders.empty() ? std::vector<int>{} : body.colliders[0].covers;
      if (!body.colliders.empty()) tag.sum += fingerprint(view_.of(body.colliders[0]));
      return;
    }
    for (Collider& collider : body.colliders) {
      const Role role = collider.covers.empty() ? Role::scenery : Role::original;
      Tag own{.lineage = {role, tag.lineage.source}, .sum = fingerprint(view_.of(collider))};
      if (!collider.covers.empty()) own.covers = collider.covers;
      collider.annotation = encode(own, blank<Tag>);
    }
  }

  void hold_colliders(Tag& holder) const {
    std::vector<Tag*> wholes{&holder};
    for (Tag& guest : holder.bodies) wholes.push_back(&guest);
    std::size_t count = 0;
    for (const Tag* whole : wholes) count += source_.bodies[whole->lineage.source].colliders.size();

    std::vector<const Collider*> first_covers(count);
    holder.held.assign(count, 0);
    for (const int part : fates_[Family::body][holder.lineage.source].bodies) {
      for (const Collider& collider : lowered_.bodies[part].colliders) {
        for (const int covered : collider.covers) {
          if (holder.held[covered]++ == 0) first_covers[covered] = &collider;
        }
      }
    }
    auto cover = first_covers.begin();
    for (Tag* whole : wholes) {
      const Body& body = source_.bodies[whole->lineage.source];
      for (const Collider& collider : body.colliders) {
        const Collider* native = *cover++;
        Collider base = native != nullptr ? view_.base(view_.of(*native)) : Collider{};
        // A visual follows an edit to the shape that it had, so that one must outlast the edit.
        if (!body.visuals.empty()) base.shape = {};
        whole->colliders.push_back({encode(collider, base)});
      }
    }
    if (std::ranges::all_of(holder.held, [](int times) { return times == 1; })) holder.held.clear();
  }

  void describe_joint(std::size_t index) {
    const Joint& joint = lowered_.joints[index];
    Tag& tag = tags_[Family::joint][index];
    const auto& bodies = tags_[Family::body];
    Joint view = view_.of(joint, bodies[joint.body_a], bodies[joint.body_b]);
    tag.sum = fingerprint(view);
    if (tag.lineage.role == Role::original && tag.part == 0) {
      tag.source.text = encode(source_.joints[tag.lineage.source], view_.base(std::move(view)));
    } else if (tag.part == 0) {
      hold_in_full(tag, family_of(tag.lineage, Family::joint));
    }
  }

  void describe_image(std::size_t index) {
    const Image& image = lowered_.images[index];
    Tag& tag = tags_[Family::image][index];
    Image view =
        view_.of(image, image.body != no_index ? &tags_[Family::body][image.body] : nullptr);
    tag.sum = fingerprint(view);
    if (tag.lineage.role == Role::original && tag.part == 0) {
      tag.source.text = encode(source_.images[tag.lineage.source], view_.base(std::move(view)));
    }
  }

  Tag& lodge(std::vector<Tag>& guests, Family family, int index) const {
    Tag& guest = guests.emplace_back();
    guest.lineage.source = index;
    hold_in_full(guest, family);
    return guest;
  }

  void lodge_bodies() {
    for (int i = 0; i < std::ssize(source_.bodies); ++i) {
      if (hosts_[i] != no_index) continue;
      Tag& guest = lodge(header_.scene.bodies, Family::body, i);
      guest.source.text = encode(source_.bodies[i], blank<Body>);
      for (const Collider& collider : source_.bodies[i].colliders) {
        guest.colliders.push_back({encode(collider, blank<Collider>)});
      }
    }
  }

  /// A joint within a fused body goes with that body, and any other with the scene.
  void lodge_joints() {
    for (int i = 0; i < std::ssize(source_.joints); ++i) {
      if (fates_[Family::joint][i].holder != nullptr) continue;
      const int host = hosts_[source_.joints[i].body_a];
      const bool inner = host != no_index && host == hosts_[source_.joints[i].body_b];
      lodge((inner ? tags_[Family::body][host] : header_.scene).joints, Family::joint, i);
    }
  }

  /// An image goes with the entity of its body that has it as a texture, and else with the scene.
  void lodge_images() {
    std::multimap<std::pair<int, std::string>, Tag*> textures;
    for (std::size_t i = 0; i < lowered_.bodies.size() && !source_.images.empty(); ++i) {
      Tag& tag = tags_[Family::body][i];
      if (family_of(tag.lineage, Family::body) != Family::body) continue;
      for (const Visual& visual : lowered_.bodies[i].visuals) {
        if (const std::string* file = texture_of(visual)) {
          textures.emplace(std::pair(tag.lineage.source, file_name_of(*file)), &tag);
        }
      }
    }
    for (int i = 0; i < std::ssize(source_.images); ++i) {
      if (fates_[Family::image][i].holder != nullptr) continue;
      const std::pair key(source_.images[i].body, file_name_of(source_.images[i].file));
      const auto shown = textures.lower_bound(key);
      const bool is_shown = shown != textures.end() && shown->first == key;
      lodge((is_shown ? *shown->second : header_.scene).images, Family::image, i);
      if (is_shown) textures.erase(shown);
    }
  }

  void write() {
    Scene view = view_.of(lowered_);
    header_.scene.sum = fingerprint(view);
    header_.scene.source.text = encode(source_, view_.base(std::move(view)));
    lowered_.annotation = encode(header_, blank<Header>);
    if (view_.carrier() == Carrier::rube && !lowered_.bodies.empty()) {
      tags_[Family::body].back().header.text = lowered_.annotation;
    }
    for (const Family kind : families) {
      for (int i = 0; i < std::ssize(tags_[kind]); ++i) {
        object_at(lowered_, kind, i).annotation = encode(tags_[kind][i], blank<Tag>);
      }
    }
  }

  Scene& lowered_;
  const Scene& source_;
  NativeView view_;
  Header header_;
  PerFamily<std::vector<Tag>> tags_;    // of the lowered objects
  PerFamily<std::vector<Fate>> fates_;  // of the source objects
  std::vector<int> hosts_;              // the lowered body that holds each source body
};

std::filesystem::path path_between(const std::filesystem::path& from,
                                   const std::filesystem::path& to) {
  std::error_code unknown;
  const auto here = std::filesystem::current_path(unknown);
  return std::filesystem::relative(here / to, here / from, unknown);
}

/// Between two files for one engine there is nothing to go back to.
bool have_one_engine(const Rules& a, const Rules& b) {
  return a.method == b.method && a.substeps == b.substeps && a.skin == b.skin &&
         a.friction_mixing == b.friction_mixing;
}

}  // namespace
}  // namespace annotations

void annotate(Scene& lowered, const Scene& source, const Report& report,
              const ConvertOptions& options) {
  using namespace annotations;
  const auto carrier = carrier_of(options.to);
  if (!carrier || !options.annotations) return remove_annotations(lowered);
  if (!source.annotation.empty() || have_one_engine(lowered.rules, source.rules)) return;

  Header header{.version = current_version,
                .target = std::string(name_of(options.to)),
                .offset = {as_written(report.offset.x), as_written(report.offset.y)},
                .mass_scale = report.mass_scale};
  for (const Family kind : families) count_of(header.count, kind) = count_of(source, kind);
  if (has_pictures(source)) {
    header.assets = path_between(folder_of(options.output), source.asset_folder).generic_string();
  }
  const NativeView view(*carrier, header.offset);
  Annotator(lowered, source, view, std::move(header)).run();
}

}  // namespace fx2dio
