#pragma once

#include <stdexcept>

namespace manafield {

/// A mistake in what the user gave: a scene, an option or an edit. Nothing has been changed.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace manafield
