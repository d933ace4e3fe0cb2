#include "lint/rule_set.hpp"

namespace fx2dio::linting {

RuleSet rule_set_for(Format format) {
  switch (format) {
    case Format::rube:
      return rube_rules();
    case Format::fx2d:
    case Format::fx2d_manual:
    case Format::fx2d_engine:
    case Format::fx2d_0_1:
      return fx2d_rules();
    case Format::layers:
      return layers_rules();
    case Format::demi:
      return demi_rules();
    case Format::rayon:
      return rayon_rules();
    case Format::reskate:
      break;
  }
  return {};
}

}  // namespace fx2dio::linting
