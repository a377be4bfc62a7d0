#include "core/random.hpp"
#include "tests/support/desktop.hpp"
#include "tests/support/random_scenes.hpp"

#include <fmt/format.h>

namespace manafield::test {

namespace {

class WindowAbuse : public DesktopTest {};

/// Any but those that quit or choose a file to write.
std::string randomAction(KeyedRandom random) {
    constexpr auto keys = std::to_array<std::string_view>(
        {"1",      "2",      "3",      "4",           "5",       "6",      "7",      "8",      "9",
         "0",      "equal",  "minus",  "bracketleft", "shift+2", "ctrl+8", "ctrl+z", "ctrl+z", "ctrl+shift+z",
         "ctrl+d", "Delete", "Escape", "Return",      "space",   "period", "comma",  "h",      "f",
         "t",      "p",      "i",      "F5",          "w",       "a",      "s",      "d",      "e",
         "Home",   "Prior",  "Next",   "Up"});
    const auto spot = [&](std::uint64_t key) {
        const Point share = random.keyed(key).inUnitSquare();
        return fmt::format("mousemove {:.0f} {:.0f}", share.x * (random.keyed(9).fraction() < 0.5 ? 349 : 1599),
                           30 + share.y * 869);
    };
    const std::uint64_t pick = random.keyed(3).bits();
    switch (random.bits() % 8) {
    case 0:
        return fmt::format("{} click {} ", spot(1), 1 + pick % 5);
    case 1:
    case 2:
        return spot(1) + " click 1 ";
    case 3:
        return fmt::format("{0} mousedown {1} {2} mouseup {1} ", spot(1), 1 + pick % 3, spot(2));
    default:
        return fmt::format("{} key --delay 0 {} ", spot(1), keys.at(pick % keys.size()));
    }
}

TEST_F(WindowAbuse, RandomActionsLeaveTheBooksBalancedAndTheWorkSaveable) {
    // In visits of a few hundred actions, since sliders at random soon make a scene of millions.
    for (std::uint64_t visit = 0; visit < trials(1); ++visit) {
        open({"playground", "--set", "fill.0.count=300", "--out", "end.mfsave"});
        std::string actions;
        for (std::uint64_t i = 0; i < 200; ++i)
            actions += randomAction(KeyedRandom(visit).keyed(i));
        act(actions);
        const nlohmann::json state = quit();
        std::int64_t balance = 0;
        for (const auto& [ledger, sign] : {std::pair{"created", 1}, {"removed", -1}})
            for (const nlohmann::json& count : state[ledger])
                balance += sign * count.get<std::int64_t>();
        EXPECT_EQ(state["particles"], balance) << visit;
        EXPECT_EQ(Process(manafield({"run", "end.mfsave", "--steps", "0", "--json"}), folder.path())
                      .wait()
                      .json()["hash"],
                  state["hash"])
            << visit;
    }
}

} // namespace

} // namespace manafield::test
