// The clarity of a vector of lines among many occluders, once for each of Highway's targets.
#include "core/wall_map.hpp"

#if defined(MANAFIELD_SHADOWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANAFIELD_SHADOWS_INL
#undef MANAFIELD_SHADOWS_INL
#else
#define MANAFIELD_SHADOWS_INL
#endif

#include "engines/common/real-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manafield::HWY_NAMESPACE {

class Shadows {
public:
    /// The occluders must outlive its use.
    void use(std::span<const Occluder> occluders) {
        occluders_ = occluders;
        boxes_.assign((occluders.size() + lanes - 1) / lanes * 4 * lanes, -1e30f);
        for (std::size_t i = 0; i < occluders.size(); ++i) {
            const vec4 box(-occluders[i].low(), occluders[i].high());
            for (std::size_t side = 0; side < 4; ++side)
                boxes_[(i / lanes * 4 + side) * lanes + i % lanes] = box[static_cast<int>(side)];
        }
    }

    /// For lines that all lie in the box from low to high.
    SHARED Real clarityAlong(Line line, vec2 low, vec2 high) const {
        const Real length = lengthOf(line);
        Real chord(0.0f);
        for (std::size_t first = 0; first < occluders_.size(); first += lanes) {
            const float* box = &boxes_[4 * first];
            const Real overlap = min(min(load(box) + high.x, load(box + lanes) + high.y),
                                     min(load(box + 2 * lanes) - low.x, load(box + 3 * lanes) - low.y));
            for (uint bits = bitsOf(hn::Ge(overlap.v, hn::Zero(Floats()))); bits != 0; bits &= bits - 1) {
                const Occluder& occluder = occluders_[first + static_cast<std::size_t>(std::countr_zero(bits))];
                chord = chord + length * shareInside(line, occluder.ends, occluder.joint);
            }
            if (hn::AllTrue(Floats(), hn::Gt(chord.v, Real(opaqueChord).v)))
                break;
        }
        return clarityAfter(chord);
    }

private:
    std::span<const Occluder> occluders_;
    /// For each vector of them: their low x and y, negated, and their high x and y.
    std::vector<float> boxes_;
};

} // namespace manafield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
