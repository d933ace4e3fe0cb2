// Highway includes this file once for each instruction set, and this guard allows that.
#if defined(FX2DIO_BATCHES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FX2DIO_BATCHES_INL
#undef FX2DIO_BATCHES_INL
#else
#define FX2DIO_BATCHES_INL
#endif

#include "solver/contacts/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace fx2dio::solver::HWY_NAMESPACE {

/// One direction at one point of a contact. With no mass and no impulse it changes no bit, so a
/// contact of one point gives the same result whether or not its batch has second points.
template <class F>
struct Axis {
  F lever_a;
  F lever_b;
  F mass;
  F impulse;
};

/// One contact in each lane.
template <class D>
struct alignas(sizeof(hn::Vec<D>)) Batch {
  using F = hn::Vec<D>;

  int a[Records<D>::width];
  int b[Records<D>::width];
  F inverse_mass_a, inverse_inertia_a, inverse_mass_b, inverse_inertia_b;
  Vecs<F> normal;
  Axis<F> push[2];
  Axis<F> rub[2];  ///< along the normal turned anticlockwise
  F bounce[2];     ///< the speed at which each point is to part
  F static_friction, dynamic_friction;
  F response[3];  ///< the two points' inverse mass matrix: first, shared, second
  F per_determinant;
  bool paired;  ///< whether any lane has two points
};

/// The velocities of a batch's bodies, while they are in registers.
template <class D>
class Motion {
 public:
  using F = hn::Vec<D>;

  HWY_INLINE Motion(const Batch<D>& batch, Twist* velocities)
      : batch_(batch),
        velocities_(velocities),
        a_(Records<D>::gather(velocities, batch.a)),
        b_(Records<D>::gather(velocities, batch.b)) {}

  HWY_INLINE void store() {
    a_.high.y = b_.high.y = hn::Zero(D());
    Records<D>::scatter(a_, velocities_, batch_.a);
    Records<D>::scatter(b_, velocities_, batch_.b);
  }

  /// About the most that any speed has been changed.
  HWY_INLINE F unrest() const { return largest_change_ * batch_.response[0]; }

  HWY_INLINE F parting(const Axis<F>& axis) const {
    return dot(batch_.normal, b_.low - a_.low) + turning(axis);
  }
  HWY_INLINE F sliding(const Axis<F>& axis) const {
    return cross(batch_.normal, b_.low - a_.low) + turning(axis);
  }
  /// These bring the impulse that the axis has given up to `total`.
  HWY_INLINE void push(Axis<F>& axis, F total) { raise(axis, total, batch_.normal); }
  HWY_INLINE void rub(Axis<F>& axis, F total) {
    raise(axis, total, {hn::Neg(batch_.normal.y), batch_.normal.x});
  }

 private:
  HWY_INLINE F turning(const Axis<F>& axis) const {
    return b_.high.x * axis.lever_b - a_.high.x * axis.lever_a;
  }

  HWY_INLINE void raise(Axis<F>& axis, F total, const Vecs<F>& direction) {
    const F change = total - axis.impulse;
    axis.impulse = total;
    largest_change_ = hn::Max(largest_change_, hn::Abs(change));
    a_.low = a_.low - change * (batch_.inverse_mass_a * direction);
    b_.low = b_.low + change * (batch_.inverse_mass_b * direction);
    a_.high.x = a_.high.x - change * (batch_.inverse_inertia_a * axis.lever_a);
    b_.high.x = b_.high.x + change * (batch_.inverse_inertia_b * axis.lever_b);
  }

  const Batch<D>& batch_;
  Twist* velocities_;
  Quads<F> a_;
  Quads<F> b_;
  F largest_change_ = hn::Zero(D());
};

/// What both methods do alike. `Method` is the class that derives from it. Its `shape` sets a
/// batch's normal and arms and returns the lanes that have two points, and its `solve` makes one
/// pass over a batch.
template <class D, class Method>
class BatchKernel : public ContactKernel {
 public:
  BatchKernel(const Rules& rules, Bodies& bodies) : rules_(rules), bodies_(bodies) {}

  int width() const final { return R::width; }

  void prepare(std::span<const int> lanes, std::span<Contact> contacts, bool warm) final {
    begin(lanes, contacts);
    for (Batch<D>& batch : batches()) {
      load_bodies(batch);
      finish(batch, method().shape(batch), warm);
    }
  }

  float solve_velocities() final {
    F unrest = R::all(0);
    Twist* velocities = bodies_.velocities.data();
    for (Batch<D>& batch : batches()) {
      Motion<D> motion(batch, velocities);
      method().solve(batch, motion);
      motion.store();
      unrest = hn::Max(unrest, motion.unrest());
    }
    return hn::GetLane(hn::MaxOfLanes(D(), unrest));
  }

  void warm_start() final {
    for (Batch<D>& batch : batches()) {
      Motion<D> motion(batch, bodies_.velocities.data());
      for (int point = 0; point < (batch.paired ? 2 : 1); ++point) {
        const F push = batch.push[point].impulse;
        const F rub = batch.rub[point].impulse;
        batch.push[point].impulse = batch.rub[point].impulse = R::all(0);
        motion.push(batch.push[point], push);
        motion.rub(batch.rub[point], rub);
      }
      motion.store();
    }
  }

  void store_impulses() final {
    for (const Batch<D>& batch : batches()) {
      R::template scatter<sizeof(Contact)>({{batch.push[0].impulse, batch.push[1].impulse},
                                            {batch.rub[0].impulse, batch.rub[1].impulse}},
                                           &contacts_->impulses, lanes_of(batch));
    }
  }

 protected:
  using R = Records<D>;
  using F = hn::Vec<D>;
  using Mask = hn::Mask<D>;

  HWY_INLINE std::span<Batch<D>> batches() { return {batches_.data(), lanes_.size() / R::width}; }

  template <class Part>
  HWY_INLINE Quads<F> read(const Batch<D>& batch, Part Contact::*part) const {
    return R::template gather<sizeof(Contact)>(&(contacts_->*part), lanes_of(batch));
  }

  /// How fast one axis moves for a unit impulse along another of the same direction.
  static HWY_INLINE F response(const Batch<D>& batch, const Axis<F>& one, const Axis<F>& other) {
    return batch.inverse_mass_a + batch.inverse_mass_b +
           batch.inverse_inertia_a * one.lever_a * other.lever_a +
           batch.inverse_inertia_b * one.lever_b * other.lever_b;
  }

  static HWY_INLINE void set_arms(Batch<D>& batch, int point, const Vecs<F>& arm_a,
                                  const Vecs<F>& arm_b) {
    Axis<F>& push = batch.push[point];
    Axis<F>& rub = batch.rub[point];
    push = {cross(arm_a, batch.normal), cross(arm_b, batch.normal), R::all(0), R::all(0)};
    rub = {dot(arm_a, batch.normal), dot(arm_b, batch.normal), R::all(0), R::all(0)};
    batch.response[2 * point] = response(batch, push, push);
    push.mass = R::reciprocal(batch.response[2 * point]);
    rub.mass = R::reciprocal(response(batch, rub, rub));
  }

  /// Lets one point push as hard as it needs to, and never pull.
  static HWY_INLINE F push_needed(const Motion<D>& motion, const Axis<F>& axis, F bounce, F mass) {
    return hn::Max(axis.impulse - mass * (motion.parting(axis) - bounce), R::all(0));
  }

  const Rules& rules() const { return rules_; }
  Bodies& bodies() const { return bodies_; }

 private:
  HWY_INLINE const Method& method() const { return static_cast<const Method&>(*this); }

  void begin(std::span<const int> lanes, std::span<Contact> contacts) {
    lanes_ = lanes;
    contacts_ = contacts.data();
    const std::size_t count = lanes.size() / R::width;
    if (batches_.size() < count) {
      batches_.clear();
      batches_.reserve(count + count / 8);
      batches_.resize(batches_.capacity());
    }
  }

  HWY_INLINE void load_bodies(Batch<D>& batch) const {
    const int* lanes = lanes_of(batch);
    for (int lane = 0; lane < R::width; ++lane) {
      batch.a[lane] = contacts_[lanes[lane]].body_a;
      batch.b[lane] = contacts_[lanes[lane]].body_b;
    }
    const Quads<F> a = R::gather(bodies_.mobilities.data(), batch.a);
    const Quads<F> b = R::gather(bodies_.mobilities.data(), batch.b);
    batch.inverse_mass_a = a.low.x;
    batch.inverse_inertia_a = a.high.x;
    batch.inverse_mass_b = b.low.x;
    batch.inverse_inertia_b = b.high.x;
  }

  /// Once the arms are set: takes the surface and old impulses, and drops unwanted second points.
  HWY_INLINE void finish(Batch<D>& batch, Mask paired, bool warm) const {
    const Quads<F> grip = read(batch, &Contact::grip);
    batch.static_friction = grip.low.x;
    batch.dynamic_friction = grip.low.y;
    if (warm) {
      const Quads<F> impulses = read(batch, &Contact::impulses);
      batch.push[0].impulse = impulses.low.x;
      batch.rub[0].impulse = impulses.high.x;
      batch.push[1].impulse = hn::IfThenElseZero(paired, impulses.low.y);
      batch.rub[1].impulse = hn::IfThenElseZero(paired, impulses.high.y);
    }
    batch.push[1].mass = hn::IfThenElseZero(paired, batch.push[1].mass);
    batch.rub[1].mass = hn::IfThenElseZero(paired, batch.rub[1].mass);
    batch.paired = !hn::AllFalse(D(), paired);

    batch.bounce[0] = batch.bounce[1] = R::all(0);
    if (hn::AllTrue(D(), grip.high.x == R::all(0))) return;
    const Motion<D> motion(batch, bodies_.velocities.data());
    const F threshold = R::all(static_cast<float>(rules_.bounce_threshold));
    for (int point = 0; point < 2; ++point) {
      const F closing = hn::Neg(motion.parting(batch.push[point]));
      batch.bounce[point] = hn::IfThenElseZero(closing > threshold, grip.high.x * closing);
    }
  }

  HWY_INLINE const int* lanes_of(const Batch<D>& batch) const {
    return lanes_.data() + (&batch - batches_.data()) * R::width;
  }

  const Rules& rules_;
  Bodies& bodies_;
  std::span<const int> lanes_;
  Contact* contacts_ = nullptr;
  std::vector<Batch<D>> batches_;
};

}  // namespace fx2dio::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
