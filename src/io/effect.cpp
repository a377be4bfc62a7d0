#include "io/effect.hpp"

namespace manafield {

namespace {

constexpr std::size_t animating = 1;

} // namespace

glm::ivec2 Strip::frameSize() const {
    const double height = frameHeight.value_or(picture->size.y);
    return {frameWidth.value_or(std::min<double>(height, picture->size.x)), height};
}

double Effect::secondsOf(std::size_t phase) const {
    const std::optional<double> duration = phases.at(phase).duration;
    if (phase != animating || !strip)
        return duration.value_or(0);
    const double once = (strip->frames() - strip->firstFrame) * strip->frameTime;
    const double wanted = duration.value_or(strip->loop ? strip->timeLimit.value_or(once) : once);
    return std::min(wanted, strip->timeLimit.value_or(wanted));
}

int Effect::frameAfter(double animated) const {
    if (!strip)
        return 0;
    const double played = std::floor(animated / strip->frameTime);
    const double length = strip->frames() - strip->firstFrame;
    return strip->firstFrame +
           static_cast<int>(strip->loop ? std::fmod(played, length) : std::min(played, length - 1));
}

Effect::Look Effect::lookAt(double age) const {
    const int playing =
        frameAfter(std::clamp(age - secondsOf(0), 0.0, std::max(secondsOf(animating) - 1e-9, 0.0)));
    std::size_t index = 0;
    for (; index + 1 < phases.size() && age >= secondsOf(index); ++index)
        age -= secondsOf(index);
    const Phase& phase = phases.at(index);
    const double share = secondsOf(index) > 0 ? std::min(age / secondsOf(index), 1.0) : 1;
    return {std::lerp(phase.alpha.low, phase.alpha.high, share),
            static_cast<int>(phase.frame.value_or(playing))};
}

Parameters<Effect> effectParameters() {
    static constexpr std::array<std::string_view, 5> moteShapes{"glow", "dot", "ring", "square", "star"};
    static constexpr std::array<std::string_view, 2> blendNames{"add", "normal"};
    static const auto table = std::to_array<Parameter<Effect>>({
        member<&Effect::count>(
            {.key = "count", .unit = "motes", .help = "How many each event starts.", .valid = {0, 1000}}),
        member<&Effect::rate>({.key = "rate",
                               .unit = "per s",
                               .help = "Events past this many are not shown, which bounds the cost.",
                               .valid = {0.1, 1e4}}),
        member<&Effect::shape>({.key = "shape",
                                .help = "What a mote looks like if the effect has no sprite.",
                                .choices = moteShapes}),
        member<&Effect::blend>({.key = "blend",
                                .help = "Whether it adds light, or covers what is behind it.",
                                .choices = blendNames}),
        member<&Effect::colour>({.key = "colour",
                                 .help = "With `polarity`, it is the event's. It tints a sprite.",
                                 .unsetWord = "polarity"}),
        member<&Effect::size>({.key = "size",
                               .unit = "units",
                               .help = "The width. Each mote draws its own from between the two.",
                               .valid = {0, largestWorldSide}}),
        member<&Effect::speed>({.key = "speed",
                                .unit = "units/s",
                                .help = "Each mote draws its own.",
                                .valid = {0, largestWorldSide}}),
        member<&Effect::direction>({.key = "direction",
                                    .unit = "degrees",
                                    .help = "Each mote draws its own. 0 is right, and 90 is down.",
                                    .valid = {-720, 720}}),
        member<&Effect::offset>({.key = "offset",
                                 .unit = "units",
                                 .help = "From the event, to the right and down.",
                                 .valid = {-largestWorldSide, largestWorldSide}}),
        member<&Effect::with>(
            {.key = "with", .help = "Other effects that start with it, and are drawn under it."}),
        member<&Effect::grow>(
            {.key = "grow", .help = "The factor by which its size grows over its life.", .valid = {0, 100}}),
        member<&Effect::drag>(
            {.key = "drag", .unit = "per s", .help = "How fast it slows down.", .valid = {0, 1000}}),
    });
    return table;
}

Parameters<Strip> stripParameters() {
    const auto pixels = [](std::string_view key, std::string_view help) {
        return ParameterInfo{
            .key = key, .unit = "pixels", .help = help, .valid = {1, 16384}, .type = ValueType::whole};
    };
    static const auto table = std::to_array<Parameter<Strip>>({
        member<&Strip::frameWidth>(pixels("frame_width", "By default, the frame's height.")),
        member<&Strip::frameHeight>(pixels("frame_height", "By default, the picture's.")),
        member<&Strip::firstFrame>({.key = "first_frame",
                                    .help = "Where the animation and each loop begin, counted from 0.",
                                    .valid = {0, 16384}}),
        member<&Strip::frameTime>(
            {.key = "frame_time", .unit = "s", .help = "How long each frame shows.", .valid = {1e-4, 60}}),
        member<&Strip::loop>(
            {.key = "loop", .help = "Whether the strip repeats. If not, it stops at the last frame."}),
        member<&Strip::timeLimit>(
            {.key = "time_limit", .unit = "s", .help = "The longest that it animates.", .valid = {0, 60}}),
    });
    return table;
}

} // namespace manafield
