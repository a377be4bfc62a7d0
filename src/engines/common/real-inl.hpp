// Compiles the formulas of shaders/shared with Real as a SIMD vector, once for each of Highway's targets.
#include "core/shared.hpp"

#include <array>

#if defined(MANAFIELD_REAL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANAFIELD_REAL_INL
#undef MANAFIELD_REAL_INL
#else
#define MANAFIELD_REAL_INL
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace manafield::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using namespace shared;

using Floats = hn::CappedTag<float, kernelBlock>;
using Unsigneds = hn::RebindToUnsigned<Floats>;
using Signeds = hn::RebindToSigned<Floats>;
inline constexpr std::size_t lanes = hn::MaxLanes(Floats());

// NOLINTBEGIN(google-explicit-constructor): as in GLSL, a plain number stands for itself in every lane
struct Real {
    hn::Vec<Floats> v;
    SHARED Real(hn::Vec<Floats> vector) : v(vector) {}
    Real() = default;
    SHARED Real(float value) : v(hn::Set(Floats(), value)) {}
};

struct Whole {
    hn::Vec<Unsigneds> v;
    SHARED Whole(hn::Vec<Unsigneds> vector) : v(vector) {}
    SHARED Whole(uint value) : v(hn::Set(Unsigneds(), value)) {}
};
// NOLINTEND(google-explicit-constructor)

struct Real2 {
    Real x, y;
    SHARED Real2(Real first, Real second) : x(first), y(second) {}
};

struct Real3 {
    Real x, y, z;
    SHARED Real3(Real first, Real second, Real third) : x(first), y(second), z(third) {}
};

// clang-format off
SHARED Real load(const float* from) { return hn::LoadU(Floats(), from); }
SHARED Whole load(const uint* from) { return hn::LoadU(Unsigneds(), from); }
SHARED void store(Real a, float* to) { hn::StoreU(a.v, Floats(), to); }
SHARED void store(Whole a, uint* to) { hn::StoreU(a.v, Unsigneds(), to); }

SHARED Real operator+(Real a, Real b) { return hn::Add(a.v, b.v); }
SHARED Real operator-(Real a, Real b) { return hn::Sub(a.v, b.v); }
SHARED Real operator*(Real a, Real b) { return hn::Mul(a.v, b.v); }
SHARED Real operator/(Real a, Real b) { return hn::Div(a.v, b.v); }
SHARED Real operator-(Real a) { return hn::Neg(a.v); }
SHARED Real min(Real a, Real b) { return hn::Min(a.v, b.v); }
SHARED Real max(Real a, Real b) { return hn::Max(a.v, b.v); }
SHARED Real abs(Real a) { return hn::Abs(a.v); }
SHARED Real sqrt(Real a) { return hn::Sqrt(a.v); }
SHARED Real log2(Real a) { return hn::Log2(Floats(), a.v); }
SHARED Real roundEven(Real a) { return hn::Round(a.v); }

SHARED Real2 operator+(Real2 a, Real2 b) { return {a.x + b.x, a.y + b.y}; }
SHARED Real2 operator-(Real2 a, Real2 b) { return {a.x - b.x, a.y - b.y}; }
SHARED Real2 operator*(Real2 a, Real b) { return {a.x * b, a.y * b}; }

SHARED Whole operator+(Whole a, Whole b) { return hn::Add(a.v, b.v); }
SHARED Whole operator-(Whole a, Whole b) { return hn::Sub(a.v, b.v); }
SHARED Whole operator*(Whole a, Whole b) { return hn::Mul(a.v, b.v); }
SHARED Whole operator|(Whole a, Whole b) { return hn::Or(a.v, b.v); }
SHARED Whole operator>>(Whole a, uint bits) { return hn::ShiftRightSame(a.v, static_cast<int>(bits)); }
SHARED Real toSigned(Whole a) { return hn::ConvertTo(Floats(), hn::BitCast(Signeds(), a.v)); }
SHARED Whole nearestWhole(Real a) { return hn::BitCast(Unsigneds(), hn::NearestInt(a.v)); }
// clang-format on

SHARED Real zeroIfNegative(Real test, Real value) {
    return hn::IfThenZeroElse(hn::Lt(test.v, hn::Zero(Floats())), value.v);
}

SHARED Real zeroUnlessAmong(Whole polarity, uint polarities, Real value) {
    const auto among = hn::TestBit(hn::Shr(Whole(polarities).v, polarity.v), Whole(1U).v);
    return hn::IfThenElseZero(hn::RebindMask(Floats(), among), value.v);
}

/// To 4e-4, or with one Newton step to 2e-7.
SHARED Real inverseRoot(Real value, bool exact) {
    if (HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 ||
        !HWY_ARCH_X86) // their estimates are far coarser
        return 1.0f / sqrt(value);
    const Real estimate = hn::ApproximateReciprocalSqrt(value.v);
    return exact ? estimate * (1.5f - 0.5f * estimate * (value * estimate)) : estimate;
}

/// To 1e-4, or to 2e-7, and exactly 1 at 0. The polynomials are minimax fits of 2^x on [-1/2, 1/2].
SHARED Real powerOfTwo(Real exponent, bool exact) {
    constexpr float rounder = 0x1.8p23f; // adding it leaves the nearest whole number in the low bits
    const Real bounded = max(exponent, -125.0f);
    const Real shifted = bounded + rounder;
    const Real x = bounded - (shifted - rounder);
    const Real slope =
        exact ? 0.69314698f + x * (0.24022242f + x * (0.055507337f + x * (0.0096715127f + x * 0.0013264727f)))
              : 0.69328293f + x * (0.24221096f + x * 0.055008929f);
    const auto mantissa = hn::BitCast(Unsigneds(), (1.0f + x * slope).v);
    return hn::BitCast(Floats(), hn::Add(mantissa, hn::ShiftLeft<23>(hn::BitCast(Unsigneds(), shifted.v))));
}

#include "shaders/shared/law.glsl"
#include "shaders/shared/mesh.glsl"
#include "shaders/shared/motion.glsl"
#include "shaders/shared/sight.glsl"

SHARED float totalOf(Real value) {
    return hn::GetLane(hn::SumOfLanes(Floats(), value.v));
}

/// A bit for each lane that is set.
SHARED uint bitsOf(hn::Mask<Floats> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(Floats(), mask, bytes.data());
    return bytes[0] | uint{bytes[1]} << 8U;
}

} // namespace manafield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
