#pragma once

#include <string_view>

namespace manafield {

/// A line on standard error, after the program's name. It never throws, because a terminal that is gone must
/// cost nothing but the message.
void printMessage(std::string_view text) noexcept;

/// Whether a person is watching standard error, so that a line can be drawn over.
bool messagesGoToTerminal();

} // namespace manafield
