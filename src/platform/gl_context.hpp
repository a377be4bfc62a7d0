#pragma once

namespace manafield {

/// A GL context that one thread at a time may have.
class SharedContext {
public:
    virtual void acquire() const = 0;
    virtual void release() const = 0;

protected:
    ~SharedContext() = default;
};

} // namespace manafield
