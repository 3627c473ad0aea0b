/* `diff` for two ROMs. */
#pragma once

#include "harness/cli/command.h"

Status diff_builds(Invocation *invocation, GError **error);
