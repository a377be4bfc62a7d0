#include "app/app.hpp"

#include "app/controls.hpp"
#include "app/gui.hpp"
#include "app/panel.hpp"
#include "engines/gpu/gpu_engine.hpp"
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
        rates_ = {std::exchange(frames_, 0) / seconds, std::exchange(steady_, true) ? simulated / seconds : 1};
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
        : launch_(launch), renderer_(launch.engine.shaders, detail_), gui_(window),
          runner_(simulation, window, launch.paused), session_{window, runner_, launch.engine,
                                                               launch.sceneName},
          controls_(session_), seenShaders_(launch.engine.shaders) {
        session_.say("Click to place particles, or press 1, 2, = or ] for a gizmo. F1 shows every key.");
    }

    Outcome run() {
        using Clock = std::chrono::steady_clock;
        // Where there is no vertical sync, this keeps the frames from using a whole core. Elsewhere it never
        // binds.
        const std::chrono::duration<double> shortestFrame(
            1 / (Window::refreshRate() * (detail_ == Detail::quick ? 1.01 : 4)));
        Outcome outcome;
        const Stopwatch total;
        auto due = Clock::now();
        for (Stopwatch frame;
             !session_.window.closing() && !launch_.interrupted && outcome.frames != launch_.frames;
             ++outcome.frames) {
            const bool shown = showFrame(frame.lap());
            outcome.busySeconds += frame.seconds();
            const auto period = std::chrono::duration_cast<Clock::duration>(
                shown ? shortestFrame : std::chrono::milliseconds(16));
            due = std::max(due + period, Clock::now() - 2 * period);
            std::this_thread::sleep_until(due);
        }
        outcome.seconds = total.seconds();
        runner_.stop();
        outcome.meanStepSeconds = runner_.meanStepSeconds();
        outcome.shaders = session_.engine.shaders;
        return outcome;
    }

private:
    /// False while minimised.
    bool showFrame(double seconds) {
        Window& window = session_.window;
        session_.frame = runner_.frame();
        for (std::string& error : runner_.takeErrors())
            session_.complain(std::move(error));
        const std::vector<Event> events = window.poll(gui_.laidOut());
        gui_.beginFrame(events);
        session_.escaped = false;
        for (const Event& event : events)
            controls_.handle(event, gui::Context::takesMouse(), gui_.takesKeys());
        controls_.update(seconds);
        runner_.allow(seconds);
        reloadShaders();

        const State& state = session_.frame->state;
        meter_.countFrame(state.time, runner_.paused());
        window.setTitle(fmt::format("{} - manafield", session_.sceneName));
        if (session_.panelShown)
            drawPanel(session_, meter_.rates());
        if (session_.helpShown)
            drawHelp(session_);
        drawNotice(session_);

        if (std::exchange(session_.screenshotWanted, false))
            saveScreenshot();
        const bool shown = window.framebuffer().x > 0 && window.framebuffer().y > 0;
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        if (shown)
            renderer_.draw(state, session_.frame->places, session_.view());
        gui_.endFrame(shown);
        if (shown)
            window.present();
        return shown;
    }

    void saveScreenshot() {
        const std::string stem = fmt::format("manafield-{:%Y%m%d-%H%M%S}", fmt::localtime(std::time(nullptr)));
        std::filesystem::path path = stem + ".png";
        try {
            for (int copy = 2; std::filesystem::exists(path); ++copy)
                path = fmt::format("{}-{}.png", stem, copy);
            const Frame& frame = *session_.frame;
            writePng(path, Renderer(session_.engine.shaders, Detail::full)
                               .picture(frame.state, frame.places, session_.view()));
            session_.say("Saved " + std::filesystem::absolute(path).string());
        } catch (const std::exception& error) {
            session_.complain(error.what());
        }
    }

    void reloadShaders() {
        if (!launch_.shaderFolder || sinceShaderCheck_.seconds() < 0.25)
            return;
        sinceShaderCheck_.lap();
        try {
            const gl::ShaderSources sources = gl::ShaderSources::fromFolder(*launch_.shaderFolder);
            if (std::exchange(seenShaders_, sources) == sources)
                return;
            Renderer renderer(sources, detail_);
            makeGpuEngine(sources, 1); // compiles the compute shaders, whichever engine is in use
            renderer_ = std::move(renderer);
            session_.engine.shaders = sources;
            if (session_.frame->engine == EngineKind::gpu)
                runner_.post(UseEngine{{EngineKind::gpu, session_.engine.threads, sources}});
            report("Shaders reloaded.", false);
        } catch (const std::exception& error) {
            report(fmt::format("Keeping the last good shaders: {}", error.what()), true);
        }
    }

    /// In the window, and on the terminal where the user is editing, but there only once for a lasting error.
    void report(const std::string& text, bool error) {
        if (std::exchange(lastReport_, text) != text || !error)
            fmt::print(stderr, "manafield: {}\n", text);
        session_.notice = {text, error};
    }

    const Launch& launch_;
    Detail detail_ = gl::Device::current().software ? Detail::quick : Detail::full;
    Renderer renderer_;
    gui::Context gui_;
    Runner runner_;
    Session session_;
    Controls controls_;
    RateMeter meter_;
    gl::ShaderSources seenShaders_;
    Stopwatch sinceShaderCheck_;
    std::string lastReport_;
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
