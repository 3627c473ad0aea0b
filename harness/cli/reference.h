/* The man page and shell completion, made from the tables that --help is made from. Each prints to
 * standard output, and takes the commands with a NULL after them. */
#pragma once

#include "harness/cli/command.h"

void print_man_page(const Command *const *commands);
void print_bash_completion(const Command *const *commands);
void print_zsh_completion(const Command *const *commands);
void print_fish_completion(const Command *const *commands);
