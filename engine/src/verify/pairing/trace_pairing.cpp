#include "verify/pairing/trace_pairing.hpp"

#include <algorithm>

#include "geometry/box_tree.hpp"
#include "geometry/shapes.hpp"
#include "verify/pairing/figures.hpp"
#include "verify/pairing/shift.hpp"

namespace fx2dio::comparison {
namespace {

class TraceMatcher {
 public:
  TraceMatcher(const Scene& scene, const Trace& trace, double reach)
      : scene_(scene),
        trace_(trace),
        reach_(reach),
        rows_(scene.bodies.size(), no_index),
        taken_(trace.bodies.size()) {
    Both<std::vector<Landmark>> landmarks;
    for (const Body& body : scene.bodies) {
      landmarks[0].push_back({world_center(body), 0, plain_name(body.name)});
      if (local_center(body) != Vec2{})
        landmarks[0].push_back({body.pose.position, 0, plain_name(body.name)});
    }
    std::vector<Bounds> starts;
    for (int row = 0; row < std::ssize(trace.bodies); ++row) {
      starts.emplace_back();
      if (!std::isfinite(length(start(row)))) continue;
      starts.back().include(start(row));
      landmarks[1].push_back({start(row), 0, plain_name(trace.bodies[row])});
    }
    shift_ = find_shift(landmarks, reach);
    tree_ = BoxTree(starts);
  }

  TracePairing run() {
    const bool same_count = trace_.bodies.size() == rows_.size();
    match_in_place(
        [&](int body, int row) { return same_name(body, row) && (row == body || !same_count); });
    match_in_place([&](int body, int row) { return same_count && row == body; });
    match_in_place([&](int body, int row) { return same_name(body, row); });
    const auto named_after = [&](int body, int row) {
      const std::string& name = scene_.bodies[body].name;
      return !name.empty() && plain_name(trace_.bodies[row]).starts_with(plain_name(name));
    };
    const auto any = [&](int body, int) { return can_move(scene_.bodies[body]); };
    match_pieces([&](int body, int row) { return same_name(body, row); });
    match_in_place(named_after);
    match_pieces(named_after);
    match_in_place(any, shift_ != Vec2{});
    match_pieces(any);
    return {shift_, rows_, strangers()};
  }

 private:
  /// A conversion, which shifts its level, has links and pieces by right.
  std::vector<int> strangers() const {
    std::vector<int> rows;
    for (int row = 0; row < std::ssize(taken_) && shift_ == Vec2{}; ++row) {
      if (!taken_[row] &&
          trace_.samples.back().states[row].pose != trace_.samples.front().states[row].pose)
        rows.push_back(row);
    }
    return rows;
  }

  Vec2 start(int row) const { return trace_.samples.front().states[row].pose.position; }

  bool same_name(int body, int row) const {
    return plain_name(trace_name(scene_, body)) == plain_name(trace_.bodies[row]);
  }

  template <class Match>
  void match_in_place(const Match& match, bool by_center = false) {
    for (int body = 0; body < std::ssize(rows_); ++body) {
      if (rows_[body] != no_index) continue;
      std::pair best{unlimited, no_index};
      for (const Vec2 own :
           {scene_.bodies[body].pose.position, world_center(scene_.bodies[body])}) {
        // A conversion puts origins at centres, and links at what were origins.
        if (by_center && own != world_center(scene_.bodies[body])) continue;
        const Vec2 place = own + shift_;
        tree_.for_each_within(Bounds{place, place}.grown(reach_), [&](int row) {
          if (!taken_[row] && match(body, row))
            best = std::min(best, {distance(place, start(row)), row});
          return true;
        });
      }
      claim(body, best.second);
    }
  }

  /// A body that a conversion cut up has no row at its centre, but has pieces within its bounds.
  /// The main one has the shortest name.
  template <class Match>
  void match_pieces(const Match& match) {
    for (int body = 0; body < std::ssize(rows_) && shift_ != Vec2{}; ++body) {
      const Body& own = scene_.bodies[body];
      if (rows_[body] != no_index || !can_move(own)) continue;
      const Bounds bounds = bounds_of(own).grown(reach_);
      std::tuple best{std::string::npos, unlimited, no_index};
      tree_.for_each_within({bounds.lower + shift_, bounds.upper + shift_}, [&](int row) {
        if (taken_[row] || !match(body, row)) return true;
        best = std::min(best, {trace_.bodies[row].size(),
                               distance(world_center(own) + shift_, start(row)), row});
        return true;
      });
      claim(body, std::get<2>(best));
    }
  }

  void claim(int body, int row) {
    rows_[body] = row;
    if (row != no_index) taken_[row] = true;
  }

  const Scene& scene_;
  const Trace& trace_;
  double reach_;
  Vec2 shift_;
  BoxTree tree_;
  std::vector<int> rows_;
  std::vector<bool> taken_;
};

}  // namespace

TracePairing pair_rows(const Scene& scene, const Trace& trace, double reach) {
  return TraceMatcher(scene, trace, reach).run();
}

}  // namespace fx2dio::comparison
