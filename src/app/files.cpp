#include "app/files.hpp"

#include "app/session.hpp"
#include "io/catalogue.hpp"
#include "io/scene_writer.hpp"

#include <fmt/chrono.h>

namespace manafield::app {

namespace {

namespace fs = std::filesystem;

std::vector<std::string> pictureExtensions() {
    return {".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tga"};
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

void Files::drop(const fs::path& path) {
    const std::vector<std::string> pictures = pictureExtensions();
    if (std::find(pictures.begin(), pictures.end(), extensionOf(path)) == pictures.end())
        return open(path.string());
    session_.runner.postAndHoldInput([path](Studio& studio) {
        studio.mailbox.send([stencil = readStencil(path)](Session& session) {
            session.draftFill = {.shape = Shape::image, .count = 20'000, .stencil = stencil};
            session.tab = Tab::world;
            session.panelShown = true;
            session.say("Press Add to fill the picture with particles.");
        });
    });
}

void Files::save() {
    if (link().saved == stampOf(link().name))
        saveTo(link().name);
    else
        askToSave();
}

void Files::saveTo(const fs::path& path) {
    session_.runner.postAndHoldInput([this, path](Studio& studio) {
        const Snapshot snapshot = studio.snapshot();
        const Scene& scene = snapshot.state.scene;
        const bool whole = extensionOf(path) == ".mfsave";
        whole ? writeSave(path, snapshot) : writeScene(path, snapshot.state.sceneToKeep());
        const bool paintLeftOut = !whole && snapshot.state.created.contains("placed");
        studio.mailbox.send(
            [=, this, origin = scene.origin, stamp = stampOf(path), display = scene.display](Session& session) {
                links_[origin] = {path.string(), {}, stamp};
                watch_.note(path, stamp);
                fileDisplay_ = display;
                session.say(
                    fmt::format("Saved {}{}", path.string(),
                                paintLeftOut ? ". Particles placed by hand are kept only by a .mfsave." : ""));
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

void Files::askForPicture(std::function<void(std::shared_ptr<const Stencil>)> use) {
    const auto read = [this, use = std::move(use)](const fs::path& path) {
        session_.runner.postAndHoldInput([path, use](Studio& studio) {
            studio.mailbox.send([use, stencil = readStencil(path)](Session&) { use(stencil); });
        });
    };
    dialog_.emplace(FileDialog::Question{
        .title = "Choose a picture", .folder = folder(), .extensions = pictureExtensions(), .answer = read});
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
