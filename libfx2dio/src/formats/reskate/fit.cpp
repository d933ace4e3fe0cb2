// Capsules are added one at a time where they gain most area, and each is improved by a compass
// search (Hooke and Jeeves, 1961). Running sums along the raster's rows make a trial cheap.
#include "formats/reskate/fit.hpp"

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <limits>

#include "formats/reskate/raster.hpp"
#include "formats/reskate/reskate.hpp"
#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"

namespace fx2dio::reskate {
namespace {

constexpr int side = Raster::side;
/// A bulge makes a flat side rock, so area outside the shapes costs more than a hollow within.
constexpr double bulge_cost = 5;
/// A capsule that gains less than this share of the area is not worth having.
constexpr double least_gain = 0.001;
constexpr int seeds_per_capsule = 5;

template <class Shapes>
Raster painted(const Bounds& bounds, const Shapes& shapes) {
  Raster raster(bounds);
  for (const auto& shape : shapes) raster.paint(shape);
  return raster;
}

/// What a further capsule gains, in cells, beside those that are placed already.
class Gain {
 public:
  Gain(const Raster& target, std::span<const Capsule> placed) : target_(target) {
    const Raster covered = painted(target.bounds(), placed);
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        const double inside = target.at(row, column);
        const double worth = std::max(inside - covered.at(row, column), 0.0) -
                             bulge_cost * (1 - std::max(inside, covered.at(row, column)));
        sums_[row][column + 1] = sums_[row][column] + worth;
        if (worth > 0.25) open_cells_.push_back(target.center_of(row, column));
      }
    }
  }

  const std::vector<Vec2>& open_cells() const { return open_cells_; }

  double of(const Capsule& capsule) const {
    const Shape shape = capsule;
    const Bounds box = bounds_of(shape);
    const Vec2 low = box.lower - target_.bounds().lower;
    const Vec2 high = box.upper - target_.bounds().lower;
    const Vec2 room = target_.bounds().size();
    if (low.x < 0 || low.y < 0 || high.x > room.x || high.y > room.y) {
      return -std::numeric_limits<double>::infinity();
    }
    double gain = 0;
    const Raster::Spans spans = target_.spans_of(shape);
    for (int row = spans.first; row < spans.end; ++row) {
      gain += sum_to(row, spans.columns[row].upper) - sum_to(row, spans.columns[row].lower);
    }
    return gain;
  }

 private:
  double sum_to(int row, double column) const {
    const int whole = std::min(static_cast<int>(column), side - 1);
    return sums_[row][whole] + (column - whole) * (sums_[row][whole + 1] - sums_[row][whole]);
  }

  const Raster& target_;
  std::array<std::array<double, side + 1>, side> sums_{};
  std::vector<Vec2> open_cells_;
};

/// Moves an end, or moves both while one side stays put, which lets a capsule grow along a wall.
auto neighbours(const Capsule& capsule, double step) {
  boost::container::static_vector<Capsule, 14> moved;
  const auto add = [&](Vec2 a, Vec2 b, double growth) {
    moved.push_back({capsule.a + a, capsule.b + b,
                     std::clamp(capsule.radius + growth, radius_range.lower, radius_range.upper)});
  };
  const Vec2 axis = capsule.a == capsule.b ? Vec2{1, 0} : normalized(capsule.b - capsule.a);
  for (const double size : {step, -step}) {
    const Vec2 along = size * axis;
    const Vec2 across = perpendicular(along);
    for (const Vec2 shift : {along, across}) {
      add(shift, {}, 0);
      add({}, shift, 0);
    }
    add(along, -along, size);
    add(along + across, across - along, size);
    add(along - across, -across - along, size);
  }
  return moved;
}

Capsule improved(Capsule capsule, const Gain& gain, Vec2 cell) {
  constexpr double least_improvement = 0.01;  // cells
  double best = gain.of(capsule);
  for (double step = 8 * std::max(cell.x, cell.y); step > std::min(cell.x, cell.y) / 4;) {
    const double before = best;
    for (const Capsule& trial : neighbours(capsule, step)) {
      const double value = gain.of(trial);
      if (value < best + least_improvement) continue;
      best = value;
      capsule = trial;
    }
    if (best == before) step /= 2;
  }
  return capsule;
}

/// The best capsule that grows from any of a few open cells, if it gains over `least`.
std::optional<Capsule> best_addition(const Raster& target, const Gain& gain, double least) {
  const std::vector<Vec2>& open = gain.open_cells();
  const Vec2 cell = target.cell_size();
  const double radius =
      std::clamp(std::min(cell.x, cell.y) / 2, radius_range.lower, radius_range.upper);
  std::optional<Capsule> best;
  for (int seed = 0; seed < seeds_per_capsule && !open.empty(); ++seed) {
    // Steps of the golden ratio spread the seeds without lining them up in one column.
    const Vec2 start = open[open.size() * std::fmod(0.5 + seed * std::numbers::phi, 1.0)];
    const Capsule grown = improved({start, start, radius}, gain, cell);
    const double gained = gain.of(grown);
    if (gained <= least) continue;
    least = gained;
    best = grown;
  }
  return best;
}

/// The sum over all cells of the difference between two rasters.
double difference(const Raster& a, const Raster& b) {
  double sum = 0;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      sum += std::abs(a.at(row, column) - b.at(row, column));
    }
  }
  return sum;
}

/// The fit has made the most of the target's rows, so its error is counted on rows between them.
double area_error(const Raster& target, std::span<const Shape> shapes,
                  std::span<const Shape> fitted) {
  constexpr int passes = 8;
  double differing = 0;
  double area = 0;
  for (int pass = 0; pass < passes; ++pass) {
    const Vec2 shift = ((pass + 0.5) / passes - 0.5) * target.cell_size();
    const Bounds bounds{target.bounds().lower + shift, target.bounds().upper + shift};
    const Raster wanted = painted(bounds, shapes);
    differing += difference(wanted, painted(bounds, fitted));
    area += difference(wanted, Raster(bounds));
  }
  return differing / std::max(area, 1.0);
}

/// How far the outline of `inner` reaches beyond `outer`, sampled at its corners and sides.
double overhang(std::span<const Shape> inner, std::span<const Shape> outer) {
  constexpr int directions = 16;
  constexpr int stops = 4;
  double furthest = 0;
  const auto sample = [&](Vec2 point) {
    double nearest = std::numeric_limits<double>::infinity();
    for (const Shape& shape : outer) nearest = std::min(nearest, signed_distance(shape, point));
    furthest = std::max(furthest, nearest);
  };
  for (const Shape& shape : inner) {
    const Core core(shape);
    for (std::size_t i = 0; i < core.segment_count(); ++i) {
      const auto [from, to] = core.segment(i);
      for (int stop = 0; stop <= stops; ++stop) {
        for (int turn = 0; turn < (core.radius() > 0 ? directions : 1); ++turn) {
          sample(from + stop * (to - from) / stops +
                 rotated({core.radius(), 0}, 2 * pi * turn / directions));
        }
      }
    }
  }
  return furthest;
}

/// The shapes themselves, when they are few enough and all round.
std::optional<Fit> exact_fit(std::span<const Shape> shapes) {
  Fit fit;
  for (const Shape& shape : shapes) {
    const Core core(shape);
    const bool allowed = core.radius() >= radius_range.lower && core.radius() <= radius_range.upper;
    if (core.filled() || !allowed || fit.capsules.size() == max_capsules) return {};
    fit.capsules.push_back({core.points().front(), core.points().back(), core.radius()});
  }
  return fit;
}

}  // namespace

Fit fit_capsules(std::span<const Shape> shapes) {
  if (auto fit = exact_fit(shapes)) return *fit;

  const Raster target = raster_of(shapes);
  const double area = difference(target, Raster(target.bounds()));
  std::vector<Capsule> capsules;
  while (capsules.size() < max_capsules) {
    const auto added = best_addition(target, Gain(target, capsules), least_gain * area);
    if (!added) break;
    capsules.push_back(*added);
  }
  // Each was placed without knowing the later ones.
  for (std::size_t i = 0; i < 2 * capsules.size(); ++i) {
    std::rotate(capsules.begin(), capsules.begin() + 1, capsules.end());
    const Gain gain(target, std::span(capsules).first(capsules.size() - 1));
    capsules.back() = improved(capsules.back(), gain, target.cell_size());
  }
  if (capsules.empty()) {  // the shapes are thinner than any capsule
    const Bounds box = bounds_of(shapes.front());
    capsules.push_back(
        {{box.lower.x, box.center().y}, {box.upper.x, box.center().y}, radius_range.lower});
  }

  const std::vector<Shape> fitted(capsules.begin(), capsules.end());
  return {capsules, area_error(target, shapes, fitted),
          std::max(overhang(shapes, fitted), overhang(fitted, shapes))};
}

}  // namespace fx2dio::reskate
