// Where the panel's controls are, as "x y" for xdotool.
#pragma once

#include "app/gizmo_tool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace manafield::test::panel {

inline std::string at(int x, int y) {
    return fmt::format("{} {}", x, y);
}

/// Under the palette, which is measured with two rows. It holds the gizmos and three other tools.
inline std::string belowTools(int x, int y) {
    const auto rows = static_cast<int>(app::gizmoTools().size() + 3 + 7) / 8;
    return at(x, y + 49 * (rows - 2));
}

inline const std::string fileMenu = at(30, 11);
inline const std::string editMenu = at(68, 11);
inline const std::string viewMenu = at(156, 11);
inline const std::string stepButton = at(91, 93);
inline const std::string undoButton = at(146, 93);
inline const std::string redoButton = at(201, 93);
inline const std::string restartButton = at(256, 93);
inline const std::string clearButton = at(311, 93);
inline const std::string timelineStart = at(102, 119);
inline const std::string backButton = at(326, 119);
inline const std::string sceneList = at(200, 171);
inline const std::string secondScene = at(200, 224);
inline const std::string brushSizeBox = belowTools(280, 295);
inline const std::string brushFlowBox = belowTools(280, 321);
inline const std::string strengthSliderEnd = belowTools(243, 495);
inline const std::string rangeBox = belowTools(280, 521);
inline const std::string rangeReset = belowTools(327, 521);

/// The brush, the eraser, and then the gizmos.
inline std::string tool(int index) {
    return at(30 + 41 * (index % 8), 208 + 49 * (index / 8));
}

inline std::string tab(std::string_view name) {
    constexpr std::array<std::string_view, 6> tabs{"Rules", "Gizmos", "World", "View", "Mana", "Engine"};
    const auto index = static_cast<int>(std::find(tabs.begin(), tabs.end(), name) - tabs.begin());
    return belowTools(20 + index * 328 / static_cast<int>(tabs.size()), 351);
}

/// A line of the open tab, counting from its top or from some pixels further down.
inline std::string row(int index, int x, int below = 0) {
    return belowTools(x, 381 + below + 26 * index);
}

inline std::string menuItem(int index, int x) {
    return at(x, 40 + 22 * index);
}

} // namespace manafield::test::panel
