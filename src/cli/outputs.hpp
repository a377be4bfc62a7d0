#pragma once

#include "cli/options.hpp"
#include "io/inputs.hpp"
#include "playback/playback.hpp"

namespace manafield::cli {

/// Throws an InputError now for an --out or --log file that could not be written later, or that would
/// replace an input.
void checkOutputs(const Options& options, const Inputs& inputs);
bool outputsNeedGl(const Options& options);
bool outputsHoldAPicture(const Options& options);

/// Begins the films and the log.
void startOutputs(const Options& options, Playback& playback);
void finishLog(const Options& options, Playback& playback);
/// Writes the log and every --out file. One that fails does not cost the others, and is thrown at the end.
void finishOutputs(const Options& options, Playback& playback, const Overlays& overlays);

} // namespace manafield::cli
