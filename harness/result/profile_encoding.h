/* Figures and profiles as JSON values, for reports and for Lua. What is unknown is null. */
#pragma once

#include "harness/result/profile.h"

#include <jansson.h>

json_t *encode_frame(const FrameFigures *frame, bool has_wait);
/* Without the frames themselves. */
json_t *encode_summary(const Stats *stats);
/* For a chart: the summary, and the frames of a long run thinned to the worst of each stretch. */
json_t *encode_load(const Stats *stats);
json_t *encode_function(const Function *function);
/* With the most own cycles first. */
json_t *encode_functions(const Profile *profile);
/* The roots that ran, each with its "children". */
json_t *encode_call_tree(const Profile *profile);
