// Highway includes this file once for each instruction set, and this guard allows that.
#if defined(FX2DIO_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FX2DIO_LANES_INL
#undef FX2DIO_LANES_INL
#else
#define FX2DIO_LANES_INL
#endif

#include <hwy/highway.h>

#include "solver/contacts/kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace fx2dio::solver::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A `Vec` in each lane.
template <class F>
struct Vecs {
  F x;
  F y;
};

template <class F>
HWY_INLINE Vecs<F> operator+(const Vecs<F>& a, const Vecs<F>& b) {
  return {a.x + b.x, a.y + b.y};
}
template <class F>
HWY_INLINE Vecs<F> operator-(const Vecs<F>& a, const Vecs<F>& b) {
  return {a.x - b.x, a.y - b.y};
}
template <class F>
HWY_INLINE Vecs<F> operator*(F scale, const Vecs<F>& v) {
  return {scale * v.x, scale * v.y};
}
template <class F>
HWY_INLINE F dot(const Vecs<F>& a, const Vecs<F>& b) {
  return a.x * b.x + a.y * b.y;
}
template <class F>
HWY_INLINE F cross(const Vecs<F>& a, const Vecs<F>& b) {
  return a.x * b.y - a.y * b.x;
}
template <class F>
HWY_INLINE Vecs<F> rotate(const Vecs<F>& turn, const Vecs<F>& v) {
  return {turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y};
}

/// A record of four floats in each lane.
template <class F>
struct Quads {
  Vecs<F> low;
  Vecs<F> high;
};

/// Moves records between memory and the lanes of vectors described by `D`.
template <class D>
struct Records {
  using F = hn::Vec<D>;
  static constexpr int width = static_cast<int>(hn::MaxLanes(D()));

  static HWY_INLINE F all(float value) { return hn::Set(D(), value); }
  /// Zero where the value is not above zero.
  static HWY_INLINE F reciprocal(F value) {
    return hn::IfThenElseZero(value > all(0), all(1) / value);
  }

  /// A bit for each lane, and back.
  static HWY_INLINE unsigned bits_of(hn::Mask<D> mask) {
    std::uint8_t bytes[8]{};
    hn::StoreMaskBits(D(), mask, bytes);
    return bytes[0] | bytes[1] << 8;
  }
  static HWY_INLINE hn::Mask<D> mask_of(unsigned bits) {
    const std::uint8_t bytes[8]{static_cast<std::uint8_t>(bits),
                                static_cast<std::uint8_t>(bits >> 8)};
    return hn::LoadMaskBits(D(), bytes);
  }

  /// `first` is the record at index 0, and `stride` the bytes from one to the next.
  template <std::size_t Stride = 16>
  static HWY_INLINE Quads<F> gather(const void* first, const int* indexes) {
    const auto* base = static_cast<const float*>(first);
#if HWY_TARGET == HWY_SCALAR
    const float* record = base + indexes[0] * (Stride / sizeof(float));
    return {{all(record[0]), all(record[1])}, {all(record[2]), all(record[3])}};
#else
    return transposed(
        {{load<Stride>(D(), base, indexes), load<Stride>(D(), base, indexes + 1)},
         {load<Stride>(D(), base, indexes + 2), load<Stride>(D(), base, indexes + 3)}});
#endif
  }

  template <std::size_t Stride = 16>
  static HWY_INLINE void scatter(const Quads<F>& quads, void* first, const int* indexes) {
    auto* base = static_cast<float*>(first);
#if HWY_TARGET == HWY_SCALAR
    float* record = base + indexes[0] * (Stride / sizeof(float));
    for (const F& value : {quads.low.x, quads.low.y, quads.high.x, quads.high.y})
      *record++ = hn::GetLane(value);
#else
    const Quads<F> rows = transposed(quads);
    store<Stride>(D(), rows.low.x, base, indexes);
    store<Stride>(D(), rows.low.y, base, indexes + 1);
    store<Stride>(D(), rows.high.x, base, indexes + 2);
    store<Stride>(D(), rows.high.y, base, indexes + 3);
#endif
  }

#if HWY_TARGET != HWY_SCALAR
 private:
  // Whole records and a transposition beat the gather and scatter instructions by far.
  static HWY_INLINE Quads<F> transposed(const Quads<F>& q) {
    const D d;
    const F even_low = hn::InterleaveLower(d, q.low.x, q.high.x);
    const F odd_low = hn::InterleaveLower(d, q.low.y, q.high.y);
    const F even_high = hn::InterleaveUpper(d, q.low.x, q.high.x);
    const F odd_high = hn::InterleaveUpper(d, q.low.y, q.high.y);
    return {
        {hn::InterleaveLower(d, even_low, odd_low), hn::InterleaveUpper(d, even_low, odd_low)},
        {hn::InterleaveLower(d, even_high, odd_high), hn::InterleaveUpper(d, even_high, odd_high)}};
  }

  // The record of every fourth index, end to end.
  template <std::size_t Stride, class Part>
  static HWY_INLINE hn::Vec<Part> load(Part part, const float* base, const int* indexes) {
    if constexpr (hn::MaxLanes(Part()) == 4) {
      return hn::Load(part, base + indexes[0] * (Stride / sizeof(float)));
    } else {
      const hn::Half<Part> half;
      return hn::Combine(part, load<Stride>(half, base, indexes + hn::MaxLanes(half)),
                         load<Stride>(half, base, indexes));
    }
  }

  template <std::size_t Stride, class Part>
  static HWY_INLINE void store(Part part, hn::Vec<Part> records, float* base, const int* indexes) {
    if constexpr (hn::MaxLanes(Part()) == 4) {
      hn::Store(records, part, base + indexes[0] * (Stride / sizeof(float)));
    } else {
      const hn::Half<Part> half;
      store<Stride>(half, hn::LowerHalf(half, records), base, indexes);
      store<Stride>(half, hn::UpperHalf(half, records), base, indexes + hn::MaxLanes(half));
    }
  }
#endif
};

}  // namespace fx2dio::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
