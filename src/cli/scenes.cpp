#include "cli/commands.hpp"
#include "cli/summary.hpp"
#include "core/text.hpp"
#include "io/catalogue.hpp"

#include <fmt/format.h>

namespace manafield::cli {

int scenes(const Options& options) {
    Json list = Json::array();
    bool inWorkloads = false;
    for (const BuiltInScene& builtIn : builtInScenes()) {
        const Scene scene = openScene(builtIn.name);
        list.push_back({{"name", builtIn.name},
                        {"description", scene.description},
                        {"particles", scene.particlesAtStart()},
                        {"workload", builtIn.workload}});
        if (options.json)
            continue;
        if (builtIn.workload && !std::exchange(inWorkloads, true))
            fmt::print("\nWorkloads for `manafield bench`:\n");
        fmt::print("{:<13} {:>10}  {}\n", builtIn.name, withSeparators(scene.particlesAtStart()),
                   scene.description);
    }
    if (options.json)
        print({{"scenes", list}});
    return 0;
}

} // namespace manafield::cli
