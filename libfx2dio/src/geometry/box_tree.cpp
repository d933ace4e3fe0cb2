#include "geometry/box_tree.hpp"

#include <algorithm>

namespace fx2dio {

struct BoxTree::Branch {
  std::size_t begin;
  std::size_t end;

  std::size_t size() const { return end - begin; }
  std::size_t middle() const { return begin + size() / 2; }
  Branch left() const { return {begin, middle()}; }
  Branch right() const { return {middle(), end}; }
};

BoxTree::BoxTree(std::vector<Bounds> boxes) : boxes_(std::move(boxes)) {
  for (std::size_t i = 0; i < boxes_.size(); ++i) {
    if (!boxes_[i].empty()) order_.push_back(static_cast<int>(i));
  }
  unions_.resize(order_.size());
  if (!order_.empty()) build({0, order_.size()});
}

void BoxTree::for_each_within(const Bounds& region, const std::function<bool(int)>& visit) const {
  if (!order_.empty()) search({0, order_.size()}, region, visit);
}

void BoxTree::for_each_overlap(const std::function<bool(int, int)>& visit) const {
  if (!order_.empty()) within({0, order_.size()}, visit);
}

const Bounds& BoxTree::bounds(Branch branch) const {
  return branch.size() == 1 ? boxes_[order_[branch.begin]] : unions_[branch.middle()];
}

void BoxTree::build(Branch branch) {
  if (branch.size() == 1) return;
  Bounds centers;
  for (std::size_t i = branch.begin; i < branch.end; ++i) {
    centers.include(boxes_[order_[i]].center());
    unions_[branch.middle()].include(boxes_[order_[i]]);
  }
  const auto axis = centers.size().x >= centers.size().y ? &Vec2::x : &Vec2::y;
  int* const first = order_.data();
  std::nth_element(
      first + branch.begin, first + branch.middle(), first + branch.end, [&](int a, int b) {
        return std::pair(boxes_[a].center().*axis, a) < std::pair(boxes_[b].center().*axis, b);
      });
  build(branch.left());
  build(branch.right());
}

bool BoxTree::search(Branch branch, const Bounds& region,
                     const std::function<bool(int)>& visit) const {
  if (!bounds(branch).overlaps(region)) return true;
  if (branch.size() == 1) return visit(order_[branch.begin]);
  return search(branch.left(), region, visit) && search(branch.right(), region, visit);
}

bool BoxTree::within(Branch branch, const std::function<bool(int, int)>& visit) const {
  return branch.size() == 1 || (within(branch.left(), visit) && within(branch.right(), visit) &&
                                between(branch.left(), branch.right(), visit));
}

bool BoxTree::between(Branch a, Branch b, const std::function<bool(int, int)>& visit) const {
  if (!bounds(a).overlaps(bounds(b))) return true;
  if (a.size() < b.size()) std::swap(a, b);
  if (a.size() > 1) return between(a.left(), b, visit) && between(a.right(), b, visit);
  const auto [low, high] = std::minmax(order_[a.begin], order_[b.begin]);
  return visit(low, high);
}

}  // namespace fx2dio
