#pragma once

#include "gizmos/tile_map.hpp"

namespace manafield {

inline const glm::vec3 venomColour{0.72f, 1.0f, 0.2f};

/// What a snake can eat. food.cpp describes each member.
struct Food final : TileGizmo {
    int size = 1;
    std::size_t value = 1;
    std::size_t venom = 0;
    double lifetime = 0;
    double delay = 0;

    bool present = true;
    double wait = 0;

    /// Null if there is none there.
    static Food* in(const Occupant& occupant) { return dynamic_cast<Food*>(occupant.gizmo); }

    void layOut() override { tiles = present ? square() : std::vector<Tile>(); }
    bool solid() const override { return false; }
    Asks ask(const Rules& /*rules*/) override { return {}; }
    void react(const Answers& answers, Surroundings& surroundings) override;
    void hit(Surroundings& surroundings) override { leave("food_eaten", surroundings); }
    void draw(Sketch& sketch) const override;

private:
    std::vector<Tile> square() const;
    bool buried(const TileMap& map) const;
    void leave(std::string_view event, Surroundings& surroundings);
};

} // namespace manafield
