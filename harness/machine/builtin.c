/* The machine around a built-in core. It draws only the frames that somebody looks at. */
#include "harness/machine/backend.h"
#include "harness/machine/save.h"

/* After this many frames in a row were looked at, the next is drawn as it runs. */
enum { LOOKS_BEFORE_DRAWING = 2 };

typedef struct {
    Machine machine;
    CoreSetup setup;
    Core *spare;
    Take finished, running; /* `running` is empty between frames */
    bool changed;           /* by something other than buttons, since the last frame began */
    Image *picture, *canvas;
    bool has_picture; /* of the finished frame */
    bool is_drawing;  /* the running frame, on the canvas */
    bool repeated_picture;
    bool looked; /* at the finished frame */
    unsigned looks_in_a_row;
    bool changes_mid_frame; /* which makes a replay so slow that drawing is cheaper */
} Builtin;

static void close_builtin(Machine *machine) {
    Builtin *builtin = (Builtin *)machine;
    if (builtin->spare)
        builtin->spare->type->destroy(builtin->spare);
    machine->core->type->destroy(machine->core);
    take_clear(&builtin->finished);
    take_clear(&builtin->running);
    g_free(builtin->picture);
    g_free(builtin->canvas);
    g_free(builtin);
}

static void begin_frame(Builtin *builtin, Pads pads, bool picture_likely) {
    const Take *earlier = builtin->changed ? NULL : &builtin->finished;
    take_begin(&builtin->running, earlier, builtin->machine.core, pads);
    builtin->changed = false;
    builtin->looks_in_a_row = builtin->looked ? builtin->looks_in_a_row + 1 : 0;
    builtin->is_drawing = picture_likely || builtin->changes_mid_frame ||
                          builtin->looks_in_a_row >= LOOKS_BEFORE_DRAWING;
}

/* The finished take stays that of the picture, so the next cannot build on it. */
static void repeat_picture(Builtin *builtin) {
    take_clear(&builtin->running);
    builtin->changed = true;
}

static void adopt_picture(Builtin *builtin) {
    take_clear(&builtin->finished);
    builtin->finished = builtin->running;
    builtin->running = (Take){0};
    Image *drawn = builtin->canvas;
    builtin->canvas = builtin->picture;
    builtin->picture = drawn;
    builtin->has_picture = builtin->is_drawing;
}

static void finish_frame(Builtin *builtin, const Output *output) {
    builtin->repeated_picture = output->repeats_picture;
    if (output->repeats_picture)
        repeat_picture(builtin);
    else
        adopt_picture(builtin);
    builtin->looked = false;
    builtin->machine.frames++;
}

static bool run_frame(Machine *machine, Pads pads, bool picture_likely,
                      G_GNUC_UNUSED GError **error) {
    Builtin *builtin = (Builtin *)machine;
    if (!builtin->running.start)
        begin_frame(builtin, pads, picture_likely);
    int16_t samples[2 * MAX_FRAME_SAMPLES];
    Output output = {.pixels = builtin->is_drawing ? builtin->canvas->pixels : NULL,
                     .samples = machine->sound ? samples : NULL};
    if (machine->core->type->run(machine->core, pads, &output))
        finish_frame(builtin, &output);
    if (machine->sound)
        g_array_append_vals(machine->sound, samples, output.sample_count);
    return true;
}

Core *builtin_create_core(const Rom *rom, const CoreSetup *setup) {
    Core *core = rom_core_type(rom)->create(setup);
    if (!core)
        g_error("out of memory");
    return core;
}

const Take *builtin_finished_take(const Machine *machine) {
    return &((const Builtin *)machine)->finished;
}

bool builtin_repeated_picture(const Machine *machine) {
    return ((const Builtin *)machine)->repeated_picture;
}

static const Image *picture(Machine *machine, G_GNUC_UNUSED GError **error) {
    Builtin *builtin = (Builtin *)machine;
    if (!builtin->has_picture) {
        if (!builtin->spare)
            builtin->spare = builtin_create_core(machine->rom, &builtin->setup);
        take_draw(&builtin->finished, builtin->spare, builtin->picture->pixels);
    }
    builtin->has_picture = true;
    builtin->looked = true;
    return builtin->picture;
}

static bool read_memory(Machine *machine, Address address, uint8_t *bytes, size_t count,
                        GError **error) {
    for (size_t i = 0; i < count; i++)
        if (!machine->core->type->peek(machine->core, address_plus(address, i), &bytes[i]))
            return fail_access(error, "read", address_plus(address, i), "there is no such bank");
    return true;
}

bool builtin_change(Machine *machine, Change change) {
    Builtin *builtin = (Builtin *)machine;
    change.cycle = machine->core->type->now(machine->core).cycle;
    if (!change_apply(&change, machine->core))
        return false;
    builtin->changed = true;
    if (builtin->running.start) {
        take_note(&builtin->running, change);
        builtin->changes_mid_frame = true;
    }
    return true;
}

static bool write_memory(Machine *machine, Address address, const uint8_t *bytes, size_t count,
                         GError **error) {
    for (size_t i = 0; i < count; i++) {
        Change change = {
            .kind = CHANGE_BYTE, .address = address_plus(address, i), .value = bytes[i]};
        if (builtin_change(machine, change))
            continue;
        bool exists = machine->core->type->peek(machine->core, change.address, &(uint8_t){0});
        return fail_access(error, "write", change.address,
                           exists ? "it is not RAM" : "there is no such bank");
    }
    return true;
}

static GBytes *read_save(Machine *machine, GError **error) {
    return save_read(machine->rom, save_memory_of(machine->core), error);
}

static bool restart(Builtin *builtin, void (*how)(Core *core)) {
    how(builtin->machine.core);
    take_clear(&builtin->running);
    builtin->changed = true;
    return true;
}

static bool reset(Machine *machine, G_GNUC_UNUSED GError **error) {
    return restart((Builtin *)machine, machine->core->type->reset);
}

static bool power_cycle(Machine *machine, G_GNUC_UNUSED GError **error) {
    return restart((Builtin *)machine, machine->core->type->power_cycle);
}

static bool snapshot(Machine *machine, GQueue *parts, G_GNUC_UNUSED GError **error) {
    const Builtin *builtin = (Builtin *)machine;
    g_queue_push_tail(parts, core_state(machine->core));
    take_push(&builtin->finished, parts);
    take_push(&builtin->running, parts);
    return true;
}

static bool restore(Machine *machine, GQueue *parts, G_GNUC_UNUSED GError **error) {
    Builtin *builtin = (Builtin *)machine;
    g_autoptr(GBytes) state = g_queue_pop_head(parts);
    machine->core->type->load_state(machine->core, g_bytes_get_data(state, NULL));
    take_pop(&builtin->finished, parts);
    take_pop(&builtin->running, parts);
    builtin->changed = true;
    builtin->has_picture = false;
    builtin->is_drawing = false;
    return true;
}

static const Backend backend = {
    .close = close_builtin,
    .run_frame = run_frame,
    .picture = picture,
    .read = read_memory,
    .write = write_memory,
    .read_save = read_save,
    .reset = reset,
    .power_cycle = power_cycle,
    .snapshot = snapshot,
    .restore = restore,
};

bool builtin_has_board(const Rom *rom, GError **error) {
    return rom->cartridge.supported ||
           fail(error,
                "%s: the built-in core has no %s board, so the hardware checks cannot run. Without "
                "them, try `shot --core %s`, or that core and `checks = false` in a test",
                rom->path, rom->cartridge.board,
                rom->cartridge.family == FAMILY_NES ? "mesen" : "sameboy");
}

Machine *builtin_open(const Rom *rom, const MachineOptions *options, GError **error) {
    if (!builtin_has_board(rom, error))
        return NULL;
    const Console *console = console_for(options->model);
    Builtin *builtin = g_new0(Builtin, 1);
    builtin->setup = (CoreSetup){.rom = rom->bytes,
                                 .rom_size = rom->size,
                                 .model = options->model,
                                 .ram = options->ram,
                                 .controllers = options->controllers,
                                 .faults = options->faults,
                                 .no_shortcuts = options->no_shortcuts};
    Core *core = builtin_create_core(rom, &builtin->setup);
    builtin->machine = (Machine){
        .backend = &backend, .rom = rom, .console = console, .name = "built-in", .core = core};
    builtin->picture = image_new(console->width, console->height);
    builtin->canvas = image_new(console->width, console->height);
    g_autoptr(Machine) machine = &builtin->machine;
    if (options->save && !save_load(rom, options->save, save_memory_of(core), error))
        return NULL;
    return g_steal_pointer(&machine);
}
