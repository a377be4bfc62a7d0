#include "gizmos/snake/snake.hpp"

namespace manafield {

void Snake::draw(Sketch& sketch) const {
    static const std::array<glm::vec3, 4> rivals{
        {{0.72f, 0.55f, 1.0f}, {0.3f, 0.8f, 0.95f}, {1.0f, 0.5f, 0.72f}, {0.55f, 0.65f, 1.0f}}};
    const glm::vec3 colour = player ? glm::vec3(0.35f, 0.95f, 0.55f) : rivals.at(id % rivals.size());
    for (std::size_t i = tiles.size(); i-- > 1;) {
        const float along = static_cast<float>(i) / static_cast<float>(tiles.size());
        sketch.pen(glm::mix(0.85f * colour, colours::background, 0.68f * along));
        sketch.onTiles(tiles[i], tiles[i - 1], 0.4f - 0.12f * along);
    }
    if (shotLeft > 0) {
        const glm::vec2 shot = Tile(shotColumn, shotRow) - sketch.tile();
        sketch.pen(venomColour, 0.3f);
        sketch.onTiles(shot - 1.5f * glm::vec2(stepOf(shotHeading)), shot, 0.2f);
        sketch.pen(venomColour);
        sketch.onTiles(shot, shot, 0.3f);
    }
    if (!alive) { // a cross, by which it can still be picked
        sketch.pen(colour, 0.6f);
        for (const glm::vec2 arm : {glm::vec2(0.25f), {0.25f, -0.25f}})
            sketch.onTiles(-arm, arm, 0.07f);
        return;
    }
    const glm::vec2 forward = stepOf(facing);
    sketch.pen(glm::mix(colour, glm::vec3(1), 0.25f));
    sketch.onTiles({0, 0}, {0, 0}, 0.54f);
    sketch.pen(colours::background);
    for (const float side : {-0.24f, 0.24f}) {
        const glm::vec2 eye = 0.16f * forward + side * glm::vec2(-forward.y, forward.x);
        sketch.onTiles(eye, eye, 0.12f);
    }
}

namespace {

template <std::size_t Index>
Parameter<Gizmo> heldParameter(std::string_view key, std::string_view help) {
    return {{.key = key,
             .unit = "particles",
             .help = help,
             .valid = anyTotal,
             .grainExponent = 1,
             .type = ValueType::whole},
            [](const Gizmo& snake) {
                return ValueOf<std::uint64_t>::from(static_cast<const Snake&>(snake).held.items[Index]);
            },
            [](Gizmo& snake, const Value& value) {
                static_cast<Snake&>(snake).held.items[Index] = ValueOf<std::uint64_t>::to(value);
            }};
}

Parameter<Gizmo> heldOthersParameter() {
    return {{.key = "held_others",
             .unit = "particles",
             .help = "The same for later polarities, by their places in the table.",
             .valid = anyTotal,
             .grainExponent = 1,
             .inner = true,
             .type = ValueType::table},
            [](const Gizmo& snake) {
                TableOf<double> cells;
                for (const Polarity polarity : firstPolarities().subspan(2))
                    if (const std::uint64_t held = static_cast<const Snake&>(snake).held[polarity]; held > 0)
                        cells[std::to_string(indexOf(polarity) + 1)] = static_cast<double>(held);
                return Value(cells);
            },
            [](Gizmo& snake, const Value& value) {
                const auto& cells = std::get<TableOf<double>>(value);
                for (const Polarity polarity : firstPolarities().subspan(2)) {
                    const auto cell = cells.find(std::to_string(indexOf(polarity) + 1));
                    static_cast<Snake&>(snake).held[polarity] =
                        cell == cells.end() ? 0 : static_cast<std::uint64_t>(cell->second);
                }
            }};
}

} // namespace

GizmoKind snakeKind() {
    constexpr auto linear = SliderScale::linear;
    const auto inner = [](std::string_view key, Interval valid) {
        return ParameterInfo{.key = key, .valid = valid, .inner = true};
    };
    const auto way = [](std::string_view key) {
        return ParameterInfo{.key = key, .choices = directionNames, .inner = true};
    };
    constexpr Interval anyStride{-1, 1};
    return {.name = "snake",
            .help = "Crawls along the tiles, grows on mana and food, and dies on walls and snakes.",
            .keys = "8",
            .parameters =
                {member<&Snake::player>(
                     {.key = "player",
                      .help = "The keys steer it, and it waits for the first. Otherwise it steers itself."}),
                 member<&Snake::heading>(
                     {.key = "heading", .help = "The way it starts.", .choices = directionNames}),
                 member<&Snake::length>({.key = "length",
                                         .unit = "tiles",
                                         .help = "Its length at the start.",
                                         .valid = {1, 1000},
                                         .slider = {1, 60}}),
                 member<&Snake::pace>({.key = "pace",
                                       .unit = "tiles/s",
                                       .help = "How fast it crawls; at most 64 tiles a step.",
                                       .slider = {1, 60}}),
                 member<&Snake::radius>({.key = "radius",
                                         .unit = "units",
                                         .help = "How far its head eats. A shot draws on four times that.",
                                         .slider = {1, 100}}),
                 member<&Snake::appetite>({.key = "appetite",
                                           .unit = "particles",
                                           .help = "What it eats for each new segment.",
                                           .valid = {1, anyCount.high},
                                           .slider = {1, 1e4},
                                           .grainExponent = 1}),
                 member<&Snake::venom>({.key = "venom",
                                        .unit = "charges",
                                        .help = "The shots that it starts with, and the most that it holds.",
                                        .valid = {0, 1000},
                                        .slider = {0, 10},
                                        .scale = linear}),
                 member<&Snake::shotCost>(
                     {.key = "shot_cost",
                      .unit = "particles",
                      .help = "What a shot of full range spends. With fewer, it flies less far.",
                      .valid = {1, anyCount.high},
                      .slider = {1, 1e4},
                      .grainExponent = 1}),
                 member<&Snake::shotRange>({.key = "shot_range",
                                            .unit = "tiles",
                                            .help = "How far a fully paid shot flies.",
                                            .valid = {1, 1e4},
                                            .slider = {1, 80}}),
                 member<&Snake::respawn>({.key = "respawn",
                                          .unit = "s",
                                          .help = "Until it starts afresh elsewhere after dying. 0 is never.",
                                          .slider = {0, 60}})},
            .live = {member<&Snake::alive>({.key = "alive", .help = "It has not died."}),
                     member<&Snake::score>(
                         {.key = "score",
                          .unit = "points",
                          .help = "1 for a segment from mana, 10 for one from food, and 50 for a snake shot.",
                          .valid = anyTotal}),
                     member<&Snake::segments>({.key = "segments",
                                               .unit = "tiles",
                                               .help = "Its length now, or when it died; at most 5,000.",
                                               .valid = {0, Snake::longest}}),
                     member<&Snake::shotsUsed>({.key = "shots_used",
                                                .help = "The charges of venom that it has used.",
                                                .valid = {0, 1000}}),
                     heldParameter<0>(
                         "held_positive",
                         "The particles of the first polarity that it has eaten, and pours back when it dies."),
                     heldParameter<1>("held_negative", "The same for the second polarity."),
                     heldOthersParameter(),
                     member<&Snake::started>(inner("started", {})),
                     member<&Snake::growth>(inner("growth", anyTotal)),
                     member<&Snake::undigested>(inner("undigested", anyTotal)),
                     member<&Snake::facing>(way("facing")),
                     member<&Snake::nextTurn>(way("next_turn")),
                     member<&Snake::laterTurn>(way("later_turn")),
                     member<&Snake::stride>(inner("stride", anyStride)),
                     member<&Snake::wait>(inner("wait", {0, largestValue})),
                     member<&Snake::firing>(inner("firing", {})),
                     member<&Snake::shotColumn>(inner("shot_column", {0, largestValue})),
                     member<&Snake::shotRow>(inner("shot_row", {0, largestValue})),
                     member<&Snake::shotHeading>(way("shot_heading")),
                     member<&Snake::shotLeft>(inner("shot_left", {0, 1e4})),
                     member<&Snake::shotStride>(inner("shot_stride", anyStride))},
            .readings = {"segments", "score"},
            .events = {{"snake_death", "A snake dies. There are several along its body, and the first has as "
                                       "its `count` the particles that it held."},
                       {"shot", "A snake shoots, and spends `count` particles."},
                       {"shot_hit", "A shot hits a wall or a snake."},
                       {"fizzle", "A shot runs out, or finds no mana to start."}},
            .make = makeGizmo<Snake>};
}

} // namespace manafield
