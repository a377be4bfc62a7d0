#include "app/files.hpp"

#include "app/session.hpp"
#include "core/errors.hpp"
#include "core/messages.hpp"
#include "io/catalogue.hpp"
#include "io/scene_writer.hpp"
#include "io/table_reader.hpp"

#include <fmt/chrono.h>

namespace manafield::app {

namespace {

namespace fs = std::filesystem;

std::vector<std::string> extensionsFor(Shape shape) {
    if (shape == Shape::table)
        return {".csv", ".tsv", ".txt"};
    return {".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tga"};
}

void offerDraft(Session& session, const Fill& fill) {
    session.draftFill = fill;
    session.tab = Tab::world;
    session.panelShown = true;
    session.say(fill.shape == Shape::table
                    ? fmt::format("Press Add to place the table's {} particles.", withSeparators(fill.size()))
                    : "Press Add to fill the picture with particles.");
}

bool isAutosave(const fs::path& path) {
    std::error_code neither;
    return fs::equivalent(path.parent_path(), autosaveFolder(), neither);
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

Files::Files(Session& session)
    : session_(session), shown_(session.scene().origin), fileDisplay_(session.display) {
    watch_.note(link().name, stampOf(link().name));
}

Files::Link& Files::link() {
    const std::shared_ptr<const Origin>& origin = session_.scene().origin;
    if (!links_.contains(origin))
        links_[origin] = {origin->name, origin->settings, {}, {session_.scene().display, {}}};
    return links_.at(origin);
}

std::string Files::title() {
    return isAutosave(link().name) ? "recovered" : fs::path(link().name).filename().string();
}

fs::path Files::folder() {
    return isAutosave(link().name) ? fs::current_path() : fs::absolute(link().name).parent_path();
}

void Files::load(const Link& from, bool reloading) {
    watch_.note(from.name, stampOf(from.name));
    session_.runner.postAndHoldInput([=, this](Studio& studio) {
        const Start start = openStart(from.name, from.settings);
        studio.open(start, (reloading ? "reload " : "open ") + fs::path(from.name).filename().string());
        const Scene& scene = sceneOf(start);
        studio.mailbox.send([=, this, origin = scene.origin, display = scene.display,
                             about = scene.description](Session& session) {
            const bool sameView = reloading && display == fileDisplay_;
            fileDisplay_ = display;
            links_[origin] = from;
            links_[origin].outlook = {sameView ? session.display : display,
                                      reloading ? session.camera : Camera()};
            session.say(reloading ? "Reloaded " + from.name : about.empty() ? "Opened " + from.name : about);
        });
    });
}

void Files::open(const std::string& name) {
    load({name}, false);
}

void Files::openEmpty() {
    session_.runner.postAndHoldInput([](Studio& studio) {
        studio.open(LoadScene{{.origin = std::make_shared<const Origin>(Origin{"untitled", {}})}}, "new scene");
    });
}

void Files::readFill(Shape shape, const fs::path& path, std::function<void(Session&, const Fill&)> use) {
    session_.runner.postAndHoldInput([shape, path, use = std::move(use)](Studio& studio) {
        Fill fill{.shape = shape, .count = 20'000};
        if (shape == Shape::table)
            fill.table = readParticleTable(path);
        else
            fill.stencil = readStencil(path);
        studio.mailbox.send([use, fill](Session& session) { use(session, fill); });
    });
}

void Files::drop(const fs::path& path) {
    for (const Shape shape : {Shape::image, Shape::table})
        for (const std::string& extension : extensionsFor(shape))
            if (extension == extensionOf(path))
                return readFill(shape, path, offerDraft);
    open(path.string());
}

void Files::save() {
    if (link().saved == stampOf(link().name))
        saveTo(link().name);
    else
        askToSave();
}

void Files::saveTo(const fs::path& path) {
    session_.runner.postAndHoldInput([this, path, effects = session_.effects.path(), linked = link().name,
                                      draft = session_.draftFill](Studio& studio) {
        const Snapshot snapshot = studio.snapshot();
        const Scene& scene = snapshot.state.scene;
        Inputs inputs = inputsOfWindow(effects);
        inputs.add(scene);
        inputs.add(draft);
        inputs.addStart(linked);
        inputs.requireSpared(path);
        std::string words = "Saved " + path.string();
        if (extensionOf(path) == ".mfsave") {
            writeSave(path, snapshot);
        } else {
            if (const auto remark = writeScene(path, snapshot.state.sceneToKeep())) {
                printMessage(*remark);
                words += ". " + *remark;
            }
            if (snapshot.state.created.contains("placed"))
                words += ". Particles placed by hand are kept only by a .mfsave.";
        }
        studio.mailbox.send(
            [=, this, origin = scene.origin, stamp = stampOf(path), display = scene.display](Session& session) {
                links_[origin] = {path.string(), {}, stamp};
                watch_.note(path, stamp);
                fileDisplay_ = display;
                session.say(words);
            });
    });
}

void Files::toggleRecording() {
    const Settings& settings = session_.settings;
    const FilmShape shape{glm::ivec2(settings.filmWidth, settings.filmHeight), settings.filmFps};
    session_.runner.post([shape, gif = settings.filmFormat == FilmFormat::gif](Studio& studio) {
        studio.filming() ? studio.stopFilm() : studio.startFilm(datedPath(gif ? ".gif" : ".mp4"), shape);
    });
}

void Files::askToOpen() {
    dialog_.emplace(FileDialog::Question{.title = "Open a scene or a save",
                                         .folder = folder(),
                                         .extensions = {".toml", ".mfsave"},
                                         .answer = [this](const fs::path& path) { open(path.string()); }});
}

void Files::askToRecover() {
    const std::vector<fs::path> saves = autosaves();
    if (saves.empty())
        return session_.say("There is no autosave yet. One is made soon after each edit.");
    dialog_.emplace(FileDialog::Question{.title = "Recover an autosave",
                                         .folder = autosaveFolder(),
                                         .name = saves.front().filename().string(),
                                         .extensions = {".mfsave"},
                                         .latestFirst = true,
                                         .answer = [this](const fs::path& path) { open(path.string()); }});
}

void Files::askToSave() {
    const bool whole = session_.state().created.contains("placed") || extensionOf(link().name) == ".mfsave";
    dialog_.emplace(FileDialog::Question{
        .title = "Save",
        .folder = folder(),
        .name = fs::path(title()).replace_extension(whole ? ".mfsave" : ".toml").string(),
        .extensions = {".toml", ".mfsave"},
        .meanings = {"A scene: the rules, walls, gizmos and fills as readable text. It starts from the fills.",
                     "The whole state, with every particle. It continues from this very step."},
        .answer = [this](const fs::path& path) { saveTo(path); }});
}

void Files::askForFillFile() {
    const Shape shape = session_.draftFill.shape;
    const auto read = [this, shape](const fs::path& path) {
        readFill(shape, path, [](Session& session, const Fill& fill) {
            if (fill.shape == Shape::table)
                session.draftFill.table = fill.table;
            else
                session.draftFill.stencil = fill.stencil;
        });
    };
    dialog_.emplace(FileDialog::Question{.title = shape == Shape::table ? "Choose a table" : "Choose a picture",
                                         .folder = folder(),
                                         .extensions = extensionsFor(shape),
                                         .answer = read});
}

void Files::update() {
    if (dialog_ && !dialog_->draw(session_.escaped))
        dialog_.reset();
    if (!session_.holdingInput() && !dialog_ && extensionOf(link().name) == ".toml" &&
        watch_.edited(link().name))
        load({link().name, link().settings}, true);
}

void Files::followOrigin() {
    if (shown_ == session_.scene().origin)
        return;
    links_.at(std::exchange(shown_, session_.scene().origin)).outlook = {session_.display, session_.camera};
    session_.display = link().outlook.display;
    session_.camera = link().outlook.camera;
    session_.select({});
}

} // namespace manafield::app
