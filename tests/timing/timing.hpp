#pragma once

#include <functional>
#include <string>

namespace manafield::timing {

/// Prints a line with the milliseconds that the work took, over `calls`.
void report(const std::string& name, const std::function<void()>& work, int calls = 1);

void timeLibrary(const std::string& scene, bool gpu);
/// What the window's controls cause, without the window.
void timePanel(const std::string& scene, bool gpu);

} // namespace manafield::timing
