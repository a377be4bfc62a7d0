#pragma once

#include <filesystem>
#include <string>

namespace manafield {

/// Empty if the variable is not set.
std::string environmentValue(const char* name);

/// Empty if there is none.
std::filesystem::path homeFolder();
/// manafield's own folders for settings, for autosaves, and for what can be worked out again.
std::filesystem::path configFolder();
std::filesystem::path stateFolder();
std::filesystem::path cacheFolder();

std::string processorName();
int processId();
bool processLives(int id);

} // namespace manafield
