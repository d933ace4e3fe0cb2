#include "solver/collision/broad_phase.hpp"
#include "scene/limits.hpp"

namespace fx2dio::solver {
namespace {

// As in Box2D, where boxes of this size that meet wake a sleeping body.
constexpr float box_margin = 0.1F;  // m
constexpr float steps_foreseen = 2;
// The moving tree is built afresh once its boxes have moved this often each.
constexpr std::size_t moves_per_build = 6;
// Moving one box in the tree costs about as much as refitting this many.
constexpr std::size_t moves_worth_a_refit = 8;
// Fewer pieces of one body are not worth a look around them all.
constexpr std::size_t few_siblings = 3;

/// In every lane, no less than the way that a change of turn takes a point at unit distance.
Float4 swing_of(Float4 change) {
  const Float4 size = magnitude(change);
  return splat(size[2]) + splat(size[3]);
}

Float4 room_within(const Box& outer, const Box& inner) {
  return Float4{inner.lower.x, inner.lower.y, outer.upper.x, outer.upper.y} -
         Float4{outer.lower.x, outer.lower.y, inner.upper.x, inner.upper.y};
}

}  // namespace

BroadPhase::BroadPhase(const Scene& scene, const Bodies& bodies, const Pieces& pieces)
    : bodies_(bodies),
      pieces_(pieces),
      jointed_(scene),
      foresight_(steps_foreseen / static_cast<float>(scene.rules.steps_per_second)),
      last_frames_(bodies.frames),

      leashes_(bodies.frames.size()),
      boxes_(pieces.size()),
      old_boxes_(pieces.size()) {
  for (const int body : bodies.movers)
    leashes_[body] = {lanes_of(bodies.frames[body]), splat(box_margin)};
  std::vector<int> fixed;
  for (int index = 0; index < pieces.size(); ++index) {
    const int body = pieces[index].body;
    boxes_[index] = grown(box_of(pieces[index], bodies.frames[body]), box_margin);
    const bool stays = bodies.traits[body].type == BodyType::fixed;
    (stays ? fixed : moving_).push_back(index);
    if (stays) old_boxes_[index] = boxes_[index];
  }
  fixed_tree_.build(fixed, boxes_);
  moving_tree_.build(moving_, boxes_);
  renewed_ = moving_;
  find_arrivals();
}

std::size_t BroadPhase::most_pairs() const {
  return limits::near_pairs + limits::more_near_pairs_per_shape * boxes_.size();
}

bool BroadPhase::may_collide(const Piece& a, const Piece& b) const {
  if (a.body == b.body || (a.form == Form::segment && b.form == Form::segment)) return false;
  if (bodies_.traits[a.body].type != BodyType::dynamic &&
      bodies_.traits[b.body].type != BodyType::dynamic)
    return false;
  return filters_collide(pieces_.material(a).filter, pieces_.material(b).filter) &&
         !jointed_.contains(a.body, b.body);
}

bool BroadPhase::update() {
  renewed_.clear();
  for (const int body : bodies_.movers) {
    const Frame& frame = bodies_.frames[body];
    const Float4 strayed = lanes_of(frame) - leashes_[body].frame;
    const Float4 used = __builtin_shufflevector(-strayed, strayed, 0, 1, 4, 5) +
                        pieces_.reach_of(body) * swing_of(strayed);
    if (bits_of(used > leashes_[body].room) != 0) renew_boxes(body);
    last_frames_[body] = frame;
  }
  if (renewed_.empty()) return false;
  refit_tree();
  find_arrivals();
  return true;
}

void BroadPhase::renew_boxes(int body) {
  Float4 room = splat(infinity);
  for (int index = pieces_.first_of(body); index < pieces_.first_of(body + 1); ++index) {
    const Box tight = box_of(pieces_[index], bodies_.frames[body]);
    if (bits_of(room_within(boxes_[index], tight) < 0) != 0) {
      const Box swept = merged(tight, box_of(pieces_[index], last_frames_[body]));
      const Vec ahead = foresight_ * bodies_.velocities[body].linear();
      boxes_[index] = grown(merged(swept, shifted(swept, ahead)), box_margin);
      renewed_.push_back(index);
    }
    room = lesser(room, room_within(boxes_[index], tight));
  }
  leashes_[body] = {lanes_of(bodies_.frames[body]), room};
}

void BroadPhase::refit_tree() {
  moves_since_build_ += renewed_.size();
  if (moves_since_build_ > moves_per_build * moving_.size()) {
    moving_tree_.build(moving_, boxes_);
    moves_since_build_ = 0;
  } else if (renewed_.size() * moves_worth_a_refit > moving_.size()) {
    moving_tree_.refit(boxes_);
  } else {
    for (const int index : renewed_) moving_tree_.move(index, boxes_[index]);
  }
}

// The pieces of one body mostly meet one another, which one look around them all can rule out.
bool BroadPhase::has_company(std::span<const int> siblings) const {
  if (siblings.size() < few_siblings) return true;
  Box around;
  for (const int index : siblings) around = merged(around, boxes_[index]);
  bool alone = true;
  moving_tree_.for_each_within(
      around, [&](int other) { return alone = pieces_[other].body == pieces_[siblings[0]].body; });
  return !alone;
}

void BroadPhase::find_arrivals() {
  arrivals_.clear();
  for (auto first = renewed_.begin(); first != renewed_.end();) {
    const int end = pieces_.first_of(pieces_[*first].body + 1);
    const auto last = std::find_if(first, renewed_.end(), [&](int index) { return index >= end; });
    find_arrivals({std::exchange(first, last), last});
  }
  for (const int index : renewed_) old_boxes_[index] = boxes_[index];
  std::sort(arrivals_.begin(), arrivals_.end());
}

// A pair is new when its boxes overlap and its old boxes did not, so no set of pairs is searched.
[[gnu::flatten]] void BroadPhase::find_arrivals(std::span<const int> siblings) {
  const bool company = has_company(siblings);
  for (const int index : siblings) {
    if (arrivals_.size() > most_pairs()) return;
    const auto consider = [&](int other) {
      if (overlap(old_boxes_[index], old_boxes_[other])) return;
      const bool found_from_other = other < index && old_boxes_[other] != boxes_[other];
      if (!found_from_other && may_collide(pieces_[index], pieces_[other]))
        arrivals_.emplace_back(std::minmax(index, other));
    };
    fixed_tree_.for_each_within(boxes_[index], consider);
    if (company) moving_tree_.for_each_neighbour(index, consider);
  }
}

}  // namespace fx2dio::solver
