#include "cli/pictures.hpp"

#include "view/recorder.hpp"

namespace manafield::cli {

namespace {

class GlPictures final : public Pictures {
public:
    GlPictures(Simulation& simulation, const FilmShape& shape) : simulation_(simulation), shape_(shape) {}

    Image picture(const Display& display) override {
        if (!renderer_)
            renderer_.emplace(simulation_.choice().shaders, Detail::full);
        const Torus& world = simulation_.state().scene.world;
        return renderer_->picture({simulation_, display},
                                  shape_.size ? pictureView(world, {}, *shape_.size) : wholeWorld(world));
    }

    void startFilm(const std::filesystem::path& path) override {
        films_.try_emplace(path, path, shape_, simulation_);
    }

    void shoot(const std::filesystem::path& film, const Outlook& outlook) override {
        films_.at(film).shoot(simulation_, outlook);
    }

    void note(std::span<const Event> events) override {
        for (auto& [path, recorder] : films_)
            recorder.note(events);
    }

    void finishFilm(const std::filesystem::path& film, const Display& display) override {
        films_.at(film).finish(simulation_, {display})->commit();
    }

    void forgetGl() override {
        renderer_.reset();
        for (auto& [path, recorder] : films_)
            recorder.forgetGl();
    }

private:
    Simulation& simulation_;
    FilmShape shape_;
    std::map<std::filesystem::path, Recorder> films_;
    std::optional<Renderer> renderer_;
};

} // namespace

std::unique_ptr<Pictures> makePictures(Simulation& simulation, const FilmShape& shape) {
    return std::make_unique<GlPictures>(simulation, shape);
}

} // namespace manafield::cli
