#include "app/app.hpp"
#include "app/gui/gui.hpp"
#include "app/input/ruleset_actions.hpp"
#include "app/inspection.hpp"
#include "app/panels/panel.hpp"
#include "app/shader_watch.hpp"
#include "gizmos/snake/snake.hpp"
#include "platform/gl_device.hpp"
#include <fmt/format.h>

namespace manafield::app {

namespace {

/// Measures over half a second at a time, so that the figures can be read.
class RateMeter {
public:
    const Rates& rates() const { return rates_; }

    void countFrame(double simulatedTime, bool paused) {
        ++frames_;
        steady_ = steady_ && !paused && simulatedTime >= startTime_;
        if (stopwatch_.seconds() < 0.5)
            return;
        const double seconds = stopwatch_.lap();
        const double simulated = simulatedTime - std::exchange(startTime_, simulatedTime);
        rates_ = {std::exchange(frames_, 0) / seconds,
                  std::exchange(steady_, true) ? std::optional(simulated / seconds) : std::nullopt};
    }

private:
    Rates rates_;
    Stopwatch stopwatch_;
    double frames_ = 0;
    double startTime_ = 0;
    bool steady_ = false;
};

class App {
public:
    App(Window& window, Playback& playback, const Launch& launch)
        : window_(window), launch_(launch),
          shaders_(launch.shaderFolder, playback.simulation().choice().shaders), gui_(window),
          thread_(playback, settingsFile_.stored().historyBytes(), &window),
          editor_(thread_, launch.paused, launch.effectsFile.value_or(ownEffectsPath())) {
        editor_.settings = settingsFile_.stored();
        greet();
    }

    Visit run() {
        using Clock = std::chrono::steady_clock;
        // Where there is no vertical sync, this keeps the frames from using a whole core. Elsewhere it never
        // binds.
        const std::chrono::duration<double> shortestFrame(
            1 / (Window::refreshRate() * (detail_ == Detail::quick || !Window::synchronised() ? 1.01 : 4)));
        Visit visit;
        const Stopwatch total;
        auto due = Clock::now();
        for (Stopwatch frame; !closing() && visit.frames != launch_.frames; ++visit.frames) {
            if (visit.gpuGone = !keepContext(); visit.gpuGone)
                break;
            const bool shown = showFrame(frame.lap());
            visit.busySeconds += frame.seconds();
            const auto period = std::chrono::duration_cast<Clock::duration>(
                shown ? shortestFrame : std::chrono::milliseconds(16));
            due = std::max(due + period, Clock::now() - 2 * period);
            std::this_thread::sleep_until(due);
        }
        visit.seconds = total.seconds();
        editor_.document.advance(0); // for the last view
        visit.rewind = thread_.stop();
        editor_.receive();
        storeSettings();
        visit.overlays = editor_.document.view().overlays;
        return visit;
    }

private:
    bool closing() const { return window_.closing() || editor_.ui.quitWanted || launch_.interrupted; }

    void greet() {
        std::string words =
            editor_.settings.keys.withKey(
                "Click to place particles, or choose a gizmo in the panel. Help lists every key", "help") +
            '.';
        if (!autosaves().empty())
            words += "\nYour earlier work is under File, Recover an autosave.";
        if (!playersSnake(editor_.document.scene().gizmos))
            editor_.status.greet(words);
        if (!settingsFile_.complaint().empty())
            editor_.status.complain(settingsFile_.complaint());
        if (launch_.engineNotice)
            editor_.status.complain(*launch_.engineNotice);
    }

    /// After a fault of the GPU on either thread, both get new contexts. False if there are none to be had.
    bool keepContext() {
        if (!std::exchange(reset_, false) && !gl::wasReset() && !thread_.suspended())
            return true;
        thread_.suspend(gl::resetWords);
        editor_.receive(); // the old frame's buffer must go while its name is still its own
        renderer_.reset();
        gui_.leaveWindow();
        try {
            window_.reopen();
            gui_.enterWindow();
            renderer_ = std::make_unique<Renderer>(shaders_.inUse(), detail_);
        } catch (const gl::Error& error) {
            editor_.status.complain(
                fmt::format("Closing, because the GPU has not come back: {}", error.what()));
            return false;
        }
        thread_.resume();
        controls_.letGo();
        return true;
    }

    /// False while minimised.
    bool showFrame(double seconds) {
        Document& document = editor_.document;
        window_.setScale(editor_.settings.scale);
        editor_.effects.update(seconds, editor_.settings.effects);
        editor_.receive();
        document.view().effects =
            editor_.settings.effects && !launch_.effectsOff ? editor_.effects.book() : nullptr;
        takeInput(seconds);
        document.advance(seconds);
        editor_.files.watch();
        if (std::optional<Renderer> reloaded = shaders_.update(document, detail_))
            *renderer_ = std::move(*reloaded);
        drawInterface();
        if (!ImGui::IsAnyItemActive())
            storeSettings();
        if (std::exchange(editor_.ui.fullScreenToggled, false))
            window_.toggleFullScreen();
        if (const std::optional<std::string> text = std::exchange(editor_.ui.copied, {}))
            gui::setClipboard(*text);
        if (std::exchange(editor_.ui.pasteWanted, false))
            pasteRuleset(editor_, gui::clipboard());

        const bool shown = editor_.ui.framebuffer.x > 0 && editor_.ui.framebuffer.y > 0;
        try {
            if (editor_.ui.screenshotWanted)
                saveScreenshot();
            glBindFramebuffer(GL_FRAMEBUFFER, 0);
            if (shown)
                renderer_->draw(document.frame().snapshot, editor_.view(), editor_.effects.player.motes());
            gui_.endFrame(shown);
        } catch (const gl::Fault&) {
            ImGui::EndFrame();
            reset_ = true;
            return false;
        }
        if (shown)
            window_.present();
        if (launch_.inspectionFile)
            inspect(*launch_.inspectionFile);
        return shown;
    }

    void takeInput(double seconds) {
        const std::vector<Input> events = window_.poll(gui_.laidOut() && !editor_.document.busy());
        quietFrames_ = events.empty() && editor_.document.settled() ? quietFrames_ + 1 : 0;
        editor_.ui.framebuffer = window_.framebuffer();
        editor_.ui.scale = window_.uiScale();
        gui_.beginFrame(events);
        for (const Input& event : events)
            controls_.handle(event, gui::Context::takesMouse(), gui_.takesKeys());
        controls_.update(seconds, gui::Context::takesMouse());
    }

    void drawInterface() {
        meter_.countFrame(editor_.document.state().time, editor_.document.paused());
        window_.setTitle(fmt::format("{} - manafield", editor_.files.title()));
        drawGizmoLabels(editor_.document, editor_.view(), controls_);
        drawPanel(editor_, meter_.rates());
        drawCharts(editor_.document.frame());
        drawScoreboard(editor_);
        if (editor_.ui.helpShown)
            drawHelp(editor_);
        else
            editor_.ui.rebinding.clear();
        drawFileDialog(editor_.files);
        drawNotice(editor_);
    }

    /// What the work throws becomes a complaint, unless it is a fault of the GPU.
    template <class Work>
    void complainingOf(std::string_view prefix, const Work& work) {
        try {
            work();
        } catch (const gl::Fault&) {
            throw;
        } catch (const std::exception& error) {
            editor_.status.complain(fmt::format("{}{}", prefix, error.what()));
        }
    }

    void inspect(const std::filesystem::path& file) {
        const bool settled =
            quietFrames_ > 1 && !window_.eventsWaiting() && gui_.laidOut(); // a layout lags by a frame
        if (const std::string text = inspectionOf(editor_, window_.cursor(), settled);
            std::exchange(inspection_, text) != text)
            complainingOf("", [&] { writeFile(file, text); });
    }

    void storeSettings() {
        complainingOf("The settings were not kept: ", [&] { settingsFile_.store(editor_.settings); });
    }

    void saveScreenshot() {
        complainingOf("", [&] {
            const std::filesystem::path path = std::filesystem::absolute(datedPath(".png"));
            std::optional<Renderer> finer; // the window's own renderer holds the trails
            Renderer& renderer = editor_.document.view().overlays.trails
                                     ? *renderer_
                                     : finer.emplace(shaders_.inUse(), Detail::full);
            writePng(path, renderer.picture(editor_.document.frame().snapshot, editor_.view(),
                                            editor_.effects.player.motes()));
            editor_.status.say("Saved " + utf8Of(path));
        });
        editor_.ui.screenshotWanted = false;
    }

    Window& window_;
    const Launch& launch_;
    Detail detail_ = gl::Device::current().software ? Detail::quick : Detail::full;
    ShaderWatch shaders_;
    std::unique_ptr<Renderer> renderer_ = std::make_unique<Renderer>(shaders_.inUse(), detail_);
    gui::Context gui_;
    SettingsFile settingsFile_;
    SimulationThread thread_;
    Editor editor_;
    Controls controls_{editor_};
    RateMeter meter_;
    /// Drawing has met a reset, of which the driver may not tell again.
    bool reset_ = false;
    std::uint64_t quietFrames_ = 0;
    std::string inspection_;
};

} // namespace

Visit show(Window& window, Playback& playback, const Launch& launch) {
    window.release();
    window.useDrawingContext();
    const std::unique_ptr<Window, void (*)(Window*)> handBack(&window, [](Window* owner) { owner->acquire(); });
    return App(window, playback, launch).run();
}

} // namespace manafield::app
