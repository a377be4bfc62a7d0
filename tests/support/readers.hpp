// Each of our readers as a function of any bytes, for the fuzzer and for its short seeded version among the
// tests.
#pragma once

#include <string_view>

namespace manafield::test {

/// `reader` is scene, save, table, options or effects. It returns whether the input was accepted, and throws
/// only if what was accepted then cannot be run, written or read back.
bool tryReader(std::string_view reader, std::string_view bytes);

} // namespace manafield::test
