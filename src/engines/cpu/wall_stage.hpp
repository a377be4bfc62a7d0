#pragma once

#include "core/error_check.hpp"
#include "engines/common/sights.hpp"
#include "engines/cpu/seen_pairs.hpp"

namespace manafield::cpu {

/// Sums the pushes on the particles beside walls, in place of the solver's.
class WallStage {
public:
    /// Finds which of the sorted particles those are, and fills in the constants. Returns whether it is all.
    bool prepare(const Workers& workers, const std::shared_ptr<const WallMap>& walls, const Rules& rules,
                 const Plan& plan, const Columns& particles, shared::StepConstants& constants);
    void sum(const Workers& workers, const PairJob& job, SumColumns& sums);

    const std::uint8_t* beside() const { return beside_.data(); }
    bool besideWalls(std::size_t slot) const { return beside_[slot] != 0; }
    /// Fills in the sums over all pairs, for one such particle.
    void sumExactly(const PairJob& job, shared::Comparison& comparison) const;

private:
    /// Adds the smooth part to what each has seen, and to its view.
    void addNodes(const Workers& workers, const PairJob& job);

    std::shared_ptr<const WallMap> walls_;
    Sights sights_;
    /// By slot. The words are those of the views of what is summed pair by pair.
    std::vector<std::uint8_t> beside_;
    std::vector<std::uint32_t> words_;
    std::vector<glm::vec4> seen_;
    std::vector<glm::vec4> views_;
    std::vector<shared::scalar::NodeShares> shares_;

    /// A plane after another, each as NodeSights lays it out.
    std::vector<float> density_;
    /// The nodes that some particle has a share in, and for each node its place among them.
    std::vector<glm::uvec2> used_;
    std::vector<std::uint32_t> placeOf_;
    /// For each of those: its view, and then the sums from each plane. The first stands for all other nodes.
    std::vector<glm::vec4> felt_;
};

} // namespace manafield::cpu
