#include "harness/report/trace_events.h"

#include "harness/result/encoding.h"

#include <inttypes.h>
#include <stdlib.h>

enum { CPU_TRACK = 1, FRAME_TRACK, VIDEO_TRACK };

/* In a path, for the leaf that stands for idle time. */
#define IDLE_NODE NO_NODE

struct TraceWriter {
    FILE *file;
    GArray *open, *next; /* paths of nodes */
    GPtrArray *names;    /* of nodes, as JSON strings */
    uint64_t time;
};

TraceWriter *trace_writer_begin(FILE *file) {
    static const char *const tracks[] = {[CPU_TRACK] = "CPU", "Frames", "Video"};
    TraceWriter *writer = g_new(TraceWriter, 1);
    *writer = (TraceWriter){.file = file,
                            .open = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                            .next = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                            .names = g_ptr_array_new_with_free_func(free)};
    (void)fputs("{\"traceEvents\":[\n{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\","
                "\"args\":{\"name\":\"1 us is 1 cycle\"}}",
                file);
    for (int track = CPU_TRACK; track <= VIDEO_TRACK; track++)
        (void)fprintf(file,
                      ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%d,\"name\":\"thread_name\","
                      "\"args\":{\"name\":\"%s\"}}",
                      track, tracks[track]);
    return writer;
}

static void put_edge(const TraceWriter *writer, char phase, const char *name) {
    (void)fprintf(writer->file,
                  ",\n{\"ph\":\"%c\",\"pid\":1,\"tid\":%d,\"ts\":%" PRIu64 ",\"name\":%s}", phase,
                  CPU_TRACK, writer->time, name);
}

static const char *name_at(const TraceWriter *writer, const GArray *path, guint depth) {
    uint32_t node = g_array_index(path, uint32_t, depth);
    return node == IDLE_NODE ? "\"(idle)\"" : writer->names->pdata[node];
}

/* Closes and opens what it takes to get from the open path to the next. */
static void follow_path(TraceWriter *writer) {
    GArray *open = writer->open;
    GArray *next = writer->next;
    guint shared = 0;
    while (shared < MIN(open->len, next->len) &&
           g_array_index(open, uint32_t, shared) == g_array_index(next, uint32_t, shared))
        shared++;
    for (guint depth = open->len; depth-- > shared;)
        put_edge(writer, 'E', name_at(writer, open, depth));
    for (guint depth = shared; depth < next->len; depth++)
        put_edge(writer, 'B', name_at(writer, next, depth));
    writer->open = next;
    writer->next = open;
}

static void put_slice(const TraceWriter *writer, int track, uint64_t start, uint32_t cycles,
                      const char *name) {
    (void)fprintf(writer->file,
                  ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%d,\"ts\":%" PRIu64
                  ",\"dur\":%u,\"name\":\"%s\"}",
                  track, start, cycles, name);
}

void trace_writer_add_frame(TraceWriter *writer, const Profile *profile, const FrameLog *log) {
    static const char *const event_names[] = {
        [VIDEO_WRITE] = "write", [VIDEO_LOST_WRITE] = "lost write", [VIDEO_DMA] = "DMA"};
    while (writer->names->len < profile->nodes->len) {
        json_auto_t *name = encode_text(profile_node_name(profile, writer->names->len));
        g_ptr_array_add(writer->names, json_dumps(name, JSON_ENCODE_ANY));
    }
    char title[32];
    g_snprintf(title, sizeof title, "frame %u%s", log->figures.frame,
               log->figures.lag ? " (lag)" : "");
    put_slice(writer, FRAME_TRACK, log->start.cycle, log->figures.total, title);
    for (size_t i = 0; i < log->video_event_count; i++)
        put_slice(writer, VIDEO_TRACK, log->video_events[i].start, log->video_events[i].cycles,
                  event_names[log->video_events[i].kind]);

    for (size_t i = 0; i < log->stretch_count; i++) {
        profile_node_path(profile, stretch_owner(&log->stretches[i]), writer->next);
        if (log->stretches[i].activity == ACTIVITY_IDLE)
            g_array_append_vals(writer->next, &(uint32_t){IDLE_NODE}, 1);
        writer->time = log->stretches[i].start;
        follow_path(writer);
    }
    writer->time = log->start.cycle + log->figures.total;
}

void trace_writer_end(TraceWriter *writer) {
    g_array_set_size(writer->next, 0);
    follow_path(writer);
    (void)fputs("\n]}\n", writer->file);
    g_array_unref(writer->open);
    g_array_unref(writer->next);
    g_ptr_array_unref(writer->names);
    g_free(writer);
}
