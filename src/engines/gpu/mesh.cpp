#include "engines/gpu/mesh.hpp"

namespace manafield::gpu {

namespace {

std::uint32_t roomFor(std::uint32_t line) {
    return (line - 1) / shared::gpuLineStep * shared::longerLine;
}

} // namespace

void Mesh::prepare(const KernelRecipe& recipe) {
    recipe_ = {}; // stays so if the device has no room
    kernel_.assign(KernelSpectra(meshKernel(recipe, workers_)));
    std::vector<glm::vec2> twiddles = twiddlesFor(recipe.mesh.x);
    const std::vector<glm::vec2> forColumns = twiddlesFor(recipe.mesh.y);
    twiddles.insert(twiddles.end(), forColumns.begin(), forColumns.end());
    twiddles_.assign(twiddles);
    recipe_ = recipe;
}

void Mesh::convolve(Queue& queue, const KernelRecipe& recipe, std::uint32_t options, const gl::Buffer& places,
                    const CellList& cells) {
    if (recipe != recipe_)
        prepare(recipe);
    const glm::uvec2 mesh = recipe.mesh;
    const std::size_t nodes = std::size_t{mesh.x} * mesh.y;
    const std::size_t channels = shared::scalar::channelCount(queue.constants().planes);
    const std::size_t layers = shared::scalar::layerCount(queue.constants().planes);
    density_.resize(layers * nodes * sizeof(glm::vec2));
    channels_.resize(channels * nodes * sizeof(glm::vec2));

    queue.runInPasses({"mesh_deposit", options & shared::coupled}, listedPasses(queue, layers * nodes, 1),
                      {places, cells.starts(), density_, queue.results(), cells.polarities()});
    queue.endStage(Stage::deposit);
    queue.run({"mesh_rows", roomFor(mesh.x)}, layers * mesh.y, {density_, twiddles_});
    queue.run({"mesh_columns", roomFor(mesh.y)}, channels * mesh.x, {density_, twiddles_, kernel_, channels_});
    queue.run({"mesh_rows", roomFor(mesh.x)}, channels * mesh.y, {channels_, twiddles_});
    queue.endStage(Stage::convolve);
}

} // namespace manafield::gpu
