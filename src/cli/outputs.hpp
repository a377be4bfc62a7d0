#pragma once

#include "cli/options.hpp"
#include "io/step_log.hpp"

namespace manafield::cli {

/// Throws an InputError now for an --out or --log file that could not be written later.
void checkOutputs(const Options& options);
bool outputsNeedGl(const Options& options);

/// The --out and --log files of one run. Pictures and films need one GL context throughout.
class Outputs {
public:
    Outputs(const Options& options, Simulation& simulation);

    bool filming() const { return !films_.empty(); }
    void beforeStep(const Display& display, const Camera& camera = {});
    void afterStep();
    /// Call before each step of the last second, so that a picture can show trails.
    void leaveTrails(const Display& display);
    /// One file that fails does not cost the others: what went wrong on the way is thrown only here.
    void finish(const Display& display);

private:
    /// False, with the failure noted, if the work throws.
    template <class Work>
    bool attempt(const Work& work);
    void write(const std::filesystem::path& path, const Display& display);
    Image picture(const Display& display);

    const Options& options_;
    Simulation& simulation_;
    std::optional<StepLog> log_;
    std::map<std::filesystem::path, Recorder> films_;
    std::optional<Renderer> renderer_;
    std::vector<std::string> failures_;
};

} // namespace manafield::cli
