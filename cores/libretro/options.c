#include "cores/libretro/options.h"

#include <string.h>

void options_declare(retro_environment_t environment) {
    struct retro_variable variables[] = {
        libretro_system.model_option,
        {libretro_system.ram_key, "RAM at power-on (reload the game); junk|zero|ones"},
        {NULL, NULL},
    };
    environment(RETRO_ENVIRONMENT_SET_VARIABLES, variables);
}

static bool is_chosen(retro_environment_t environment, const char *key, const char *value) {
    struct retro_variable variable = {.key = key};
    return environment(RETRO_ENVIRONMENT_GET_VARIABLE, &variable) && variable.value &&
           strcmp(variable.value, value) == 0;
}

void options_apply(retro_environment_t environment, CoreSetup *setup) {
    for (Model model = 0; model < MODEL_COUNT; model++) {
        const Console *console = console_for(model);
        if (console->family == libretro_system.family &&
            is_chosen(environment, libretro_system.model_option.key, console->name))
            setup->model = model;
    }
    if (is_chosen(environment, libretro_system.ram_key, "zero"))
        setup->ram.kind = RAM_ZERO;
    if (is_chosen(environment, libretro_system.ram_key, "ones"))
        setup->ram.kind = RAM_ONES;
}
