#pragma once

#include "app/document/effects.hpp"
#include "app/document/files.hpp"
#include "app/document/measurement.hpp"

namespace manafield::app {

/// The document and its companions. It needs no display.
struct Workspace {
    Workspace(SimulationThread& thread, bool paused, const std::filesystem::path& effectsFile)
        : document(thread, status, paused), files(document, effectsFile), effects(effectsFile, status) {}

    /// Hands each reply from the simulation's thread to its owner.
    void receive() {
        for (const Reply& reply : document.receive()) {
            files.receive(reply);
            measurement.receive(reply);
            if (const auto* events = std::get_if<std::vector<Event>>(&reply))
                effects.player.play(*events);
            else if (const auto* compared = std::get_if<Compared>(&reply))
                comparison = compared->words;
        }
    }

    StatusLine status;
    Document document;
    Files files;
    Effects effects;
    Measurement measurement{document};
    /// What "Compare with reference" last found.
    std::string comparison;
};

} // namespace manafield::app
