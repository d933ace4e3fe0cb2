#include "lowering/friction_fit.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace fx2dio {
namespace {

constexpr int sweeps = 3;
constexpr std::size_t values_tried = 8;
constexpr double notable_error = 0.15;
constexpr double notable_likelihood = 0.2;

/// Relative, except near zero, where small differences do not show.
double error_of(double friction, double goal) {
  constexpr double slippery = 0.1;
  return std::abs(friction - goal) / (std::max(friction, goal) + slippery);
}

/// Coordinate descent: each collider in turn takes the value that serves its own goals best.
class Fitter {
 public:
  Fitter(Scene& scene, double Surface::*field, Mixing mixing, std::span<const FrictionGoal> goals)
      : mixing_(mixing) {
    std::vector<std::size_t> first_of_body;
    for (Body& body : scene.bodies) {
      first_of_body.push_back(values_.size());
      for (Collider& collider : body.colliders) {
        order_[body.type == BodyType::dynamic ? 0 : 1].push_back(values_.size());
        values_.push_back(&(collider.surface.*field));
      }
    }
    const auto index = [&](ColliderRef ref) { return first_of_body[ref.body] + ref.collider; };
    ends_.assign(values_.size() + 1, 0);
    for (const FrictionGoal& goal : goals) {
      ++ends_[index(goal.pair.a) + 1];
      ++ends_[index(goal.pair.b) + 1];
    }
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    wishes_.resize(ends_.back());
    for (const auto& [pair, friction] : goals) {
      wishes_[ends_[index(pair.a)]++] = {values_[index(pair.b)], friction, pair.likelihood};
      wishes_[ends_[index(pair.b)]++] = {values_[index(pair.a)], friction, pair.likelihood};
    }
  }

  void run() {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const auto wishes = wishes_of(i);
      if (wishes.empty()) continue;
      // Under the minimum rule this start denies no pair its friction.
      *values_[i] = std::max_element(wishes.begin(), wishes.end(), [](auto& a, auto& b) {
                      return a.friction < b.friction;
                    })->friction;
    }
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      bool changed = false;
      for (const auto& group : order_) {
        for (const std::size_t i : group) changed |= improve(i);
      }
      if (!changed) break;
    }
  }

 private:
  struct Wish {
    const double* partner;
    double friction;
    double weight;
  };

  std::span<Wish> wishes_of(std::size_t i) {
    return {wishes_.data() + (i == 0 ? 0 : ends_[i - 1]), wishes_.data() + ends_[i]};
  }

  double cost(std::span<const Wish> wishes, double value) const {
    double total = 0;
    for (const Wish& wish : wishes) {
      total += wish.weight * error_of(mix(mixing_, value, *wish.partner), wish.friction);
    }
    return total;
  }

  bool improve(std::size_t i) {
    const auto wishes = wishes_of(i);
    const double before = *values_[i];
    double least = cost(wishes, before);
    if (least == 0) return false;
    std::stable_sort(wishes.begin(), wishes.end(),
                     [](const Wish& a, const Wish& b) { return a.weight > b.weight; });
    tried_.assign(1, before);
    for (const Wish& wish : wishes) {
      const bool by_product = mixing_ == Mixing::geometric_mean && *wish.partner > 0;
      const double value = by_product ? square(wish.friction) / *wish.partner : wish.friction;
      if (std::find(tried_.begin(), tried_.end(), value) != tried_.end()) continue;
      if (tried_.size() > values_tried) break;
      tried_.push_back(value);
      if (const double total = cost(wishes, value); total < least) {
        least = total;
        *values_[i] = value;
      }
    }
    return *values_[i] != before;
  }

  Mixing mixing_;
  std::vector<double*> values_;
  // What moves gives way first, since terrain must also suit bodies that the game adds.
  std::array<std::vector<std::size_t>, 2> order_;
  std::vector<std::size_t> ends_;  // of each collider's run in `wishes_`
  std::vector<Wish> wishes_;
  std::vector<double> tried_;
};

}  // namespace

std::vector<FrictionMiss> fit_friction(Scene& scene, double Surface::*field, Mixing mixing,
                                       std::span<const FrictionGoal> goals) {
  Fitter(scene, field, mixing, goals).run();

  std::vector<FrictionMiss> worst(scene.bodies.size());
  const auto error = [](const FrictionMiss& miss) {
    return error_of(miss.achieved, miss.goal.friction);
  };
  for (const FrictionGoal& goal : goals) {
    const auto& [a, b, likelihood] = goal.pair;
    if (likelihood < notable_likelihood) continue;
    const FrictionMiss miss{goal, mix(mixing, collider_at(scene, a).surface.*field,
                                      collider_at(scene, b).surface.*field)};
    FrictionMiss& slot = worst[scene.bodies[a.body].type == BodyType::dynamic ? a.body : b.body];
    if (error(miss) > error(slot)) slot = miss;
  }
  std::erase_if(worst, [&](const FrictionMiss& miss) { return error(miss) < notable_error; });
  return worst;
}

}  // namespace fx2dio
