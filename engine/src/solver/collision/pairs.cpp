#include "solver/collision/pairs.hpp"

namespace fx2dio::solver {
namespace {

// Pairs and contacts are much of a pile's memory, so they grow by less than a vector would.
template <class Item>
void make_room(std::vector<Item>& items, std::size_t more) {
  if (items.size() + more > items.capacity()) items.reserve((items.size() + more) * 5 / 4 + 4);
}

}  // namespace

Pairs::Pairs(const Scene& scene, Bodies& bodies, const Pieces& pieces)
    : broad_phase(scene, bodies, pieces),
      contacts{{.body_a = bodies.ground, .body_b = bodies.ground}},
      rules_(scene.rules),
      bodies_(bodies),
      pieces_(pieces) {
  admit_arrivals();
}

void Pairs::update() {
  if (!broad_phase.update()) return;
  auto kept = list.begin();
  for (Pair& pair : list) {
    if (broad_phase.are_near(pair.a, pair.b)) {
      *kept++ = pair;
    } else {
      set_touching(pair, pair.met);
      set_touching(pair, false);
    }
  }
  list.erase(kept, list.end());
  admit_arrivals();
}

void Pairs::admit_arrivals() {
  if (list.size() + broad_phase.arrivals().size() > broad_phase.most_pairs()) {
    heaped_body = pieces_[broad_phase.arrivals().back().second].body;
    return;
  }
  make_room(list, broad_phase.arrivals().size());
  for (auto [a, b] : broad_phase.arrivals()) {
    if (!goes_first(pieces_[a], pieces_[b])) std::swap(a, b);
    Pair& pair = list.emplace_back(Pair{.reaches = {pieces_[a].reach, pieces_[b].reach},
                                        .a = a,
                                        .b = b,
                                        .body_a = pieces_[a].body,
                                        .body_b = pieces_[b].body});
    pair.sensor =
        pieces_.material(pieces_[a]).surface.sensor || pieces_.material(pieces_[b]).surface.sensor;
    pair.swept = !pair.sensor && is_swept(bodies_.traits[pair.body_a], bodies_.traits[pair.body_b]);
    // Box2D 2.3 wakes bodies that merely come near, which starts most levels saved asleep.
    if (rules_.method == Method::impulse && !pair.sensor && !rules_.quirks.only_touch_wakes) {
      bodies_.wake(pair.body_a);
      bodies_.wake(pair.body_b);
    }
  }
}

Contact Pairs::blank_contact(const Piece& a, const Piece& b) const {
  Surface surface = mixed_surface(rules_, pieces_.material(a).surface, pieces_.material(b).surface);
  if (rules_.method == Method::xpbd) {
    constexpr double most_friction = 10;
    surface = {std::clamp(surface.static_friction, 0.0, most_friction),
               std::clamp(surface.dynamic_friction, 0.0, most_friction),
               std::clamp(surface.restitution, 0.0, 1.0)};
  }
  return {.grip = {static_cast<float>(surface.static_friction),
                   static_cast<float>(surface.dynamic_friction),
                   static_cast<float>(surface.restitution)},
          .body_a = a.body,
          .body_b = b.body};
}

void Pairs::open_contact(Pair& pair) {
  if (free_contacts_.empty()) {
    make_room(contacts, 1);
    free_contacts_.push_back(static_cast<int>(contacts.size()));
    contacts.emplace_back();
  }
  ++touch_changes;
  pair.contact = free_contacts_.back();
  free_contacts_.pop_back();
  contacts[pair.contact] = blank_contact(pieces_[pair.a], pieces_[pair.b]);
}

void Pairs::flip_touching(Pair& pair) {
  pair.touching = !pair.touching;
  ++touch_changes;
  log.record(pieces_[pair.a], pieces_[pair.b], pair.touching);
  if (!pair.touching && pair.contact != idle_contact)
    free_contacts_.push_back(std::exchange(pair.contact, idle_contact));
}

}  // namespace fx2dio::solver
