#pragma once

#include <stdint.h>

// Returns the carry.
LIMB add_row(LIMB* sum, const LIMB* a, LIMB factor, int words);
