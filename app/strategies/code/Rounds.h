#pragma once

#include "agent/Strategy.h"

/// Refine once, then instruct, write, run and review in rounds, after InfantAGI.
namespace reins::code {

Strategy strategy();

} // namespace reins::code
