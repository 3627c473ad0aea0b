/* A profile as people read it. */
#pragma once

#include "harness/report/terminal.h"
#include "harness/result/profile.h"

void print_profile(Terminal *terminal, const ProfileResult *result, bool as_tree);
void print_slowdowns(Terminal *terminal, const Slowdowns *slowdowns);
