#include "gizmos/snake/food.hpp"

namespace manafield {

void Food::react(const Answers& /*answers*/, Surroundings& surroundings) {
    const double timestep = surroundings.timestep();
    if (!present) {
        wait = std::max(wait - timestep, 0.0);
        present =
            wait < 1e-9 && surroundings.tileMap().placeAnywhere(*this, surroundings.randomFor(*this), square());
    } else if (buried(surroundings.tileMap()) ||
               (lifetime > 0 && surroundings.randomFor(*this).fraction() < -std::expm1(-timestep / lifetime))) {
        leave("food_vanished", surroundings);
    }
}

void Food::draw(Sketch& sketch) const {
    if (!present)
        return;
    const glm::vec2 middle(static_cast<float>(size - 1) / 2);
    const auto radius = static_cast<float>(size) * 0.46f;
    const glm::vec3 colour = venom > 0   ? venomColour
                             : value < 3 ? glm::vec3(1.0f, 0.33f, 0.36f)
                             : value < 6 ? glm::vec3(1.0f, 0.5f, 0.8f)
                                         : glm::vec3(1.0f, 0.92f, 0.45f);
    sketch.pen(colour, 0.2f);
    sketch.onTiles(middle, middle, radius + 0.25f);
    sketch.pen(colour);
    sketch.onTiles(middle, middle, radius);
    sketch.pen(venom > 0 ? colours::background : glm::vec3(0.4f, 0.85f, 0.4f));
    if (venom == 0) // a leaf
        return sketch.onTiles(middle + radius * glm::vec2(0, -0.7f), middle + radius * glm::vec2(0.5f, -1.05f),
                              0.22f * radius);
    for (const glm::vec2 arm : {glm::vec2(0.5f, 0), {0, 0.5f}})
        sketch.onTiles(middle - radius * arm, middle + radius * arm, 0.16f * radius);
}

std::vector<Tile> Food::square() const {
    std::vector<Tile> all;
    all.reserve(static_cast<std::size_t>(size) * static_cast<std::size_t>(size));
    for (int i = 0; i < size * size; ++i)
        all.emplace_back(i % size, i / size);
    return all;
}

bool Food::buried(const TileMap& map) const {
    return std::all_of(tiles.begin(), tiles.end(),
                       [&](Tile offset) { return map.wallAt(tileAt(map.grid(), offset)); });
}

void Food::leave(std::string_view event, Surroundings& surroundings) {
    const TileGrid& grid = surroundings.tileMap().grid();
    const Tile tile = grid.tileOf(position());
    surroundings.announce(*this, event, grid.centreOf(tile) + grid.size() * ((size - 1) / 2.0), value);
    surroundings.tileMap().place(*this, tile, {});
    present = false;
    wait = delay;
}

GizmoKind foodKind() {
    return {.name = "food",
            .help = "Grows the snake that eats or shoots it, and reappears elsewhere.",
            .keys = "9",
            .parameters =
                {member<&Food::size>({.key = "size",
                                      .unit = "tiles",
                                      .help = "The side of its square.",
                                      .valid = {1, 16},
                                      .slider = {1, 6},
                                      .scale = SliderScale::linear}),
                 member<&Food::value>({.key = "value",
                                       .unit = "segments",
                                       .help = "How much it grows a snake.",
                                       .valid = {0, 1000},
                                       .slider = {0, 20},
                                       .scale = SliderScale::linear}),
                 member<&Food::venom>({.key = "venom",
                                       .unit = "charges",
                                       .help = "How many shots it gives back. With any, it is a power-up.",
                                       .valid = {0, 1000},
                                       .slider = {0, 10},
                                       .scale = SliderScale::linear}),
                 member<&Food::lifetime>(
                     {.key = "lifetime",
                      .unit = "s",
                      .help = "How long it lies, on average, before it vanishes. 0 is for ever.",
                      .slider = {0, 120}}),
                 member<&Food::delay>(
                     {.key = "delay", .unit = "s", .help = "The time until it reappears.", .slider = {0, 60}})},
            .live = {member<&Food::present>({.key = "present", .help = "It is there to be eaten."}),
                     member<&Food::wait>({.key = "wait", .unit = "s", .help = "The time until it reappears."})},
            .events = {{"food_eaten", "Food of value `count` is eaten or shot."},
                       {"food_vanished", "Food vanishes uneaten."}},
            .make = makeGizmo<Food>};
}

} // namespace manafield
