#include "verify/pairing/shift.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "geometry/box_tree.hpp"
#include "geometry/mass.hpp"
#include "geometry/shapes.hpp"

namespace fx2dio::comparison {
namespace {

using Kind = Landmark::Kind;

constexpr std::size_t most_voters = 256;  // landmarks of A that judge a candidate
constexpr std::size_t most_named = 16;    // candidates from landmarks of the same name
constexpr std::size_t most_sized = 8;     // landmarks of A that seek their like by size
constexpr std::size_t likes_of_each = 6;
/// By kind. The terrain's two outweigh the rest together, so that a body that was moved is the
/// edit.
constexpr std::array says{0.6, 0.4, 0.5, 0.25};
/// Without it, an edit to a terrain of one piece would pass for a shift of everything else.
constexpr double favour_of_no_shift = 0.5;

/// Up to `most` indexes below `count`, evenly spread.
std::vector<std::size_t> spread(std::size_t count, std::size_t most) {
  const std::size_t taken = std::min(count, most);
  std::vector<std::size_t> indexes;
  for (std::size_t i = 0; i < taken; ++i) indexes.push_back(i * count / taken);
  return indexes;
}

void add_by_name(const Both<std::vector<Landmark>>& landmarks, std::vector<Vec2>& candidates) {
  std::map<std::string_view, Vec2> named;
  for (const Landmark& mark : landmarks[0]) {
    if (!mark.name.empty()) named.emplace(mark.name, mark.point);
  }
  std::vector<Vec2> shifts;
  for (const Landmark& mark : landmarks[1]) {
    const auto found = named.find(mark.name);
    if (found != named.end()) shifts.push_back(mark.point - found->second);
  }
  for (const std::size_t i : spread(shifts.size(), most_named)) candidates.push_back(shifts[i]);
}

void add_by_bounds(const Both<std::vector<Landmark>>& landmarks, std::vector<Vec2>& candidates) {
  Both<Bounds> bounds;
  for (const int side : sides) {
    for (const Landmark& mark : landmarks[side]) bounds[side].include(mark.point);
  }
  candidates.push_back(bounds[1].lower - bounds[0].lower);
  candidates.push_back(bounds[1].upper - bounds[0].upper);
}

void add_by_size(const Both<std::vector<Landmark>>& landmarks, std::vector<Vec2>& candidates) {
  std::vector<std::pair<double, std::size_t>> misfits(landmarks[1].size());
  const std::size_t likes = std::min(likes_of_each, misfits.size());
  for (const std::size_t i : spread(landmarks[0].size(), most_sized)) {
    const Landmark& mark = landmarks[0][i];
    for (std::size_t j = 0; j < misfits.size(); ++j) {
      misfits[j] = {std::abs(landmarks[1][j].size - mark.size), j};
    }
    std::partial_sort(misfits.begin(), misfits.begin() + likes, misfits.end());
    for (std::size_t k = 0; k < likes; ++k) {
      candidates.push_back(landmarks[1][misfits[k].second].point - mark.point);
    }
  }
}

/// The landmarks of one kind.
class Ballot {
 public:
  Ballot(const Both<std::vector<Landmark>>& all, Kind kind, double reach) : reach_(reach) {
    for (const int side : sides) {
      std::ranges::copy_if(all[side], std::back_inserter(landmarks_[side]),
                           [&](const Landmark& mark) { return mark.kind == kind; });
    }
    std::vector<Bounds> points;
    for (const Landmark& mark : landmarks_[1]) points.push_back({mark.point, mark.point});
    tree_ = BoxTree(points);
  }

  void propose(std::vector<Vec2>& candidates) const {
    if (landmarks_[0].empty() || landmarks_[1].empty()) return;
    add_by_name(landmarks_, candidates);
    add_by_bounds(landmarks_, candidates);
    add_by_size(landmarks_, candidates);
  }

  /// The share of voters that gave these votes; 1 when there are none.
  double turnout(const std::vector<Vec2>& votes) const {
    const std::size_t voters = std::min(landmarks_[0].size(), most_voters);
    return voters == 0 ? 1 : static_cast<double>(votes.size()) / static_cast<double>(voters);
  }

  /// For each voter that the candidate brings near a landmark of B, its exact shift to the nearest.
  std::vector<Vec2> votes_for(Vec2 candidate) const {
    std::vector<Vec2> votes;
    for (const std::size_t i : spread(landmarks_[0].size(), most_voters)) {
      const Vec2 from = landmarks_[0][i].point;
      const Vec2 goal = from + candidate;
      std::optional<Vec2> nearest;
      tree_.for_each_within(Bounds{goal, goal}.grown(reach_), [&](int j) {
        const Vec2 point = landmarks_[1][j].point;
        if (!nearest || distance(point, goal) < distance(*nearest, goal)) nearest = point;
        return *nearest != goal;
      });
      if (nearest) votes.push_back(*nearest - from);
    }
    return votes;
  }

 private:
  Both<std::vector<Landmark>> landmarks_;
  double reach_;
  BoxTree tree_;
};

double median(std::vector<Vec2>& points, double Vec2::*axis) {
  const auto middle = points.begin() + std::ssize(points) / 2;
  std::ranges::nth_element(points, middle, {}, axis);
  return (*middle).*axis;
}

}  // namespace

std::vector<Landmark> landmarks_of(const std::vector<Figure>& figures) {
  std::vector<Landmark> landmarks;
  Bounds terrain;
  for (int index = 0; index < std::ssize(figures); ++index) {
    const Figure& figure = figures[index];
    const Body& body = *figure.body;
    if (!body.active) continue;
    std::string name = figure.name;
    if (figure.moves && figure.cluster == index) {
      landmarks.push_back(
          {figure.cluster_center, 0, std::exchange(name, {}), Kind::center_of_mass});
    }
    for (const Collider& collider : body.colliders) {
      if (!figure.moves) terrain.include(bounds_of(collider.shape, body.pose));
      const auto add = [&](Vec2 local, double size) {
        landmarks.push_back({to_world(body.pose, local), size, std::exchange(name, {}),
                             figure.moves ? Kind::moving_collider : Kind::still});
      };
      if (!is_line(collider.shape)) {
        const MassProperties area = mass_of(collider.shape);
        add(area.center, std::sqrt(area.mass));
        continue;
      }
      const Core core(collider.shape);
      for (std::size_t i = 0; i < core.segment_count(); ++i) {
        const auto [from, to] = core.segment(i);
        add(midpoint(from, to), distance(from, to));
      }
    }
  }
  if (terrain.empty()) return landmarks;
  for (const Vec2 corner : {terrain.lower, terrain.upper})
    landmarks.push_back({.point = corner, .kind = Kind::terrain_corner});
  return landmarks;
}

Vec2 find_shift(const Both<std::vector<Landmark>>& landmarks, double reach) {
  const std::array ballots{Ballot(landmarks, Kind::still, reach),
                           Ballot(landmarks, Kind::terrain_corner, reach),
                           Ballot(landmarks, Kind::center_of_mass, reach),
                           Ballot(landmarks, Kind::moving_collider, reach)};
  std::vector<Vec2> candidates{Vec2{}};
  for (const Ballot& ballot : ballots) ballot.propose(candidates);

  std::vector<Vec2> best;
  double least_dissent = unlimited;
  for (const Vec2 candidate : candidates) {
    std::vector<Vec2> all_votes;
    double dissent = 0;
    for (std::size_t kind = 0; kind < ballots.size(); ++kind) {
      const std::vector<Vec2> votes = ballots[kind].votes_for(candidate);
      dissent += says[kind] * (1 - ballots[kind].turnout(votes));
      all_votes.insert(all_votes.end(), votes.begin(), votes.end());
    }
    if (candidate == Vec2{} && !all_votes.empty()) dissent -= favour_of_no_shift;
    if (dissent >= least_dissent) continue;
    least_dissent = dissent;
    best = std::move(all_votes);
    if (dissent <= 0) break;
  }
  if (best.empty()) return {};
  const Vec2 shift{median(best, &Vec2::x), median(best, &Vec2::y)};
  // A conversion shifts by whole metres, but moves the middles of what it reshapes a little.
  const Vec2 whole{std::round(shift.x) + 0.0, std::round(shift.y) + 0.0};
  const auto backs_it = [&](Vec2 vote) { return distance(vote, whole) < reach / 1000; };
  return std::ranges::any_of(best, backs_it) ? whole : shift;
}

}  // namespace fx2dio::comparison
