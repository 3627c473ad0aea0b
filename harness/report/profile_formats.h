/* A profile for other programs to read. All are written as they go, since a run may be long. */
#pragma once

#include "harness/result/profile.h"

#include <stdio.h>

void write_profile_json(FILE *file, const ProfileResult *result);
void write_frames_csv(FILE *file, const ProfileResult *result);
void write_functions_csv(FILE *file, const ProfileResult *result);
/* For flamegraph.pl and speedscope: a line for each path of calls, with its own cycles. */
void write_folded_stacks(FILE *file, const ProfileResult *result);
/* For KCachegrind and callgrind_annotate. */
void write_callgrind(FILE *file, const ProfileResult *result);
