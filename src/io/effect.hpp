#pragma once

#include "core/parameter.hpp"
#include "core/particle.hpp"
#include "io/image.hpp"

#include <map>

namespace manafield {

enum class MoteShape : std::uint8_t { glow, dot, ring, square, star };
enum class MoteBlend : std::uint8_t { add, normal };

/// Fade in, animate or fade out.
struct Phase {
    /// Left unset, the animation lasts as long as its strip.
    std::optional<double> duration{};
    /// At its start and its end.
    Interval alpha{1, 1};
    std::optional<double> frame{};
};

/// Frames side by side in one picture.
struct Strip {
    std::optional<double> frameWidth;
    std::optional<double> frameHeight;
    int firstFrame = 0;
    double frameTime = 0.05;
    bool loop = false;
    std::optional<double> timeLimit;
    /// RGBA, with the colours multiplied by alpha.
    std::shared_ptr<const Image> picture;

    glm::ivec2 frameSize() const;
    int frames() const { return picture->size.x / frameSize().x; }
};

/// What an entry of an effects file says. Its short-lived particles are called motes.
struct Effect {
    int count = 1;
    double rate = 60;
    MoteShape shape = MoteShape::glow;
    MoteBlend blend = MoteBlend::add;
    double grow = 1;
    double drag = 0;
    Interval speed{0, 0};
    Interval direction{0, 360};
    Interval size{10, 10};
    Point offset{0};
    /// The event's polarity's if empty.
    std::optional<glm::vec3> colour = glm::vec3(1);
    std::array<Phase, 3> phases{{{0, {0, 1}}, {0, {1, 1}}, {0, {1, 0}}}};
    std::optional<Strip> strip;
    std::vector<std::string> with;

    struct Look {
        double alpha;
        int frame;
    };

    double lifetime() const { return secondsOf(0) + secondsOf(1) + secondsOf(2); }
    /// For an age under its lifetime.
    Look lookAt(double age) const;

private:
    double secondsOf(std::size_t phase) const;
    int frameAfter(double animated) const;
};

/// An effect's keys but for its phases and sprite, and the keys of its sprite but for the path.
Parameters<Effect> effectParameters();
Parameters<Strip> stripParameters();

struct EffectBook {
    std::map<std::string, Effect, std::less<>> effects;
    /// The name of each event's effect.
    std::map<std::string, std::string, std::less<>> events;
    /// For each effect, all that starting it starts, each once: those that it links to, and then itself.
    std::map<std::string, std::vector<std::string>, std::less<>> chains;
    /// The files that the strips were read from.
    std::vector<std::filesystem::path> sprites;
};

/// The text of the built-in effects.
std::string_view defaultEffects();
/// The built-in effects, with those of a file added or put in their place. Both throw an InputError.
EffectBook parseEffects(std::string_view text, const std::filesystem::path& origin);
std::shared_ptr<const EffectBook> readEffects(const std::optional<std::filesystem::path>& path);

} // namespace manafield
