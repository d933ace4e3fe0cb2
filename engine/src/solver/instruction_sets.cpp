#include "solver/contacts/kernel.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/instruction_sets.cpp"
#include <hwy/foreach_target.h>

#include "solver/impulse/contacts-inl.hpp"
#include "solver/xpbd/contacts-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace fx2dio::solver::HWY_NAMESPACE {

template <class D>
std::unique_ptr<ContactKernel> make_kernel_for(const Rules& rules, Bodies& bodies) {
  if (rules.method == Method::xpbd) return std::make_unique<XpbdKernel<D>>(rules, bodies);
  return std::make_unique<ImpulseKernel<D>>(rules, bodies);
}

inline std::unique_ptr<ContactKernel> make_kernel(Lanes lanes, const Rules& rules, Bodies& bodies) {
  return lanes == Lanes::wide ? make_kernel_for<hn::ScalableTag<float>>(rules, bodies)
                              : make_kernel_for<hn::CappedTag<float, 4>>(rules, bodies);
}

}  // namespace fx2dio::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fx2dio::solver {

// The compiler's own test of the processor spares every program Highway's shared library.
std::span<const InstructionSet> instruction_sets() {
  static const std::vector<InstructionSet> sets = [] {
    std::vector<InstructionSet> found;
#if HWY_TARGETS & HWY_AVX3
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw"))
      found.push_back({"avx512", N_AVX3::make_kernel});
#endif
#if HWY_TARGETS & HWY_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
      found.push_back({"avx2", N_AVX2::make_kernel});
#endif
#if HWY_TARGETS & HWY_SSE4
    if (__builtin_cpu_supports("sse4.2")) found.push_back({"sse4", N_SSE4::make_kernel});
#endif
    found.push_back({"baseline", HWY_STATIC_DISPATCH(make_kernel)});
    return found;
  }();
  return sets;
}

}  // namespace fx2dio::solver
#endif
