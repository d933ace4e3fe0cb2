#include "solver/xpbd/narrow_phase.hpp"

namespace fx2dio::solver {
namespace {

// The old friction is forgotten once the normal has turned further than this cosine.
constexpr float steady_normal = 0.99F;

/// Each corner is tried against each face, until the outlines are large enough to skip most.
int work_to_examine(const Piece& a, const Piece& b) {
  const std::int64_t corners_by_faces = std::int64_t{a.count} * b.count;
  return 22 +
         static_cast<int>(std::min<std::int64_t>(corners_by_faces / 2, 3 * (a.count + b.count)));
}

}  // namespace

inline void NarrowPhase::choose(Pair& pair, const Overlap& overlap, const Frame& frame) {
  const Piece& a = simulation_.pieces[pair.a];
  Vec normal = rotate(frame.turn, overlap.normal);
  if (simulation_.rules.quirks.normals_follow_origins && !a.chained) {
    const Vec between = bodies_.frames[pair.body_b].position - bodies_.frames[pair.body_a].position;
    if (dot(between, normal) < 0) normal = -normal;
  }
  Contact& contact = pairs_.contact_of(pair);
  if (dot(contact.face.normal, normal) <= steady_normal) contact.impulses.tangent = {};
  contact.face = {normal};
  contact.points = {to_world(frame, overlap.points[0]), to_world(frame, overlap.points[1])};
  contact.extent = {.count = static_cast<float>(overlap.count), .depth = overlap.depth};
  if (a.chained) {
    rivals_.push_back({a.material, pair.b, overlap.depth, pair.contact});
  } else {
    chosen_.push_back({pair.contact, pair.body_a, pair.body_b});
  }
}

inline void NarrowPhase::examine(Pair& pair) {
  const Piece& a = simulation_.pieces[pair.a];
  const Piece& b = simulation_.pieces[pair.b];
  const Frame frame = a.placed(bodies_.frames[pair.body_a]);
  const Overlap overlap = overlap_of(a, b, to_local(frame, b.placed(bodies_.frames[pair.body_b])),
                                     simulation_.rules.quirks);
  simulation_.work += work_to_examine(a, b);
  if (overlap.count == 0) {
    pairs_.note_look(pair, -overlap.depth);
    return;
  }
  pair.leeway = -1;
  pair.met = true;
  if (pair.sensor) return;
  choose(pair, overlap, frame);
  for (const auto& [body, other] :
       {std::pair(pair.body_a, pair.body_b), {pair.body_b, pair.body_a}}) {
    if (bodies_.awake[body] == 0 && bodies_.traits[body].type != BodyType::fixed &&
        bodies_.is_moving(other, xpbd_resting_spin))
      bodies_.wake(body);
  }
}

[[gnu::flatten]] std::span<const ContactSolver::Member> NarrowPhase::collide() {
  // A body that wakes needs the contacts that were passed over while it slept.
  std::uint64_t sleep_changes = 0;
  do {
    sleep_changes = bodies_.sleep_changes;
    chosen_.clear();
    rivals_.clear();
    for (Pair& pair : pairs_.list) {
      if (pairs_.is_stirring(pair) && (pair.leeway <= 0 || pairs_.strayed(pair) >= pair.leeway))
        examine(pair);
    }
  } while (sleep_changes != bodies_.sleep_changes);
  keep_deepest_rivals();
  return chosen_;
}

// A whole chain gives a shape one contact.
void NarrowPhase::keep_deepest_rivals() {
  std::ranges::sort(rivals_, {}, [](const Rival& rival) {
    return std::tuple(rival.chain, rival.piece, -rival.depth, rival.contact);
  });
  const Rival* winner = nullptr;
  for (const Rival& rival : rivals_) {
    if (winner != nullptr && winner->chain == rival.chain && winner->piece == rival.piece) continue;
    winner = &rival;
    const Contact& contact = pairs_.contacts[rival.contact];
    chosen_.push_back({rival.contact, contact.body_a, contact.body_b});
  }
}

void NarrowPhase::end_step() {
  for (Pair& pair : pairs_.list) {
    if (pairs_.is_stirring(pair) || pair.met) {
      pairs_.set_touching(pair, std::exchange(pair.met, false));
    } else if (pair.contact != idle_contact) {
      pairs_.contacts[pair.contact].impulses = {};
    }
  }
}

}  // namespace fx2dio::solver
