#include "engines/common/mesh_kernel.hpp"

#include "engines/common/smooth_part.hpp"

#include <numbers>

namespace manafield {

namespace {

/// One over the spline's spectrum, twice, and over the length, which the two transforms multiply by.
std::vector<float> sharpening(std::uint32_t length) {
    std::vector<float> factors(length);
    for (std::uint32_t k = 0; k < length; ++k) {
        const double angle = std::numbers::pi * std::min(k, length - k) / length;
        factors[k] = static_cast<float>((k == 0 ? 1 : std::pow(angle / std::sin(angle), 6)) / length);
    }
    return factors;
}

/// Planes of push x, push y and slope at the mesh's wrapped offsets. One quarter gives the rest by symmetry.
AlignedVector<float> sampled(const KernelRecipe& recipe, const Workers& workers) {
    const glm::uvec2 mesh = recipe.mesh;
    const std::size_t nodes = std::size_t{mesh.x} * mesh.y;
    const SmoothPart smooth(recipe.law, recipe.world, recipe.cutoff);
    const Point spacing = recipe.world.size() / Point(mesh);
    AlignedVector<float> planes(3 * nodes);
    const auto put = [&](std::size_t x, std::size_t y, glm::vec3 value) {
        for (int plane = 0; plane < 3; ++plane)
            planes[static_cast<std::size_t>(plane) * nodes + y * mesh.x + x] = value[plane];
    };
    workers.forEach(mesh.y / 2 + 1, [&](std::size_t y) {
        const std::size_t mirroredY = (mesh.y - y) % mesh.y;
        for (std::size_t x = 0; x <= mesh.x / 2; ++x) {
            const std::size_t mirroredX = x == 0 ? 0 : mesh.x - x;
            const glm::vec3 value = smooth.at(Point(x, y) * spacing);
            put(x, y, value);
            put(mirroredX, y, value * glm::vec3(-1, 1, 1));
            put(x, mirroredY, value * glm::vec3(1, -1, 1));
            put(mirroredX, mirroredY, value * glm::vec3(-1, -1, 1));
        }
    });
    return planes;
}

} // namespace

AlignedVector<float> meshKernel(const KernelRecipe& recipe, const Workers& workers) {
    const glm::uvec2 mesh = recipe.mesh;
    const std::size_t nodes = std::size_t{mesh.x} * mesh.y;
    const std::vector<float> alongX = sharpening(mesh.x);
    const std::vector<float> alongY = sharpening(mesh.y);
    AlignedVector<float> planes = sampled(recipe, workers);
    const auto replacePlane = [&](std::size_t plane, std::span<const float> spectrum, float sign) {
        workers.forEach(mesh.y / shared::kernelBlock, [&](std::size_t block) {
            const auto top = static_cast<std::uint32_t>(block * shared::kernelBlock);
            for (std::uint32_t x = 0; x < mesh.x; ++x) {
                const std::size_t at = shared::scalar::kernelIndex(x, top, mesh);
                for (std::size_t y = 0; y < shared::kernelBlock; ++y)
                    planes[plane * nodes + at + y] = sign * spectrum[at + y] * alongX[x] * alongY[top + y];
            }
        });
    };

    // The pushes are odd, so their spectra are i A and i B, and that of push x + i push y is i A - B.
    Fourier fourier(mesh);
    const Spectrum& pushes = fourier.transform(workers, {planes.data(), planes.data() + nodes, mesh.x});
    replacePlane(0, pushes.imaginary, 1);
    replacePlane(1, pushes.real, -1);
    replacePlane(2, fourier.transform(workers, {planes.data() + 2 * nodes, nullptr, mesh.x}).real, 1);
    return planes;
}

} // namespace manafield
