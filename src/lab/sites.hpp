// Where a refill is measured.
#pragma once

#include "lab/refill.hpp"

namespace manafield {

/// The terrain of a trial's place: 0 for none, and empty if it has no place. Throws an InputError for a place
/// that the scene lacks.
std::optional<TerrainId> terrainOf(const Scene& scene, const RefillTrial& trial);
/// The key as it is, unless it is "recovery", which then is that of the trial's place.
std::string keyAtPlace(const Scene& scene, const RefillTrial& trial, const std::string& key);
TerrainId terrainAt(const Scene& scene, Point point);
/// One of the points of a terrain, by two shares from 0 to 1.
Point pointOn(const Scene& scene, TerrainId terrain, Point shares);
/// Of a circle, the share that lies on the terrain of its centre.
double shareOnOneTerrain(const Scene& scene, Point centre, double radius);

/// The next of a sequence of points that covers the unit square evenly: R2.
inline Point nextShares(Point shares) {
    return glm::fract(shares + Point(0.7548776662466927, 0.5698402909980532));
}

struct Site {
    Disc disc;
    /// Its count in the settled field.
    double before = 0;
};

/// Spread evenly over the trial's terrain or the world, from `low` to `high`. Places that hold next to nothing
/// are passed over, and so, while there are others, are those that a gizmo takes from, or that reach other
/// terrain.
std::vector<Site> chooseSites(Simulation& simulation, const RefillTrial& trial, PolaritySet measured, Point low,
                              Point high);

/// Counts of a few particles are mostly chance, so on one terrain their mean stands for each. It empties the
/// list if even that is under one.
void evenOutFewCounts(std::vector<Site>& sites);

} // namespace manafield
