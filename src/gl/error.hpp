#pragma once

#include <stdexcept>

namespace manafield::gl {

/// GL is missing or too old, a shader was rejected, or the device is out of memory.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Whether this build has GL at all.
bool builtIn();

} // namespace manafield::gl
