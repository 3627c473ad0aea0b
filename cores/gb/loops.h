/* Loops that only wait. The CPU notices them; here they are reported, and skipped. */
#pragma once

#include <stdbool.h>

typedef struct Gb Gb;

/* A pass has had no effect on memory. If it `repeats`, it has had none on the registers either. */
void gb_loop_passed(Gb *gb, bool repeats, bool is_conditional);
