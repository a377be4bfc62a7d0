#pragma once

#include <new>
#include <vector>

namespace manafield {

template <class Value>
struct CacheLineAllocator {
    using value_type = Value; // NOLINT(readability-identifier-naming): the standard's name
    static constexpr std::align_val_t line{64};

    Value* allocate(std::size_t count) {
        return static_cast<Value*>(::operator new(count * sizeof(Value), line));
    }
    void deallocate(Value* values, std::size_t /*count*/) { ::operator delete(values, line); }
    bool operator==(const CacheLineAllocator&) const = default;
};

/// Starts on a cache line, so that no SIMD vector read from it straddles two.
template <class Value>
using AlignedVector = std::vector<Value, CacheLineAllocator<Value>>;

} // namespace manafield
