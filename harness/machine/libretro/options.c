#include "harness/machine/libretro/options.h"

enum { OPTIONS_VERSION = 2 };

void options_init(Options *options) {
    options->defaults = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    options->chosen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void put(GHashTable *table, const char *key, const char *value) {
    g_hash_table_insert(table, g_strdup(key), g_strdup(value));
}

void options_choose(Options *options, const char *key, const char *value) {
    put(options->chosen, key, value);
}

/* "Description; first|second", where the first is the default. */
static void declare_version_0(Options *options, const struct retro_variable *variable) {
    for (; variable && variable->key; variable++) {
        const char *list = variable->value ? strstr(variable->value, "; ") : NULL;
        if (!list)
            continue;
        g_autofree char *first = g_strndup(list + 2, strcspn(list + 2, "|"));
        put(options->defaults, variable->key, first);
    }
}

/* A default that is missing, or is not among the values, gives way to the first value. */
static void declare(Options *options, const char *key, const struct retro_core_option_value *values,
                    const char *preferred) {
    const char *value = values[0].value;
    for (size_t i = 0; i < RETRO_NUM_CORE_OPTION_VALUES_MAX && values[i].value; i++)
        if (g_strcmp0(values[i].value, preferred) == 0)
            value = preferred;
    put(options->defaults, key, value);
}

static void declare_version_1(Options *options, const struct retro_core_option_definition *option) {
    for (; option && option->key; option++)
        declare(options, option->key, option->values, option->default_value);
}

static void declare_version_2(Options *options, const struct retro_core_options_v2 *all) {
    const struct retro_core_option_v2_definition *option = all ? all->definitions : NULL;
    for (; option && option->key; option++)
        declare(options, option->key, option->values, option->default_value);
}

static void look_up(const Options *options, struct retro_variable *variable) {
    variable->value = NULL;
    if (variable->key)
        variable->value = g_hash_table_lookup(options->chosen, variable->key);
    if (variable->key && !variable->value)
        variable->value = g_hash_table_lookup(options->defaults, variable->key);
}

bool options_answer(Options *options, unsigned command, void *data) {
    switch (command) {
    case RETRO_ENVIRONMENT_GET_CORE_OPTIONS_VERSION: *(unsigned *)data = OPTIONS_VERSION; break;
    case RETRO_ENVIRONMENT_SET_VARIABLES: declare_version_0(options, data); break;
    case RETRO_ENVIRONMENT_SET_CORE_OPTIONS: declare_version_1(options, data); break;
    case RETRO_ENVIRONMENT_SET_CORE_OPTIONS_INTL:
        declare_version_1(options, ((struct retro_core_options_intl *)data)->us);
        break;
    case RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2: declare_version_2(options, data); break;
    case RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2_INTL:
        declare_version_2(options, ((struct retro_core_options_v2_intl *)data)->us);
        break;
    case RETRO_ENVIRONMENT_GET_VARIABLE: look_up(options, data); break;
    case RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE:
        *(bool *)data = options->changed;
        options->changed = false;
        break;
    default: return false;
    }
    return true;
}
