#include "check/trust.hpp"
#include "cli/commands.hpp"
#include "cli/summary.hpp"
#include "engines/cpu/simd_targets.hpp"
#include "engines/gpu/gpu_engine.hpp"
#include "platform/environment.hpp"
#include "platform/gl_device.hpp"
#include "platform/workers.hpp"

#include <fmt/format.h>

namespace manafield::cli {

namespace {

std::string selfTestOf(const gl::Device& device) {
    return rememberedTrust(device).value_or(Trust{.words = "not run yet"}).words;
}

Json glInfo(std::string_view wanted) {
    try {
        const auto context = gl::HeadlessContext::open(wanted);
        const gl::Device device = gl::Device::current();
        return {{"renderer", device.renderer},
                {"version", device.version},
                {"hardware", !device.software},
                {"self_test", selfTestOf(device)},
                {"storage_block_bytes", device.storageBlockBytes},
                {"storage_bindings", device.storageBindings},
                {"shared_memory_bytes", device.sharedMemoryBytes},
                {"longest_texture_side", device.longestTextureSide},
                {"most_particles", mostGpuParticles()}};
    } catch (const gl::Error& error) {
        return {{"hardware", false}, {"error", error.what()}};
    }
}

/// By the numbers that --device takes.
Json devicesInfo() {
    Json devices = Json::object();
    for (const gl::Device& device : gl::HeadlessContext::devices()) {
        const std::string number = std::to_string(devices.size() + 1);
        devices[number] = device.renderer;
    }
    return devices;
}

std::string plainText(const Json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

} // namespace

int info(const Options& options) {
    const Json gl = glInfo(options.device);
    const bool usable = gl["hardware"].get<bool>() && !gl["self_test"].get<std::string>().starts_with("failed");
    const std::vector<std::string> targets = simdTargets();
    const Json json{{"version", MANAFIELD_VERSION},
                    {"auto_engine", nameOf(usable ? EngineKind::gpu : EngineKind::cpu)},
                    {"cpu",
                     {{"processor", processorName()},
                      {"cores", availableCores()},
                      {"simd", targets.front()},
                      {"simd_available", targets},
                      {"most_particles", mostParticles}}},
                    {"gl", gl},
                    {"devices", devicesInfo()}};
    if (options.json) {
        print(json);
        return 0;
    }
    for (const auto& [key, value] : json.items()) {
        fmt::print("{:<24}{}\n", key, value.is_object() ? "" : plainText(value));
        if (value.is_object())
            for (const auto& [detail, inner] : value.items())
                fmt::print("  {:<22}{}\n", detail, plainText(inner));
    }
    return 0;
}

} // namespace manafield::cli
