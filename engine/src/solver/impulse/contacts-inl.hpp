// Highway includes this file once for each instruction set, and this guard allows that.
#if defined(FX2DIO_IMPULSE_CONTACTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FX2DIO_IMPULSE_CONTACTS_INL
#undef FX2DIO_IMPULSE_CONTACTS_INL
#else
#define FX2DIO_IMPULSE_CONTACTS_INL
#endif

#include "solver/contacts/batches-inl.hpp"
#include "solver/tolerances.hpp"

HWY_BEFORE_NAMESPACE();
namespace fx2dio::solver::HWY_NAMESPACE {

/// Sequential impulses (Catto, GDC 2006), with both points of a face solved together, and overlap
/// removed afterwards by nonlinear Gauss-Seidel.
template <class D>
class ImpulseKernel final : public BatchKernel<D, ImpulseKernel<D>> {
  using Base = BatchKernel<D, ImpulseKernel>;
  using R = Records<D>;
  using F = hn::Vec<D>;
  using Mask = hn::Mask<D>;

 public:
  using Base::Base;

  HWY_INLINE Mask shape(Batch<D>& batch) const {
    const Geometry geometry = geometry_of(batch);
    const Quads<F> a = R::gather(this->bodies().frames.data(), batch.a);
    const Quads<F> b = R::gather(this->bodies().frames.data(), batch.b);
    batch.normal = normal_of(geometry, a, b);
    for (int point = 0; point < 2; ++point) {
      // Impulses act midway between the two surfaces.
      const Spot spot = spot_of(geometry, point, batch.normal, a, b);
      const Vecs<F> back = (geometry.radius_b + R::all(0.5F) * spot.gap) * batch.normal;
      Base::set_arms(batch, point, spot.arm_a - back, spot.arm_b - back);
    }
    return couple_points(batch, geometry.count);
  }

  static HWY_INLINE void solve(Batch<D>& batch, Motion<D>& motion) {
    solve_friction(batch, 0, motion);
    if (batch.paired) {
      solve_friction(batch, 1, motion);
      solve_both(batch, motion);
    } else {
      Axis<F>& axis = batch.push[0];
      motion.push(axis, Base::push_needed(motion, axis, batch.bounce[0], axis.mass));
    }
  }

  float push_apart(float share, const Progress* progress) override {
    F least = R::all(0);
    for (const Batch<D>& batch : this->batches()) {
      const Mask wanted = progress != nullptr && progress->pass > 0 ? unfinished(batch, *progress)
                                                                    : hn::FirstN(D(), R::width);
      if (hn::AllFalse(D(), wanted)) continue;
      const F gap = push_apart(batch, share, wanted);
      least = hn::Min(least, gap);
      if (progress != nullptr) note_deep(batch, gap < R::all(-tolerated_overlap), *progress);
    }
    return -hn::GetLane(hn::MinOfLanes(D(), least));
  }

 private:
  struct Geometry {
    Vecs<F> normal, anchor;
    Vecs<F> points[2];
    F radius_a, radius_b, count;
  };

  /// A point of B's core, from each centre of mass, and the gap between the surfaces there.
  struct Spot {
    Vecs<F> arm_a, arm_b;
    F gap;
  };

  HWY_INLINE Geometry geometry_of(const Batch<D>& batch) const {
    const Quads<F> face = this->read(batch, &Contact::face);
    const Quads<F> points = this->read(batch, &Contact::points);
    const Quads<F> extent = this->read(batch, &Contact::extent);
    return {face.low,     face.high,    {points.low, points.high},
            extent.low.x, extent.low.y, extent.high.x};
  }

  static HWY_INLINE Vecs<F> normal_of(const Geometry& geometry, const Quads<F>& a,
                                      const Quads<F>& b) {
    const Vecs<F> of_face = rotate(a.high, geometry.normal);
    const Mask round = hn::And(dot(of_face, of_face) == R::all(0), geometry.count > R::all(0));
    if (hn::AllFalse(D(), round)) return of_face;
    const Vecs<F> between =
        (b.low - a.low) + rotate(b.high, geometry.points[0]) - rotate(a.high, geometry.anchor);
    const F distance = hn::Sqrt(dot(between, between));
    const Vecs<F> unit = R::reciprocal(distance) * between;
    return {
        hn::IfThenElse(round, hn::IfThenElse(distance > R::all(0), unit.x, R::all(1)), of_face.x),
        hn::IfThenElse(round, unit.y, of_face.y)};
  }

  static HWY_INLINE Spot spot_of(const Geometry& geometry, int point, const Vecs<F>& normal,
                                 const Quads<F>& a, const Quads<F>& b) {
    const Vecs<F> arm_b = rotate(b.high, geometry.points[point]);
    const Vecs<F> arm_a = (b.low - a.low) + arm_b;
    const F height = dot(normal, arm_a - rotate(a.high, geometry.anchor));
    return {arm_a, arm_b, height - (geometry.radius_a + geometry.radius_b)};
  }

  /// The lanes that have two points far enough apart to be told from one another.
  static HWY_INLINE Mask couple_points(Batch<D>& batch, F count) {
    constexpr float worst_condition = 1000;
    const F first = batch.response[0];
    const F shared = Base::response(batch, batch.push[0], batch.push[1]);
    const F determinant = first * batch.response[2] - shared * shared;
    const Mask paired =
        hn::And(count > R::all(1), first * first < R::all(worst_condition) * determinant);
    batch.response[1] = shared;
    batch.per_determinant = hn::IfThenElseZero(paired, R::all(1) / determinant);
    return paired;
  }

  static HWY_INLINE void solve_friction(Batch<D>& batch, int point, Motion<D>& motion) {
    Axis<F>& axis = batch.rub[point];
    const F most = batch.dynamic_friction * batch.push[point].impulse;
    const F wanted = axis.impulse - axis.mass * motion.sliding(axis);
    motion.rub(axis, hn::Max(hn::Min(wanted, most), hn::Neg(most)));
  }

  // A linear complementarity problem in two unknowns. The second point pushes what it would if
  // both did, unless the first would then pull; the first then pushes whatever is still needed.
  static HWY_INLINE void solve_both(Batch<D>& batch, Motion<D>& motion) {
    Axis<F>& first = batch.push[0];
    Axis<F>& second = batch.push[1];
    const F shared = batch.response[1];
    const F excess_first = motion.parting(first) - batch.bounce[0];
    const F excess_second = motion.parting(second) - batch.bounce[1];
    const F together = second.impulse + batch.per_determinant * (shared * excess_first -
                                                                 batch.response[0] * excess_second);
    const F alone = second.impulse - second.mass * (excess_second - shared * first.impulse);
    const F first_together =
        first.impulse +
        batch.per_determinant * (shared * excess_second - batch.response[2] * excess_first);
    const F total = hn::Max(hn::IfThenElse(first_together > R::all(0), together, alone), R::all(0));
    const F still_needed = excess_first + shared * (total - second.impulse);
    motion.push(second, total);
    motion.push(first, hn::Max(first.impulse - first.mass * still_needed, R::all(0)));
  }

  static HWY_INLINE Mask unfinished(const Batch<D>& batch, const Progress& progress) {
    unsigned bits = 0;
    for (int lane = 0; lane < R::width; ++lane)
      bits |= (progress.is_done(progress.island_of(batch.a[lane], batch.b[lane])) ? 0U : 1U)
              << lane;
    return R::mask_of(bits);
  }

  static HWY_INLINE void note_deep(const Batch<D>& batch, Mask deep, const Progress& progress) {
    for (unsigned bits = R::bits_of(deep); bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits);
      progress.ask_for_another(progress.island_of(batch.a[lane], batch.b[lane]));
    }
  }

  /// Returns each lane's least gap, or zero.
  HWY_INLINE F push_apart(const Batch<D>& batch, float share, Mask wanted) {
    Frame* frames = this->bodies().frames.data();
    const Geometry geometry = geometry_of(batch);
    Quads<F> a = R::gather(frames, batch.a);
    Quads<F> b = R::gather(frames, batch.b);
    F least = R::all(0);
    for (int point = 0; point < 2; ++point) {
      const Mask present = hn::And(wanted, geometry.count > R::all(static_cast<float>(point)));
      if (hn::AllFalse(D(), present)) break;
      const Vecs<F> normal =
          point == 0 ? normal_of(geometry, a, b) : rotate(a.high, geometry.normal);
      Spot spot = spot_of(geometry, point, normal, a, b);
      spot.gap = hn::IfThenElseZero(present, spot.gap);
      least = hn::Min(least, spot.gap);
      if (!hn::AllFalse(D(), spot.gap < R::all(-linear_slop)))
        separate(batch, spot, normal, share, a, b);
    }
    R::scatter(a, frames, batch.a);
    R::scatter(b, frames, batch.b);
    return least;
  }

  static HWY_INLINE void separate(const Batch<D>& batch, const Spot& spot, const Vecs<F>& normal,
                                  float share, Quads<F>& a, Quads<F>& b) {
    const F excess = R::all(-share) * (spot.gap + R::all(linear_slop));
    const F correction = hn::Min(hn::Max(excess, R::all(0)), R::all(max_linear_correction));
    const Axis<F> axis{cross(spot.arm_a, normal), cross(spot.arm_b, normal), R::all(0), R::all(0)};
    const F push = correction * R::reciprocal(Base::response(batch, axis, axis));
    a.low = a.low - (push * batch.inverse_mass_a) * normal;
    b.low = b.low + (push * batch.inverse_mass_b) * normal;
    a.high = turned(a.high, hn::Neg(push) * batch.inverse_inertia_a * axis.lever_a);
    b.high = turned(b.high, push * batch.inverse_inertia_b * axis.lever_b);
  }

  // The Cayley transform keeps a turn's length at 1 with no trigonometry.
  static HWY_INLINE Vecs<F> turned(const Vecs<F>& turn, F angle) {
    const F squared = R::all(0.25F) * angle * angle;
    const F scale = R::all(1) / (R::all(1) + squared);
    return rotate({(R::all(1) - squared) * scale, angle * scale}, turn);
  }
};

}  // namespace fx2dio::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
