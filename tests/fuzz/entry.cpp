// libFuzzer's entry. MANAFIELD_READER names the reader.
#include "tests/support/readers.hpp"

#include <cstdint>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const char* const reader = std::getenv("MANAFIELD_READER");
    manafield::test::tryReader(reader ? reader : "scene", {bytes, size});
    return 0;
}
