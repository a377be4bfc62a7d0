#include "check/trust.hpp"
#include "cli/commands.hpp"
#include "cli/devices.hpp"
#include "cli/summary.hpp"
#include "platform/signals.hpp"

#include <fmt/format.h>

namespace manafield::cli {

int selfTest(const Options& options) {
    Json results = Json::array();
    bool passed = true;
    forEachDevice(options, [&](const gl::Device& device) {
        const DeferredInterrupts deferred;
        const Trust trust = renewTrust();
        passed = passed && trust.passed;
        results.push_back({{"renderer", device.renderer}, {"self_test", trust.words}});
        if (!options.json)
            fmt::print("{}: {}\n", device.renderer, trust.words);
    });
    if (options.json)
        print({{"passed", passed}, {"devices", results}});
    return passed ? 0 : 1;
}

} // namespace manafield::cli
