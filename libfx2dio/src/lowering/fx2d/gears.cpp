#include "lowering/fx2d/linkage.hpp"

namespace fx2dio::to_fx2d {

void Linkage::build(const Gear& /*kind*/) { dropped(); }

}  // namespace fx2dio::to_fx2d
