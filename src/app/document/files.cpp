#include "app/document/files.hpp"
#include "core/errors.hpp"
#include <fmt/chrono.h>

namespace manafield::app {

namespace fs = std::filesystem;

namespace {

bool isAutosave(const fs::path& path) {
    std::error_code neither;
    return fs::equivalent(path.parent_path(), stateFolder(), neither);
}

Shape shapeFor(FilePurpose purpose) {
    return purpose == FilePurpose::table ? Shape::table : Shape::image;
}

} // namespace

fs::path datedPath(std::string_view extension) {
    return unusedPath(
        fmt::format("manafield-{:%Y%m%d-%H%M%S}{}", fmt::localtime(std::time(nullptr)), extension));
}

Inputs inputsOfWindow(const fs::path& effects) {
    Inputs inputs;
    inputs.add(settingsPath(), "the window's settings");
    try {
        inputs.addEffects(effects, readEffects(effects).get());
    } catch (const InputError&) { // the file may be missing, or half edited
        inputs.addEffects(effects, nullptr);
    }
    return inputs;
}

Files::Files(Document& document, fs::path effects) : document_(document), effects_(std::move(effects)) {
    watch_.note(link().name, stampOf(link().name));
}

Files::Link& Files::link() {
    const Scene& scene = document_.scene();
    return links_.try_emplace(scene.origin, Link{scene.origin->name, scene.origin->settings, scene.overlays})
        .first->second;
}

std::string Files::title() {
    return isAutosave(link().name) ? "recovered" : utf8Of(fs::path(link().name).filename());
}

void Files::load(const Open& request) {
    watch_.note(request.name, stampOf(request.name));
    document_.send(request);
}

bool Files::drop(const fs::path& path) {
    for (const FilePurpose purpose : {FilePurpose::picture, FilePurpose::table})
        for (const std::string& extension : extensionsFor(purpose))
            if (extension == extensionOf(path)) {
                document_.send(ReadFill{shapeFor(purpose), path, true});
                return true;
            }
    open(utf8Of(path));
    return false;
}

void Files::save() {
    link().saved == stampOf(link().name) ? saveTo(link().name) : ask(FilePurpose::save);
}

void Files::saveTo(const fs::path& path) {
    Inputs inputs = inputsOfWindow(effects_);
    inputs.add(draftFill);
    inputs.addStart(link().name);
    document_.send(Save{path, inputs});
}

void Files::ask(FilePurpose purpose) {
    const fs::path folder =
        isAutosave(link().name) ? fs::current_path() : fs::absolute(link().name).parent_path();
    if (purpose == FilePurpose::save) {
        const bool whole = document_.state().hasPlacedParticles() || extensionOf(link().name) == ".mfsave";
        chooser_.emplace(purpose, folder,
                         utf8Of(fs::path(title()).replace_extension(whole ? ".mfsave" : ".toml")));
    } else if (purpose != FilePurpose::recover) {
        chooser_.emplace(purpose, folder);
    } else if (const std::vector<fs::path> saves = autosaves(); !saves.empty()) {
        chooser_.emplace(purpose, stateFolder(), utf8Of(saves.front().filename()));
    } else {
        document_.status().say("There is no autosave yet. One is made soon after each edit.");
    }
}

void Files::submit() {
    const std::optional<fs::path> path = chooser_ ? chooser_->submit() : std::nullopt;
    if (!path)
        return;
    const FilePurpose purpose = chooser()->purpose();
    chooser_.reset();
    if (purpose == FilePurpose::save)
        saveTo(*path);
    else if (purpose == FilePurpose::picture || purpose == FilePurpose::table)
        document_.send(ReadFill{shapeFor(purpose), *path});
    else
        open(utf8Of(*path));
}

void Files::offer(const FillRead& read) {
    const Fill& fill = read.fill;
    if (!read.dropped && fill.shape == Shape::table) {
        draftFill.table = fill.table;
    } else if (!read.dropped) {
        draftFill.picture = fill.picture;
    } else {
        draftFill = fill;
        document_.status().say(
            fill.shape == Shape::table
                ? fmt::format("Press Add to place the table's {} particles.", withSeparators(fill.size()))
                : "Press Add to fill the picture with particles.");
    }
}

void Files::receive(const Reply& reply) {
    if (const auto* opened = std::get_if<Opened>(&reply)) {
        ViewSettings view = opened->request.reloading ? document_.viewOf(reloaded_) : ViewSettings();
        if (!opened->request.reloading || opened->overlays != links_.at(reloaded_).overlays)
            view.overlays = opened->overlays;
        document_.viewOf(opened->origin) = view;
        links_[opened->origin] = {opened->request.name, opened->request.settings, opened->overlays};
    } else if (const auto* saved = std::get_if<Saved>(&reply)) {
        links_[saved->origin] = {utf8Of(saved->path), {}, saved->overlays, saved->stamp};
        watch_.note(saved->path, saved->stamp);
    } else if (const auto* read = std::get_if<FillRead>(&reply)) {
        offer(*read);
    }
}

void Files::watch() {
    if (!document_.busy() && !chooser_ && extensionOf(link().name) == ".toml" && watch_.edited(link().name)) {
        reloaded_ = document_.scene().origin;
        load({link().name, link().settings, true});
    }
}

} // namespace manafield::app
