#pragma once

#include "core/profile.hpp"

#include <string>

namespace manafield::cli {

/// A bar on standard error, once work has taken a second.
class Progress {
public:
    /// Where standard error is no terminal, it shows nothing, or with `logged` a line now and then.
    explicit Progress(std::string label, bool logged = false);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { erase(); }

    void show(double share);
    /// Call before printing anything else.
    void erase();

private:
    std::string label_;
    bool terminal_;
    bool logged_;
    Stopwatch stopwatch_;
    double nextDraw_ = 1;
    bool drawn_ = false;
};

} // namespace manafield::cli
