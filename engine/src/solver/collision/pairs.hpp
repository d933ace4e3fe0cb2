#pragma once

#include <vector>

#include <optional>
#include "solver/collision/broad_phase.hpp"
#include "solver/collision/touch_log.hpp"
#include "solver/contacts/contact.hpp"

namespace fx2dio::solver {

/// Two pieces that are near each other.
struct Pair {
  // How the two stood at the last look: both turns, and the way from A to B.
  Float4 turns{};
  Vec between;
  Vec reaches;             ///< of A's piece and of B's
  float leeway = -1;       ///< how far they can stray from that before they need another look
  float impact_room = -1;  ///< and how far before it may be an impact
  int a = 0;
  int b = 0;
  int body_a = 0;
  int body_b = 0;
  int contact = idle_contact;
  bool sensor = false;
  bool swept = false;     ///< subject to continuous collision
  bool touching = false;  ///< as the log has it
  bool met = false;       ///< in some substep of this step
};

/// Whether `a` comes first in a pair, which the narrow phase relies on.
inline bool goes_first(const Piece& a, const Piece& b) {
  return a.form != b.form ? a.form > b.form : a.body < b.body;
}

/// Only a bullet is kept from passing through other dynamic bodies.
inline bool is_swept(const BodyTraits& a, const BodyTraits& b) {
  return a.bullet || b.bullet || a.type != BodyType::dynamic || b.type != BodyType::dynamic;
}

/// The near pairs, oldest first, and the contacts of those that touch.
class Pairs {
 public:
  Pairs(const Scene& scene, Bodies& bodies, const Pieces& pieces);

  /// Catches up with the bodies.
  void update();

  /// No less than any point of one piece has moved against the other since `note_look`. What both
  /// bodies travel together, as in a fall or on a vehicle, does not count.
  float strayed(const Pair& pair) const {
    const Float4 a = lanes_of(bodies_.frames[pair.body_a]);
    const Float4 b = lanes_of(bodies_.frames[pair.body_b]);
    const Float4 turned = magnitude(__builtin_shufflevector(a, b, 2, 6, 3, 7) - pair.turns);
    const Float4 moved = magnitude((b - a) - Float4{pair.between.x, pair.between.y});
    const Float4 sums =
        moved + Float4{pair.reaches.x, pair.reaches.y} * (turned + swap_halves(turned));
    return sums[0] + sums[1];
  }
  void note_look(Pair& pair, float leeway) const {
    const Frame& a = bodies_.frames[pair.body_a];
    const Frame& b = bodies_.frames[pair.body_b];
    pair.turns = __builtin_shufflevector(lanes_of(a), lanes_of(b), 2, 6, 3, 7);
    pair.between = b.position - a.position;
    pair.leeway = leeway;
  }
  bool is_stirring(const Pair& pair) const {
    return (bodies_.awake[pair.body_a] | bodies_.awake[pair.body_b]) != 0;
  }
  /// The pair's contact, which is made if it has none.
  Contact& contact_of(Pair& pair) {
    if (pair.contact == idle_contact) open_contact(pair);
    return contacts[pair.contact];
  }
  /// A pair that ceases to touch loses its contact.
  void set_touching(Pair& pair, bool touching) {
    if (pair.touching != touching) flip_touching(pair);
  }
  /// A contact without points, with the two surfaces mixed.
  Contact blank_contact(const Piece& a, const Piece& b) const;

  BroadPhase broad_phase;
  std::vector<Pair> list;
  std::vector<Contact> contacts;
  TouchLog log;
  std::uint64_t touch_changes = 0;  ///< grows whenever a touch or a contact comes or goes
  /// A body of the heap that made too many pairs, after which the list is no longer whole.
  std::optional<int> heaped_body;

 private:
  void admit_arrivals();
  void open_contact(Pair& pair);
  void flip_touching(Pair& pair);

  Rules rules_;
  Bodies& bodies_;
  const Pieces& pieces_;
  std::vector<int> free_contacts_;
};

}  // namespace fx2dio::solver
