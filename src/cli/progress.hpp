#pragma once

#include "core/profile.hpp"

#include <string>

namespace manafield::cli {

/// A bar on standard error, once work has taken a second, and only on a terminal.
class Progress {
public:
    explicit Progress(std::string label);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { erase(); }

    void show(double share);
    /// Call before printing anything else.
    void erase();

private:
    std::string label_;
    bool terminal_;
    Stopwatch stopwatch_;
    double nextDraw_ = 1;
    bool drawn_ = false;
};

} // namespace manafield::cli
