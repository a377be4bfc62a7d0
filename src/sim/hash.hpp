#pragma once

#include "core/parameter.hpp"
#include "core/random.hpp"

#include <bit>

namespace manafield {

/// Folds values into 64 bits, in order.
class Hash {
public:
    Hash& add(std::uint64_t value) {
        bits_ = scramble(bits_ ^ value);
        return *this;
    }

    Hash& add(double value) { return add(std::bit_cast<std::uint64_t>(value)); }

    Hash& add(std::string_view text) {
        for (const char letter : text)
            add(std::uint64_t{static_cast<unsigned char>(letter)});
        return add(std::uint64_t{text.size()});
    }

    template <class Owner>
    Hash& add(Parameters<Owner> table, const Owner& owner) {
        for (const Parameter<Owner>& parameter : table)
            parameter.numeric() ? add(parameter.get(owner)) : add(parameter.textOf(parameter.read(owner)));
        return *this;
    }

    std::uint64_t bits() const { return bits_; }

private:
    std::uint64_t bits_ = 0;
};

} // namespace manafield
