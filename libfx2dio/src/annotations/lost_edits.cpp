#include "annotations/restoration.hpp"
#include "diagnostics/codes/annotations.hpp"
#include "scene/labels.hpp"

namespace fx2dio::annotations {
namespace {

/// Those of a part's edits that the restoring of its family passes over.
Groups unheeded(Groups edits, Family family, Family kind) {
  if (kind == Family::joint) {
    return family == Family::joint ? edits.within(joint_label_groups) : edits;
  }
  const bool is_link = kind == Family::body && family == Family::joint;
  return edits.within(is_link ? Groups{Group::name, Group::paint, Group::outline}
                              : Groups{Group::name});
}

void report_parts(Restoration& state, const Members& members, Family family) {
  // Parts are named after their holder, and so may be renamed with it.
  Groups excused;
  for (const Family kind : families) {
    if (members[kind].empty()) continue;
    const Mark& first = state.mark(kind, members[kind].front());
    if (first.tag && first.tag->part == 0) excused |= first.edits.within({Group::name});
  }
  // A joint seems to have a new body when that body's annotation is damaged.
  if (state.evidence.damaged) excused |= {Group::ends};

  for (const Family kind : families) {
    for (const int index : members[kind]) {
      const Mark& mark = state.mark(kind, index);
      if (mark.fate != Mark::Fate::used || !mark.tag || mark.tag->part == 0) continue;
      const Groups lost = unheeded(mark.edits, family, kind).without(excused);
      if (lost.empty()) continue;
      const Object& part = object_at(state.native, kind, index);
      state.reporter.report<codes::edit_lost>(
          part, fmt::format("the {} of {}", names_of(lost), label_of(noun_of(kind), part, index)));
    }
  }
}

}  // namespace

void report_lost_edits(Restoration& state) {
  for (const auto& kin : state.evidence.bodies) report_parts(state, kin.members, Family::body);
  for (const auto& kin : state.evidence.joints) report_parts(state, kin.members, Family::joint);
  for (const auto& kin : state.evidence.images) report_parts(state, kin.members, Family::image);
}

}  // namespace fx2dio::annotations
