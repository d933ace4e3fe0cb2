#include "annotations/evidence.hpp"

#include <algorithm>
#include <map>

#include "annotations/codec.hpp"
#include "annotations/fields.hpp"
#include "annotations/fingerprint.hpp"
#include "diagnostics/codes/annotations.hpp"
#include "scene/labels.hpp"

namespace fx2dio::annotations {
namespace {

bool is_index(int index, std::size_t count) { return static_cast<std::size_t>(index) < count; }

class Gatherer {
 public:
  Gatherer(const Scene& scene, Evidence& evidence, Reporter& reporter)
      : scene_(scene),
        evidence_(evidence),
        view_(evidence.carrier, evidence.header.offset),
        reporter_(reporter) {}

  bool read_settings() {
    const Tag& tag = evidence_.header.scene;
    const Scene view = view_.of(scene_);
    evidence_.edits = edits_since(tag.sum, view);
    evidence_.settings = view_.base(view);
    return is_sound(tag) && decode(tag.source.node, evidence_.settings);
  }

  void read_objects() {
    for (const Family kind : families) {
      evidence_.marks[kind].resize(count_of(scene_, kind));
      for (int i = 0; i < count_of(scene_, kind); ++i) mark(kind, i);
    }
    form_kins(Family::body, evidence_.bodies);
    form_kins(Family::joint, evidence_.joints);
    form_kins(Family::image, evidence_.images);
  }

 private:
  void complain(const Object& object, std::string_view noun, int index) {
    evidence_.damaged = true;
    reporter_.report<codes::annotation_damaged>(object, label_of(noun, object, index), "it is");
  }

  bool is_in_source(int index, Family family) const {
    return is_index(index, count_of(evidence_.header.count, family));
  }

  bool is_sound(const Tag& tag) const {
    const auto all_in = [&](const std::vector<Tag>& guests, Family family) {
      return std::ranges::all_of(
          guests, [&](const Tag& guest) { return is_in_source(guest.lineage.source, family); });
    };
    return tag.part >= 0 && is_fingerprint(tag.sum) && all_in(tag.bodies, Family::body) &&
           all_in(tag.joints, Family::joint) && all_in(tag.images, Family::image);
  }

  /// `kind` is that of the object, or of a collider's body.
  std::optional<Tag> read_tag(const Object& object, Family kind, std::string_view noun, int index) {
    if (object.annotation.empty()) return {};
    const auto& document = evidence_.documents.emplace_back(parse_annotation(object.annotation));
    if (Tag tag; document && decode(document->root(), tag) && is_sound(tag)) {
      const Family family = family_of(tag.lineage, kind);
      const bool helps = tag.lineage.role == Role::filter || tag.lineage.role == Role::scenery;
      if (helps || (family != Family::none && is_in_source(tag.lineage.source, family))) return tag;
    }
    complain(object, noun, index);
    return {};
  }

  const Tag& tag_of_body(int index) const {
    const auto& tag = evidence_.marks[Family::body][index].tag;
    return tag ? *tag : blank<Tag>;
  }

  Joint view_of(const Joint& joint) const {
    return view_.of(joint, tag_of_body(joint.body_a), tag_of_body(joint.body_b));
  }

  Image view_of(const Image& image) const {
    return view_.of(image, image.body != no_index ? &tag_of_body(image.body) : nullptr);
  }

  void mark(Family kind, int index) {
    Mark& mark = evidence_.marks[kind][index];
    mark.tag = read_tag(object_at(scene_, kind, index), kind, noun_of(kind), index);
    if (!mark.tag) return;
    const std::string& sum = mark.tag->sum;
    if (kind == Family::joint) mark.edits = edits_since(sum, view_of(scene_.joints[index]));
    if (kind == Family::image) mark.edits = edits_since(sum, view_of(scene_.images[index]));
    if (kind != Family::body) return;
    const Body& body = scene_.bodies[index];
    mark.edits = edits_since(sum, view_.of(body));
    for (int i = 0; i < std::ssize(body.colliders); ++i) {
      mark.colliders.push_back(mark_collider(body.colliders[i], i, *mark.tag));
    }
  }

  ColliderMark mark_collider(const Collider& collider, int index, const Tag& body) {
    if (evidence_.carrier == Carrier::fx2d) {
      const Groups edits = edits_since(body.sum, view_.of(collider));
      return {body.covers, edits.without({Group::name})};  // the name is the entity's
    }
    auto tag = read_tag(collider, Family::body, "fixture", index);
    if (!tag || tag->lineage.source != body.lineage.source) return {{}, {Group::shape}};
    if (tag->lineage.role != Role::original) tag->covers.clear();
    return {std::move(tag->covers), edits_since(tag->sum, view_.of(collider))};
  }

  struct Member {
    int part;
    bool renamed;
    Family kind;
    int index;
  };

  std::map<int, std::vector<Member>> members_by_source(Family family) const {
    std::map<int, std::vector<Member>> members;
    for (const Family kind : families) {
      for (int i = 0; i < count_of(scene_, kind); ++i) {
        const Mark& mark = evidence_.marks[kind][i];
        if (!mark.tag || family_of(mark.tag->lineage, kind) != family) continue;
        members[mark.tag->lineage.source].push_back(
            {mark.tag->part, mark.edits.has(Group::name), kind, i});
      }
    }
    return members;
  }

  /// Of the objects that claim one part, the one that kept its name is the original, and the n-th
  /// copy of each part belongs to the n-th copy of the holder.
  template <class Source>
  void form_kins(Family family, std::vector<Kin<Source>>& kins) {
    for (auto& [source, members] : members_by_source(family)) {
      std::ranges::stable_sort(
          members, {}, [](const Member& member) { return std::pair(member.part, member.renamed); });
      std::vector<Kin<Source>> copies;
      std::size_t copy = 0;
      for (std::size_t i = 0; i < members.size(); ++i) {
        const auto [part, renamed, kind, index] = members[i];
        copy = i > 0 && members[i - 1].part == part ? copy + 1 : 0;
        if (part == 0) {
          const Tag& holder = *evidence_.marks[kind][index].tag;
          copies.push_back({&holder, copy > 0, {}, holder.others});
        } else if (copy < copies.size()) {
          --count_of(copies[copy].missing, kind);
        }
        if (copy < copies.size()) copies[copy].members[kind].push_back(index);
      }
      if (members.front().part != 0) note_leftovers(family, members);
      for (Kin<Source>& kin : copies) {
        if (read_source(kin)) {
          kins.push_back(std::move(kin));
        } else {
          disown(kin);
        }
      }
    }
  }

  /// The rest of a body is worth keeping without its holder, and the rest of a joint may be. That
  /// of an image is not, unless the holder is only damaged.
  void note_leftovers(Family family, const std::vector<Member>& members) {
    if (family == Family::body || evidence_.damaged) return;
    Members rest;
    for (const Member& member : members) {
      evidence_.marks[member.kind][member.index].fate = Mark::Fate::used;
      rest[member.kind].push_back(member.index);
    }
    if (family == Family::joint) evidence_.headless_linkages.push_back(std::move(rest));
  }

  void disown(const auto& kin) {
    for (const Family kind : families) {
      if (!holds(kin, kind)) continue;
      const int index = kin.members[kind].front();
      complain(object_at(scene_, kind, index), noun_of(kind), index);
    }
  }

  bool holds(const auto& kin, Family kind) const {
    return !kin.members[kind].empty() &&
           &*evidence_.marks[kind][kin.members[kind].front()].tag == kin.holder;
  }

  bool read_source(Kin<Joint>& kin) const {
    if (kin.holder->lineage.role == Role::original) {
      kin.source = view_.base(view_of(scene_.joints[kin.members[Family::joint].front()]));
    }
    return decode(kin.holder->source.node, kin.source) &&
           is_in_source(kin.source.body_a, Family::body) &&
           is_in_source(kin.source.body_b, Family::body);
  }

  bool read_source(Kin<Image>& kin) const {
    if (kin.holder->lineage.role == Role::original) {
      kin.source = view_.base(view_of(scene_.images[kin.members[Family::image].front()]));
    }
    return decode(kin.holder->source.node, kin.source) &&
           (kin.source.body == no_index || is_in_source(kin.source.body, Family::body));
  }

  bool read_source(Kin<Wholes>& kin) const {
    if (!holds(kin, Family::body)) return false;
    std::vector<const Tag*> tags{kin.holder};
    for (const Tag& guest : kin.holder->bodies) tags.push_back(&guest);
    kin.source.resize(tags.size());
    kin.source[0] = view_.base(view_.of(scene_.bodies[kin.members[Family::body].front()]));

    std::size_t count = 0;
    for (const Tag* tag : tags) count += tag->colliders.size();
    const auto covers = first_covers(kin, count);
    if (!covers || (!kin.holder->held.empty() && kin.holder->held.size() != count)) return false;
    auto cover = covers->begin();
    for (std::size_t i = 0; i < tags.size(); ++i) {
      if (!decode(tags[i]->source.node, kin.source[i])) return false;
      for (const Changes& changes : tags[i]->colliders) {
        const Collider* native = *cover++;
        Collider collider = native != nullptr ? view_.base(view_.of(*native)) : Collider{};
        if (!decode(changes.node, collider)) return false;
        // A shape is left out only while the native one says it, which an edit may have changed.
        if (collider.shape == Shape{} && native != nullptr) collider.shape = native->shape;
        kin.source[i].colliders.push_back(std::move(collider));
      }
    }
    return true;
  }

  /// For each source collider, the first of the file's that covers it.
  std::optional<std::vector<const Collider*>> first_covers(const Kin<Wholes>& kin,
                                                           std::size_t count) const {
    std::vector<const Collider*> covers(count);
    for (const int part : kin.members[Family::body]) {
      const auto& marks = evidence_.marks[Family::body][part].colliders;
      for (std::size_t i = 0; i < marks.size(); ++i) {
        for (const int covered : marks[i].covers) {
          if (!is_index(covered, count)) return {};
          if (covers[covered] == nullptr) covers[covered] = &scene_.bodies[part].colliders[i];
        }
      }
    }
    return covers;
  }

  const Scene& scene_;
  Evidence& evidence_;
  NativeView view_;
  Reporter& reporter_;
};

}  // namespace

std::optional<Evidence> gather_evidence(const Scene& scene, Node header, Reporter& reporter) {
  Evidence evidence{.carrier = carrier_of(scene)};
  if (!header || !decode(header, evidence.header) || evidence.header.version < 1) return {};
  Gatherer gatherer(scene, evidence, reporter);
  if (!gatherer.read_settings()) return {};
  gatherer.read_objects();
  return evidence;
}

std::optional<Body> lodged_body(const Tag& guest) {
  Body body;
  bool sound = decode(guest.source.node, body);
  for (const Changes& changes : guest.colliders) {
    sound = sound && decode(changes.node, body.colliders.emplace_back()) &&
            body.colliders.back().shape != Shape{};
  }
  return sound ? std::optional(std::move(body)) : std::nullopt;
}

}  // namespace fx2dio::annotations
