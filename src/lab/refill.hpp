#pragma once

#include "sim/simulation.hpp"

#include <functional>

namespace manafield {

/// Is told the share that is done, and may throw to stop the work.
using Watcher = std::function<void(double)>;

struct RefillTrial {
    double radius = 100;
    /// For the half level, whose time differs by an eighth from site to site. The slower figures use the first
    /// few.
    std::size_t sites = 32;
    /// The simulated seconds that a level is waited for.
    double patience = 300;
    /// Leaves out the 90% level and the drain, which take most of the time.
    bool halfOnly = false;
    /// The particles that are emptied from a disc and counted there: a polarity's name, or all.
    std::string polarity{polarity_words::all};
    /// The name of the terrain that the sites lie on, or none. If it is empty, they lie anywhere.
    std::string terrain{};
    /// The one place to measure, in place of sites that are spread out.
    std::optional<Point> at{};

    bool placed() const { return at || !terrain.empty(); }
};

/// One quantity at each site that gave a value for it.
struct Spread {
    std::vector<double> values{};
    std::size_t tried = 0;

    /// Empty unless more than half of the sites gave a value.
    std::optional<double> mean() const;
    /// The standard deviation between sites.
    std::optional<double> deviation() const;
};

struct Refill {
    RefillTrial trial;
    std::size_t particles = 0;
    double evenness = 0;
    /// False if the field was still changing when the wait for it ended.
    bool settled = true;
    /// Of the disc before it was emptied.
    Spread count{};
    /// In seconds.
    Spread half{};
    Spread ninety{};
    /// In particles a second.
    Spread drain{};
    /// False if the wait ended before the drain could be steady, so that the true rate is lower.
    bool drainSteady = true;
    /// Whether the sites lie on terrains that differ, or reach out of the trial's.
    bool mixedTerrain = false;
    /// The size of the part of the world that was simulated, unless that was all of it.
    std::optional<Point> excerpt{};
    /// Set if the strength is past it, where more changes nothing.
    std::optional<double> crowdedFrom{};
    /// For each site that was followed to 90%: seconds, and the share of its earlier count.
    std::vector<std::vector<Point>> curves{};
};

/// Settles the simulation, then empties a disc at each site in turn. docs/mana.md gives the method.
Refill measureRefill(Simulation& simulation, const RefillTrial& trial, const Watcher& watcher);

/// The terrains that lie in the scene, and none if enough of it has none. Empty if the trial has a place.
std::vector<std::string> terrainsToMeasure(const Scene& scene, const RefillTrial& trial);
/// Measures each of those from the same start, side by side where the engine allows.
std::vector<Refill> measureEachTerrain(const Simulation& start, const RefillTrial& trial,
                                       const Watcher& watcher);

} // namespace manafield
