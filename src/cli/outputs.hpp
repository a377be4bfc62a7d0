#pragma once

#include "cli/options.hpp"
#include "cli/pictures.hpp"
#include "io/inputs.hpp"
#include "io/step_log.hpp"

#include <set>

namespace manafield::cli {

/// Throws an InputError now for an --out or --log file that could not be written later, or that would
/// replace an input.
void checkOutputs(const Options& options, const Inputs& inputs);
bool outputsNeedGl(const Options& options);

/// The --out and --log files of one run. Pictures and films need the same GL context until forgetGl().
class Outputs {
public:
    Outputs(const Options& options, Simulation& simulation);

    bool any() const { return options_.log || !options_.outputs.empty(); }
    void beforeStep(const Outlook& outlook);
    void afterStep(std::span<const Event> events);
    /// Call before each step of the last second, so that a picture can show trails.
    void leaveTrails(const Display& display);
    void forgetGl();
    void finishLog();
    /// One file that fails does not cost the others: what went wrong on the way is thrown only here.
    void finish(const Display& display);

private:
    /// In the window, the scene may have gained inputs since the start.
    void requireSpared(const std::filesystem::path& path) const;
    /// False, with the failure noted, if the work throws. A fault of the GPU is no one file's, and passes.
    template <class Work>
    bool attempt(const Work& work);
    void write(const std::filesystem::path& path, const Display& display);

    const Options& options_;
    Simulation& simulation_;
    std::optional<StepLog> log_;
    std::unique_ptr<Pictures> pictures_;
    /// Those that have not failed.
    std::set<std::filesystem::path> films_;
    std::vector<std::string> failures_;
};

} // namespace manafield::cli
