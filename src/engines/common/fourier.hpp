// Two-dimensional Fourier transforms that work on as many lines at once as the SIMD vectors have lanes.
#pragma once

#include "core/shared.hpp"
#include "engines/common/aligned.hpp"
#include "platform/workers.hpp"

#include <array>
#include <span>
#include <vector>

namespace manafield {

/// exp(-2 pi i k / length) for each k below the length.
std::vector<glm::vec2> twiddlesFor(std::uint32_t length);

/// Complex values on a mesh, in the order of shared::kernelIndex.
struct Spectrum {
    AlignedVector<float> real;
    AlignedVector<float> imaginary;
};

/// Values on a mesh, row by row. The imaginary part is zero where it is null.
struct MeshRows {
    const float* real = nullptr;
    const float* imaginary = nullptr;
    std::size_t stride = 0;
};

/// The three planes that shared::filtered reads, one after the other, each in the order of shared::kernelIndex.
using KernelSpectra = std::span<const float>;

/// Where convolve() writes push x, push y and slope for each polarity. `negative` is null with only one.
struct FeltRows {
    glm::vec4* positive = nullptr;
    glm::vec4* negative = nullptr;
    std::size_t stride = 0;
    float attraction = 0;
    /// Without it, the slopes are written as 0, and one channel fewer is transformed.
    bool withSlope = true;

    bool mixed() const { return negative != nullptr; }
    std::uint32_t channels() const { return shared::scalar::channelCount(mixed()) - (withSlope ? 0 : 1); }
};

class Fourier {
public:
    explicit Fourier(glm::uvec2 mesh);

    glm::uvec2 mesh() const { return mesh_; }
    /// Valid until the next call.
    const Spectrum& transform(const Workers& workers, const MeshRows& rows);
    void convolve(const Workers& workers, const MeshRows& density, KernelSpectra kernel, const FeltRows& felt);

    /// What the SIMD loops share.
    struct Job {
        glm::uvec2 mesh;
        const glm::vec2* rowTwiddles;
        const glm::vec2* columnTwiddles;
        Spectrum* channels;
    };

private:
    Job prepare(std::size_t channels);
    /// Calls task(begin, end) over the lines of one axis, in multiples of shared::kernelBlock.
    template <class Task>
    void forLines(const Workers& workers, std::size_t lines, Task task) const;

    glm::uvec2 mesh_;
    std::vector<glm::vec2> rowTwiddles_;
    std::vector<glm::vec2> columnTwiddles_;
    std::array<Spectrum, 3> channels_;
};

} // namespace manafield
