#include "harness/machine/kept_picture.h"

#include "harness/machine/backend.h"

/* A stock core has drawn the frame anyway. A built-in core's is drawn from its take. */
struct KeptPicture {
    Image *drawn;
    Take take;
    const Rom *rom;
    Model model;
};

KeptPicture *machine_keep_picture(Machine *machine) {
    KeptPicture kept = {.rom = machine->rom, .model = machine->console->model};
    if (machine_can_stop(machine)) {
        kept.take = *builtin_finished_take(machine);
        g_bytes_ref(kept.take.start);
        if (kept.take.changes)
            g_byte_array_ref(kept.take.changes);
        return g_rc_box_dup(sizeof kept, &kept);
    }
    const Image *picture = machine_picture(machine, NULL);
    if (!picture)
        return NULL;
    kept.drawn = image_copy(picture);
    return g_rc_box_dup(sizeof kept, &kept);
}

KeptPicture *kept_picture_acquire(KeptPicture *kept) {
    return g_rc_box_acquire(kept);
}

static void clear_kept(void *data) {
    KeptPicture *kept = data;
    g_free(kept->drawn);
    take_clear(&kept->take);
}

void kept_picture_release(KeptPicture *kept) {
    g_rc_box_release_full(kept, clear_kept);
}

Image *kept_picture_draw(const KeptPicture *kept, Core **spare) {
    if (kept->drawn)
        return image_copy(kept->drawn);
    if (!*spare)
        *spare = builtin_create_core(kept->rom, &(CoreSetup){.rom = kept->rom->bytes,
                                                             .rom_size = kept->rom->size,
                                                             .model = kept->model});
    const Console *console = console_for(kept->model);
    Image *picture = image_new(console->width, console->height);
    take_draw(&kept->take, *spare, picture->pixels);
    return picture;
}
