#pragma once

#include "app/document/workspace.hpp"
#include "app/input/gizmo_tool.hpp"
#include "app/input/settings.hpp"
#include "core/errors.hpp"
#include "sim/random_rules.hpp"

#include <random>

namespace manafield::app {

struct BrushTool {};
struct EraserTool {};
struct WallTool {
    /// If it names a terrain, the tool paints that instead.
    std::string terrain{};
};
/// What the left button does in the world.
using Tool = std::variant<BrushTool, EraserTool, WallTool, GizmoTool>;

enum class Tab : std::uint8_t { rules, table, gizmos, world, view, mana, engine };

/// What the interface shows, which no file keeps.
struct UiState {
    Tool tool;
    Tab tab = Tab::rules;
    bool panelShown = true;
    bool helpShown = false;
    /// The action or tool that the next key will be bound to.
    std::string rebinding;
    /// By Hand. These and the pair may lie past the end of a table that has shrunk; see Editor::inTable().
    std::array<Polarity, 2> brush{Polarity::first, static_cast<Polarity>(1)};
    /// The cell of the table that the panel shows: what the first feels from the second.
    std::array<Polarity, 2> pair{Polarity::first, static_cast<Polarity>(1)};
    Generator generator = Generator::any;
    /// Counts the random rulesets, from a start that differs in each run of the program.
    std::uint64_t draws = std::random_device()();
    /// While a handle of the force curve is held: its rule, and the distance at the graph's right edge.
    std::optional<std::pair<std::string, double>> heldHandle;
    /// As the window has them in this frame.
    glm::ivec2 framebuffer{1600, 900};
    float scale = 1;
    /// For the window to do, and then to clear.
    bool screenshotWanted = false;
    bool fullScreenToggled = false;
    bool quitWanted = false;
    std::optional<std::string> copied;
    bool pasteWanted = false;
};

/// What keys, clicks and panels act on.
struct Editor : Workspace {
    using Workspace::Workspace;

    View view() { return {document.scene().world, document.view().camera, ui.framebuffer, ui.scale}; }
    const PolarityTable& polarities() const { return document.scene().rules.polarities; }
    Polarity inTable(Polarity polarity) const { return polarities().after(polarity, 0); }
    Polarity polarityOf(Hand hand) const { return inTable(ui.brush.at(static_cast<std::size_t>(hand))); }
    /// What the tool places now.
    GizmoSort sortOf(const GizmoTool& tool) const {
        return {tool.kind, tool.kind->polar() ? polarities()[polarityOf(tool.hand)].name : ""};
    }

    /// 0 unless the tool paints one.
    TerrainId paintedTerrain() const {
        const auto* tool = std::get_if<WallTool>(&ui.tool);
        return tool ? document.scene().terrain.find(tool->terrain) : 0;
    }

    /// An InputError goes to the status line.
    template <class Work>
    void attempt(Work work) {
        try {
            work();
        } catch (const InputError& error) {
            status.complain(error.what());
        }
    }

    /// Also shows it in the inspector.
    void select(std::optional<std::uint64_t> id) {
        document.select(id);
        ui.tab = id ? Tab::gizmos : ui.tab;
    }

    Settings settings;
    UiState ui;
};

} // namespace manafield::app
