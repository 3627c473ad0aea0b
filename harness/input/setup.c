#include "harness/input/setup.h"

#include "harness/input/movie.h"
#include "harness/support/files.h"
#include "harness/support/text.h"

#include <stdio.h>

static InputSetup read_comments(char *script) {
    InputSetup setup = {0};
    for (char *line; (line = text_cut_line(&script)) && (!*line || g_str_has_prefix(line, "--"));) {
        char name[16];
        char value[16];
        char more;
        if (sscanf(line, "-- %15[a-z]: %15s %c", name, value, &more) != 2)
            continue;
        if (g_str_equal(name, "model"))
            setup.model = g_intern_string(value);
        else if (g_str_equal(name, "ram"))
            setup.ram = g_intern_string(value);
        else if (g_str_equal(name, "controllers"))
            setup.controllers = g_intern_string(value);
    }
    return setup;
}

InputSetup input_setup_read(const char *path) {
    /* A pipe can be read only once. */
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return (InputSetup){0};
    if (is_movie(path)) {
        g_autoptr(Movie) movie = movie_load(path, NULL);
        return movie ? movie->setup : (InputSetup){0};
    }
    g_autofree char *script = file_read_text(path, MAX_INPUT_SIZE, NULL);
    return read_comments(script);
}
