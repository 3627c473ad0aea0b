#include "harness/machine/replay.h"

#include "harness/machine/backend.h"

typedef struct {
    uint64_t cycle;
    Address address;
    uint8_t value;
} TimedWrite;

GBytes *core_state(const Core *core) {
    size_t size = core->type->state_size(core);
    void *state = g_malloc(size);
    core->type->save_state(core, state);
    return g_bytes_new_take(state, size);
}

void take_clear(Take *take) {
    g_clear_pointer(&take->start, g_bytes_unref);
    g_clear_pointer(&take->writes, g_byte_array_unref);
    take->input.frames = 0;
}

void take_begin(Take *take, const Take *earlier, const Core *core, Pads pads) {
    take_clear(take);
    if (earlier && earlier->start && earlier->input.frames < LONGEST_TAKE) {
        take->start = g_bytes_ref(earlier->start);
        take->input = earlier->input;
    } else {
        take->start = core_state(core);
    }
    take->input.pads[take->input.frames++] = pads;
}

void take_note_write(Take *take, uint64_t cycle, Address address, uint8_t value) {
    if (!take->writes)
        take->writes = g_byte_array_new();
    TimedWrite write = {cycle, address, value};
    g_byte_array_append(take->writes, (const uint8_t *)&write, sizeof write);
}

void take_push(const Take *take, GQueue *parts) {
    const GByteArray *writes = take->writes;
    g_queue_push_tail(parts, g_bytes_new(&take->input, sizeof take->input));
    if (!take->start)
        return;
    g_queue_push_tail(parts, g_bytes_ref(take->start));
    g_queue_push_tail(parts, g_bytes_new(writes ? writes->data : NULL, writes ? writes->len : 0));
}

void take_pop(Take *take, GQueue *parts) {
    take_clear(take);
    pop_struct(parts, &take->input, sizeof take->input);
    if (!take->input.frames)
        return;
    take->start = g_queue_pop_head(parts);
    take->writes = g_bytes_unref_to_array(g_queue_pop_head(parts));
}

typedef struct {
    Core *core;
    const TimedWrite *next, *end;
} Rewriter;

static void make_due_writes(void *listener, const Fact *fact) {
    Rewriter *rewriter = listener;
    for (; rewriter->next < rewriter->end && rewriter->next->cycle <= fact->when.cycle;
         rewriter->next++)
        rewriter->core->type->poke(rewriter->core, rewriter->next->address, rewriter->next->value);
}

static void watch_everything(Core *core, unsigned flags) {
    for (unsigned address = 0; address <= UINT16_MAX; address++)
        core->type->watch(core, (uint16_t)address, flags);
}

/* A hook may have written on any cycle, so this listens to every one that uses the bus. */
static void run_with_writes(Core *core, Pads pads, Output *output, const GByteArray *writes) {
    const TimedWrite *first = (const void *)writes->data;
    Rewriter rewriter = {core, first, first + writes->len / sizeof *first};
    FactSet bus = FACT_BIT(FACT_EXECUTE) | FACT_BIT(FACT_READ) | FACT_BIT(FACT_WRITE);
    core->probe = (Probe){.wanted = bus, .report = make_due_writes, .listener = &rewriter};
    watch_everything(core, WATCH_EXECUTE | WATCH_READ | WATCH_WRITE);
    core->type->run(core, pads, output);
    watch_everything(core, 0);
    core->probe = (Probe){0};
}

void take_draw(const Take *take, Core *spare, uint32_t *pixels) {
    spare->type->load_state(spare, g_bytes_get_data(take->start, NULL));
    uint32_t last = take->input.frames - 1;
    for (uint32_t frame = 0; frame < last; frame++)
        spare->type->run(spare, take->input.pads[frame], &(Output){0});
    Output output = {0};
    output.pixels = pixels;
    if (take->writes && take->writes->len)
        run_with_writes(spare, take->input.pads[last], &output, take->writes);
    else
        spare->type->run(spare, take->input.pads[last], &output);
}
