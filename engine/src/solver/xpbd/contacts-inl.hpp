// Highway includes this file once for each instruction set, and this guard allows that.
#if defined(FX2DIO_XPBD_CONTACTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FX2DIO_XPBD_CONTACTS_INL
#undef FX2DIO_XPBD_CONTACTS_INL
#else
#define FX2DIO_XPBD_CONTACTS_INL
#endif

#include "solver/contacts/batches-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace fx2dio::solver::HWY_NAMESPACE {

/// The velocity passes that end a substep: bounce, then static and dynamic friction. They know
/// nothing of joints, which is why a welded body loses its bounce.
template <class D>
class XpbdKernel final : public BatchKernel<D, XpbdKernel<D>> {
  using Base = BatchKernel<D, XpbdKernel>;
  using R = Records<D>;
  using F = hn::Vec<D>;

 public:
  using Base::Base;

  HWY_INLINE hn::Mask<D> shape(Batch<D>& batch) const {
    batch.normal = this->read(batch, &Contact::face).low;
    const Quads<F> points = this->read(batch, &Contact::points);
    const Vecs<F> a = R::gather(this->bodies().frames.data(), batch.a).low;
    const Vecs<F> b = R::gather(this->bodies().frames.data(), batch.b).low;
    Base::set_arms(batch, 0, points.low - a, points.low - b);
    Base::set_arms(batch, 1, points.high - a, points.high - b);
    return this->read(batch, &Contact::extent).high.x > R::all(1);
  }

  HWY_INLINE void solve(Batch<D>& batch, Motion<D>& motion) const {
    solve_push(batch, 0, batch.push[0].mass, motion);
    if (batch.paired) {
      solve_push(batch, 1, batch.push[1].mass, motion);
      const auto disturbed = batch.push[1].mass > R::all(0);
      solve_push(batch, 0, hn::IfThenElseZero(disturbed, batch.push[0].mass), motion);
    }
    const bool pooled = this->rules().quirks.friction_per_point;
    const F whole = batch.push[0].impulse + batch.push[1].impulse;
    solve_friction(batch, 0, pooled ? whole : batch.push[0].impulse, motion);
    if (batch.paired) solve_friction(batch, 1, pooled ? whole : batch.push[1].impulse, motion);
  }

 private:
  static HWY_INLINE void solve_push(Batch<D>& batch, int point, F mass, Motion<D>& motion) {
    Axis<F>& axis = batch.push[point];
    motion.push(axis, Base::push_needed(motion, axis, batch.bounce[point], mass));
  }

  static HWY_INLINE void solve_friction(Batch<D>& batch, int point, F load, Motion<D>& motion) {
    Axis<F>& axis = batch.rub[point];
    const F holding = axis.impulse - axis.mass * motion.sliding(axis);
    const F slipping = hn::CopySign(batch.dynamic_friction * load, holding);
    motion.rub(axis,
               hn::IfThenElse(hn::Abs(holding) > batch.static_friction * load, slipping, holding));
  }
};

}  // namespace fx2dio::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
