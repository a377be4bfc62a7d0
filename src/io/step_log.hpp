#pragma once

#include "platform/output_file.hpp"
#include "sim/readings.hpp"

#include <fstream>

namespace manafield {

/// A CSV table with one row per step. A gizmo or polarity that appears on the way gets columns too, so the rows
/// wait in a nameless file until the header is known.
class StepLog {
public:
    /// Throws an InputError if the file cannot be written.
    StepLog(std::filesystem::path path, const State& state);

    /// Call after each step.
    void add(const Simulation& simulation);
    void commit();

private:
    std::size_t columnOf(const std::string& name);
    std::size_t columnOf(const AnyGizmo& gizmo, std::string_view key);
    /// The column and the count of each polarity, unless `positive` and `negative` say it all.
    std::vector<std::pair<std::size_t, std::size_t>> polarityCells(const State& state);

    std::filesystem::path path_;
    std::fstream rows_;
    Meter meter_{20'000};
    std::string header_ = "step,time,particles,positive,negative,births,deaths,evenness";
    std::map<std::string, std::size_t> columns_;
    std::uint64_t created_;
    std::uint64_t removed_;
};

} // namespace manafield
