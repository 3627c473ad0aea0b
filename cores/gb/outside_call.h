/* Calling one of the ROM's routines from outside, for a test. See CoreType. */
#pragma once

#include "cores/core.h"

bool gb_begin_call(Core *core, Address routine);
void gb_end_call(Core *core);
