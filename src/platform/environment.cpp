#include "platform/environment.hpp"
#include <csignal>
#include <fstream>
#include <unistd.h>

namespace manafield {

namespace {

std::filesystem::path xdgFolder(const char* variable, const char* inHome) {
    const std::filesystem::path named = environmentValue(variable);
    return (named.is_absolute() ? named : homeFolder() / inHome) / "manafield";
}

} // namespace

std::string environmentValue(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

std::filesystem::path homeFolder() {
    return environmentValue("HOME");
}

std::filesystem::path configFolder() {
    return xdgFolder("XDG_CONFIG_HOME", ".config");
}

std::filesystem::path stateFolder() {
    return xdgFolder("XDG_STATE_HOME", ".local/state");
}

std::filesystem::path cacheFolder() {
    return xdgFolder("XDG_CACHE_HOME", ".cache");
}

std::string processorName() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);)
        if (const std::size_t colon = line.find(": ");
            line.starts_with("model name") && colon != std::string::npos)
            return line.substr(colon + 2);
    return "CPU";
}

bool processLives(int id) {
    return id > 0 && kill(id, 0) == 0;
}

int processId() {
    return getpid();
}

} // namespace manafield
