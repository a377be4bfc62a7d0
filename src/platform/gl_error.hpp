#pragma once

#include <stdexcept>

namespace manafield::gl {

/// GL is missing or too old, a shader was rejected, or the device is out of memory.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The device was reset, or what it gave back makes no sense. All that it held is lost. The message
/// follows "the GPU failed:".
class Fault : public Error {
public:
    using Error::Error;
};

inline constexpr const char* resetWords = "it was reset by its driver";
inline constexpr const char* nonsenseWords = "it gave back nonsense";

/// Whether this build has GL at all.
bool builtIn();

} // namespace manafield::gl
