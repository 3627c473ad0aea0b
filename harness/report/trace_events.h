/* Chrome's trace events, which Perfetto and speedscope read, written frame by frame. A cycle is
 * given as a microsecond, so that what a viewer measures is an exact count. */
#pragma once

#include "harness/result/profile.h"

#include <stdio.h>

typedef struct TraceWriter TraceWriter;

TraceWriter *trace_writer_begin(FILE *file);
void trace_writer_add_frame(TraceWriter *writer, const Profile *profile, const FrameLog *log);
/* Frees the writer, and leaves the file open. */
void trace_writer_end(TraceWriter *writer);
