/* What `explore` found, for people and as JSON. */
#pragma once

#include "harness/report/terminal.h"
#include "harness/result/exploration.h"

void print_exploration(Terminal *terminal, const Exploration *exploration);
/* A new string. */
char *json_report_exploration(const Exploration *exploration);
