#include "cli/options.hpp"

#include "core/errors.hpp"
#include "platform/signals.hpp"
#include "platform/terminal.hpp"

#include <fmt/format.h>

namespace manafield::cli {

const std::string& Options::scene(std::string_view example) const {
    if (scenes.empty())
        throw InputError(fmt::format("{} needs a scene, such as: manafield {}",
                                     example.substr(0, example.find(' ')), example));
    return scenes.front();
}

gl::ShaderSources Options::shaderSources() const {
    return shaders ? gl::ShaderSources::fromFolder(*shaders) : gl::ShaderSources::builtIn();
}

HeadlessEngine Options::openEngine() const {
    const DeferredInterrupts deferred; // or a self-test that is cut short would count as a hang
    HeadlessEngine opened(engine, threads, device, shaderSources());
    if (const std::optional<std::string>& notice = opened.notice())
        printMessage(*notice);
    return opened;
}

} // namespace manafield::cli
