#include "harness/script/matrix.h"

#include "harness/machine/catalog.h"

Matrix matrix_start(const Settings *settings) {
    return (Matrix){settings, g_array_new(FALSE, FALSE, sizeof(Combination)), 0};
}

void matrix_clear(Matrix *matrix) {
    g_array_unref(matrix->done);
}

/* The first axis turns slowest. False past the last combination. */
static bool spell_out(const Settings *settings, guint number, Combination *combination) {
    *combination = (Combination){0};
    for (Axis axis = AXIS_COUNT; axis-- > 0;) {
        guint count = MAX(settings->axes[axis].count, 1);
        combination->index[axis] = number % count;
        number /= count;
    }
    return number == 0;
}

static bool repeats(const Combination *next, const Combination *earlier) {
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        if (earlier->consulted[axis] && earlier->index[axis] != next->index[axis])
            return false;
    return true;
}

Combination *matrix_next(Matrix *matrix) {
    Combination next;
    while (spell_out(matrix->settings, matrix->next++, &next)) {
        guint i = 0;
        while (i < matrix->done->len &&
               !repeats(&next, &g_array_index(matrix->done, Combination, i)))
            i++;
        if (i == matrix->done->len)
            return &g_array_index(g_array_append_val(matrix->done, next), Combination, i);
    }
    return NULL;
}

static const char *choose(Combination *combination, const Settings *settings, Axis axis) {
    const Choices *choices = &settings->axes[axis];
    if (choices->count < 2)
        return choices->names[0];
    combination->consulted[axis] = true;
    return choices->names[combination->index[axis]];
}

const char *combination_ram(Combination *combination, const Settings *settings) {
    const char *ram = choose(combination, settings, AXIS_RAM);
    return ram ? ram : "1";
}

bool combination_choose(Combination *combination, const Settings *settings, const Rom *rom,
                        MachineOptions *options, GError **error) {
    const Choices *models = &settings->axes[AXIS_MODEL];
    options->model = rom->cartridge.model;
    /* A list of Game Boy models says nothing about an NES cartridge. */
    if (models->pinned || settings_name_model_of(settings, rom->cartridge.family)) {
        const char *model = choose(combination, settings, AXIS_MODEL);
        options->model = model_named(model);
        if (!models->pinned && !rom_fits(rom, options->model)) {
            combination->does_not_fit = true;
            return fail(error, "%s is not made for the model %s", rom->path, model);
        }
    }
    options->core = choose(combination, settings, AXIS_CORE);
    if (!settings->axes[AXIS_CORE].pinned && !catalog_fits(options->core, rom->cartridge.family)) {
        combination->does_not_fit = true;
        return fail(error, "%s is not for the console that %s runs", rom->path, options->core);
    }
    options->ram = ram_named(combination_ram(combination, settings));
    return true;
}

char *combination_describe(const Combination *combination, const Settings *settings,
                           bool only_consulted) {
    GString *text = g_string_new(NULL);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        if (only_consulted ? combination->consulted[axis] : settings->axes[axis].count > 1)
            g_string_append_printf(text, "%s%s%s", text->len ? ", " : "",
                                   axis == AXIS_RAM ? "ram " : "",
                                   settings->axes[axis].names[combination->index[axis]]);
    return g_string_free(text, FALSE);
}
