#include "core/laws/laws.hpp"
#include "core/text.hpp"
#include <array>
#include <vector>

namespace manafield {

LawKind exponentialLaw();
LawKind powerLaw();
LawKind tentLaw();

// New ones go last, because the library names a law by its position.
std::span<const LawKind> lawKinds() {
    static const std::array kinds{exponentialLaw(), powerLaw(), tentLaw()};
    return kinds;
}

Law lawNamed(std::string_view name) {
    return static_cast<Law>(chooseName("law", name, lawNames()));
}

std::span<const std::string_view> lawNames() {
    static const auto names = [] {
        std::vector<std::string_view> all;
        for (const LawKind& kind : lawKinds())
            all.push_back(kind.name);
        return all;
    }();
    return names;
}

} // namespace manafield
