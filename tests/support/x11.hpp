#pragma once

#include <array>
#include <memory>
#include <string>

namespace manafield::test {

/// What xdotool cannot do to a virtual display.
class X11 {
public:
    explicit X11(const std::string& display);

    std::array<int, 3> colourAt(int x, int y) const;
    /// As a desktop announces a HiDPI screen.
    void setDotsPerInch(int dots) const;
    /// As a window manager marks a minimised window.
    void markMinimised(bool minimised) const;
    /// Drags a file onto the window as a file manager would, by the XDND protocol.
    void drop(const std::string& path) const;

private:
    struct Connection;
    std::shared_ptr<Connection> connection_;
};

} // namespace manafield::test
