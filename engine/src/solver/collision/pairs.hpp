#pragma once

#include <vector>

#include "solver/collision/broad_phase.hpp"
#include "solver/collision/touch_log.hpp"
#include "solver/contacts/contact.hpp"

namespace fx2dio::solver {

/// Two pieces that are near each other.
struct Pair {
  double due = -1;        ///< what the bodies' odometers may add up to before it needs another look
  float impact_room = 0;  ///< how much further than that before it may be an impact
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

  double odometer(const Pair& pair) const {
    return broad_phase.odometer(pair.body_a) + broad_phase.odometer(pair.body_b);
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
