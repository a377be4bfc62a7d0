#include "cli/devices.hpp"

namespace manafield::cli {

void forEachDevice(const Options& options, const std::function<void(const gl::Device&)>& check) {
    const bool onlyWindow = lowerCase(options.device) == "window";
    std::shared_ptr<void> context =
        onlyWindow ? openWindowContext() : gl::HeadlessContext::open(options.device);
    const gl::Device first = gl::Device::current();
    check(first);
    if (!options.device.empty())
        return;
    context.reset();
    try {
        context = openWindowContext();
    } catch (const std::runtime_error&) { // there is no window here whose device could differ
        return;
    }
    if (const gl::Device windows = gl::Device::current(); windows.renderer != first.renderer)
        check(windows);
}

} // namespace manafield::cli
