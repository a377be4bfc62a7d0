#pragma once

#include "engines/common/constants.hpp"

namespace manafield {

/// Predicts a solver's relative error on an even field. Each pair's error counts as independent noise, and is
/// compared with the root sum of f^2 over a settled lattice or a random scatter, whichever is smaller.
class ErrorModel {
public:
    /// `occupied` is the area that the particles fill at that density: 0 for a clump too tight to measure.
    ErrorModel(const ForceLaw& law, const Torus& world, double density, double occupied);

    /// Of leaving out all pairs beyond the cutoff, with one polarity or with several.
    double ofCutoff(double cutoff, bool mixed) const;
    /// Of the mesh solver.
    double ofMesh(glm::uvec2 mesh, double cutoff) const;

private:
    /// The integral of f^forcePower r^distancePower over the part of the world beyond a distance.
    double beyond(double distance, int forcePower, int distancePower) const;
    double aliasingAlong(int axis, double spacing, double cutoff) const;

    ForceLaw law_;
    Torus world_;
    double occupied_;
    double density_;
    /// Particles per square of one range.
    double inRange_;
    /// That sum of f^2, per unit of density.
    double scale_;
};

} // namespace manafield
