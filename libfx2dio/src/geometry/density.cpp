#include "geometry/density.hpp"

#include "geometry/mass.hpp"

namespace fx2dio {

void match_density_to_mass(Body& body) {
  if (body.type != BodyType::dynamic) return;
  if (mass_of_colliders(body).mass == 0) {
    for (Collider& collider : body.colliders) collider.density = 1;
  }
  const double present = mass_of_colliders(body).mass;
  const double scale = present > 0 ? body.mass.mass / present : 0;
  for (Collider& collider : body.colliders) collider.density *= scale;
}

}  // namespace fx2dio
