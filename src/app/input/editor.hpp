#pragma once

#include "app/document/workspace.hpp"
#include "app/input/gizmo_tool.hpp"
#include "app/input/settings.hpp"

namespace manafield::app {

struct BrushTool {};
struct EraserTool {};
struct WallTool {};
/// What the left button does in the world.
using Tool = std::variant<BrushTool, EraserTool, WallTool, GizmoTool>;

enum class Tab : std::uint8_t { rules, gizmos, world, view, mana, engine };

/// What the interface shows, which no file keeps.
struct UiState {
    Tool tool;
    Tab tab = Tab::rules;
    bool panelShown = true;
    bool helpShown = false;
    /// The action or tool that the next key will be bound to.
    std::string rebinding;
    /// As the window has them in this frame.
    glm::ivec2 framebuffer{1600, 900};
    float scale = 1;
    /// For the window to do, and then to clear.
    bool screenshotWanted = false;
    bool fullScreenToggled = false;
    bool quitWanted = false;
};

/// What keys, clicks and panels act on.
struct Editor : Workspace {
    using Workspace::Workspace;

    View view() { return {document.scene().world, document.view().camera, ui.framebuffer, ui.scale}; }
    /// Also shows it in the inspector.
    void select(std::optional<std::uint64_t> id) {
        document.select(id);
        ui.tab = id ? Tab::gizmos : ui.tab;
    }

    Settings settings;
    UiState ui;
};

} // namespace manafield::app
