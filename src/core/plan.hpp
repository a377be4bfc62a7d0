#pragma once

#include "core/particle.hpp"

#include <string>

namespace manafield {

enum class Solver : std::uint8_t { automatic, direct, cells, mesh };
inline constexpr std::array<std::string_view, 4> solverNames{"auto", "direct", "cells", "mesh"};

constexpr std::string_view nameOf(Solver solver) {
    return solverNames.at(static_cast<std::size_t>(solver));
}

/// How a plan's error is measured.
struct CheckPlan {
    /// Pairs beyond it add nothing that a check could see.
    double reach = 0;
    /// The pairs that one sample is expected to try.
    double candidates = 0;
    /// A routine check takes this many samples, once in `interval` steps.
    std::uint32_t samples = 0;
    std::uint32_t interval = 1;
    std::uint32_t thoroughSamples = 0;

    bool operator==(const CheckPlan&) const = default;
};

/// How the pushes on particles beside walls are summed.
struct SightPlan {
    /// Pairs this close are summed one by one. It is 0 in a world with neither walls nor edges.
    double cutoff = 0;
    /// The grid that carries the rest of the push, or 0 if there is no rest.
    glm::uvec2 nodes{0};
    /// The pairs that such a particle is expected to try.
    double candidates = 0;

    bool operator==(const SightPlan&) const = default;
};

/// How one step computes the push.
struct Plan {
    Solver solver = Solver::direct;
    /// Columns and rows of the cell list, which every solver sorts by.
    glm::uvec2 grid{1};
    /// Pairs this close are summed one by one. Unused by `direct`.
    double cutoff = 0;
    glm::uvec2 mesh{0};
    /// The polarities that the step may meet with.
    PolaritySet present = everyPolarity;
    /// Whether pairs near half a world apart are summed one by one and matter.
    bool faded = true;
    /// Whether the tolerance rules out approximate roots and exponentials.
    bool precise = true;
    /// The pairs that a particle is expected to try.
    double candidates = 0;
    /// What the engine's Costs predict for a step.
    double seconds = 0;
    CheckPlan check{};
    SightPlan sight{};

    bool operator==(const Plan&) const = default;
};

/// Such as "mesh 512 x 288, cutoff 12.5".
std::string describe(const Plan& plan);

/// What an engine's work costs, in nanoseconds on a typical device.
struct Costs {
    /// Particles that share one list of candidates.
    double lanes = 1;
    /// Fewer particles than this leave part of the device idle, and so take no less time per candidate.
    double width = 1;
    double directPair = 0;
    double listedPair = 0;
    /// A listed pair from which the mesh's part is subtracted.
    double nearPair = 0;
    /// Per particle and row of cells that it visits.
    double row = 0;
    double cell = 0;
    double meshStep = 0;
    double meshParticle = 0;
    double meshNode = 0;
    /// What any step takes.
    double step = 0;
    /// What any check of the error takes, and each row of cells that one of its samples visits.
    double check = 0;
    double checkRow = 0;
    /// How far the clumping may drift before a new plan pays for its making.
    double clumpingSlack = 1.4;
    std::uint32_t longestMeshSide = 0;
    std::size_t mostMeshNodes = 0;
    std::size_t mostCells = 0;

    bool operator==(const Costs&) const = default;
};

} // namespace manafield
