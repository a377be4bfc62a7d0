#include "app/app.hpp"

#include "app/controls.hpp"
#include "app/gui.hpp"
#include "app/panel.hpp"
#include "app/shader_watch.hpp"
#include "gl/device.hpp"
#include "view/renderer.hpp"

#include <fmt/chrono.h>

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
    App(Window& window, Simulation& simulation, const Launch& launch)
        : launch_(launch), renderer_(std::make_unique<Renderer>(launch.engine.shaders, detail_)), gui_(window),
          runner_(
              window,
              [&](Mailbox& mailbox) {
                  return std::make_unique<Studio>(simulation, mailbox, settingsFile_.stored().historyBytes(),
                                                  launch.hooks);
              },
              launch.paused),
          session_(window, runner_, launch.engine, settingsFile_.stored(), Effects(launch.effectsFile)),
          controls_(session_), shaderWatch_(launch.shaderFolder, launch.engine.shaders) {
        greet();
    }

    Outcome run() {
        using Clock = std::chrono::steady_clock;
        // Where there is no vertical sync, this keeps the frames from using a whole core. Elsewhere it never
        // binds.
        const std::chrono::duration<double> shortestFrame(
            1 / (Window::refreshRate() * (detail_ == Detail::quick || !Window::synchronised() ? 1.01 : 4)));
        Outcome outcome;
        const Stopwatch total;
        auto due = Clock::now();
        for (Stopwatch frame;
             !session_.window.closing() && !launch_.interrupted && outcome.frames != launch_.frames;
             ++outcome.frames) {
            if (!keepContext())
                break;
            const bool shown = showFrame(frame.lap());
            outcome.busySeconds += frame.seconds();
            const auto period = std::chrono::duration_cast<Clock::duration>(
                shown ? shortestFrame : std::chrono::milliseconds(16));
            due = std::max(due + period, Clock::now() - 2 * period);
            std::this_thread::sleep_until(due);
        }
        outcome.seconds = total.seconds();
        session_.workbench.cancel();
        shareOutlook();
        runner_.stop();
        session_.refresh(); // for the last complaints
        storeSettings();
        outcome.totals = runner_.totals();
        outcome.display = session_.display;
        return outcome;
    }

private:
    void greet() {
        const std::vector<std::filesystem::path> saves = autosaves();
        std::string words =
            session_.withKey("Click to place particles, or choose a gizmo in the panel. Help lists every key",
                             "help") +
            '.';
        if (!saves.empty())
            words += "\nYour earlier work is under File, Recover an autosave.";
        if (!session_.player())
            session_.notice = {.text = words, .greeting = true};
        if (!settingsFile_.complaint().empty())
            session_.complain(settingsFile_.complaint());
        if (launch_.engineNotice)
            session_.complain(*launch_.engineNotice);
    }

    /// After a fault of the GPU on either thread, both get new contexts. False if there are none to be had.
    bool keepContext() {
        if (!std::exchange(reset_, false) && !gl::wasReset() && !runner_.faulted())
            return true;
        try {
            runner_.renewContext(gl::resetWords, [&] {
                session_.refresh(); // the old frame's buffer must go while its name is still its own
                renderer_.reset();
                gui_.leaveWindow();
                session_.window.reopen();
                gui_.enterWindow();
                renderer_ = std::make_unique<Renderer>(session_.engine.shaders, detail_);
            });
        } catch (const gl::Error& error) {
            session_.complain(fmt::format("Closing, because the GPU has not come back: {}", error.what()));
            return false;
        }
        session_.engine.kind = session_.frame().engine;
        controls_.letGo();
        return true;
    }

    /// False while minimised.
    bool showFrame(double seconds) {
        Window& window = session_.window;
        window.setScale(session_.settings.scale);
        session_.effects.update(session_, seconds);
        session_.refresh();
        shareOutlook();
        const std::vector<Input> events = window.poll(gui_.laidOut() && !session_.holdingInput());
        gui_.beginFrame(events);
        session_.escaped = false;
        for (const Input& event : events)
            controls_.handle(event, gui::Context::takesMouse(), gui_.takesKeys());
        controls_.update(seconds);
        runner_.allow(seconds, session_.pace());
        if (std::optional<Renderer> reloaded = shaderWatch_.update(session_, detail_))
            *renderer_ = std::move(*reloaded);
        drawInterface();
        shareOutlook();
        if (!ImGui::IsAnyItemActive())
            storeSettings();

        if (std::exchange(session_.screenshotWanted, false))
            saveScreenshot();
        const bool shown = window.framebuffer().x > 0 && window.framebuffer().y > 0;
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        try {
            if (shown)
                renderer_->draw(session_.frame().sight, session_.state(), session_.view(),
                                session_.effects.player.motes());
            gui_.endFrame(shown);
        } catch (const gl::Fault&) {
            ImGui::EndFrame();
            reset_ = true;
            return false;
        }
        if (shown)
            window.present();
        return shown;
    }

    bool effectsShown() const { return session_.settings.effects && !launch_.effectsOff; }

    void shareOutlook() {
        runner_.setOutlook(
            {session_.display, session_.camera, effectsShown() ? session_.effects.book() : nullptr});
    }

    void drawInterface() {
        meter_.countFrame(session_.state().time, runner_.paused());
        session_.window.setTitle(fmt::format("{} - manafield", session_.files.title()));
        drawGizmoLabels(session_, controls_.hovered());
        drawPanel(session_, meter_.rates());
        drawCharts(session_);
        drawScoreboard(session_);
        if (session_.helpShown)
            drawHelp(session_);
        else
            session_.rebinding.clear();
        session_.files.update();
        drawNotice(session_);
    }

    void storeSettings() {
        try {
            settingsFile_.store(session_.settings);
        } catch (const std::exception& error) {
            session_.complain(fmt::format("The settings were not kept: {}", error.what()));
        }
    }

    void saveScreenshot() {
        try {
            const std::filesystem::path path = std::filesystem::absolute(datedPath(".png"));
            // The window's own renderer holds the trails.
            std::optional<Renderer> finer;
            Renderer& renderer =
                session_.display.trails ? *renderer_ : finer.emplace(session_.engine.shaders, Detail::full);
            writePng(path, renderer.picture(session_.frame().sight, session_.view(),
                                            session_.effects.player.motes()));
            session_.say("Saved " + path.string());
        } catch (const gl::Fault&) {
            reset_ = session_.screenshotWanted = true;
        } catch (const std::exception& error) {
            session_.complain(error.what());
        }
    }

    const Launch& launch_;
    Detail detail_ = gl::Device::current().software ? Detail::quick : Detail::full;
    std::unique_ptr<Renderer> renderer_;
    gui::Context gui_;
    SettingsFile settingsFile_;
    Runner runner_;
    Session session_;
    Controls controls_;
    /// Drawing has met a reset, of which the driver may not tell again.
    bool reset_ = false;
    RateMeter meter_;
    ShaderWatch shaderWatch_;
};

} // namespace

Outcome show(Window& window, Simulation& simulation, const Launch& launch) {
    Window::releaseContext();
    window.useDrawingContext();
    const std::unique_ptr<Window, void (*)(Window*)> handBack(
        &window, [](Window* owner) { owner->useSimulationContext(); });
    return App(window, simulation, launch).run();
}

} // namespace manafield::app
