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

/// What convolve() works on. Both arrays are planes of rows.
struct Convolution {
    const float* density = nullptr;
    /// Push x, push y and slope, as a particle of each plane feels them.
    glm::vec4* felt = nullptr;
    std::size_t rowStride = 0;
    std::size_t planeStride = 0;
    std::uint32_t planes = 1;
    /// For each plane, those from each plane.
    std::span<const float> couplings{};
    /// Without it, the slopes are written as 0, and one channel fewer of each layer is transformed.
    bool withSlope = true;

    std::uint32_t layers() const { return shared::scalar::layerCount(planes); }
    std::uint32_t channelsOf(std::uint32_t layer) const {
        return (shared::scalar::isPaired(layer, planes) ? 2U : 1U) + (withSlope ? 1U : 0U);
    }
};

class Fourier {
public:
    explicit Fourier(glm::uvec2 mesh);

    glm::uvec2 mesh() const { return mesh_; }
    /// Valid until the next call.
    const Spectrum& transform(const Workers& workers, const MeshRows& rows);
    void convolve(const Workers& workers, KernelSpectra kernel, const Convolution& work);

    /// What the SIMD loops share.
    struct Job {
        glm::uvec2 mesh;
        const glm::vec2* rowTwiddles;
        const glm::vec2* columnTwiddles;
        Spectrum* channels;

        Job ofLayer(std::size_t layer) const {
            return {mesh, rowTwiddles, columnTwiddles, channels + 3 * layer};
        }
    };

private:
    Job prepare(std::size_t channels);
    /// Calls task(begin, end) over the lines of one axis, in multiples of shared::kernelBlock.
    template <class Task>
    void forLines(const Workers& workers, std::size_t lines, Task task) const;

    glm::uvec2 mesh_;
    std::vector<glm::vec2> rowTwiddles_;
    std::vector<glm::vec2> columnTwiddles_;
    /// Three for each layer.
    std::vector<Spectrum> channels_;
};

} // namespace manafield
