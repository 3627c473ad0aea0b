#include "harness/script/input_script.h"

#include "harness/script/embedded.h"
#include "harness/script/lua_game.h"
#include "harness/support/files.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MEMORY_LIMIT = 64 * MEBIBYTE, SECONDS_LIMIT = 5, INSTRUCTIONS_PER_CHECK = 250 };

typedef struct {
    Game *game;
    const char *path;
    size_t memory_used;
    bool ran_out_of_memory;
    bool has_ended; /* and only its invariants still run, each time with the whole time limit */
    /* Processor time counts against the script only while no frame goes by. */
    clock_t time_used, checked_at;
    uint64_t frames_at_check;
} Sandbox;

static void *allocate(void *data, void *block, size_t old_size, size_t size) {
    Sandbox *sandbox = data;
    size_t others = sandbox->memory_used - (block ? old_size : 0);
    if (size > MEMORY_LIMIT - others) {
        sandbox->ran_out_of_memory = true;
        return NULL;
    }
    sandbox->memory_used = others + size;
    return g_realloc(block, size);
}

static void check_limits(lua_State *lua, lua_Debug *event G_GNUC_UNUSED) {
    void *data;
    lua_getallocf(lua, &data);
    Sandbox *sandbox = data;
    clock_t now = clock();
    if (sandbox->frames_at_check == sandbox->game->frames_played)
        sandbox->time_used += now - sandbox->checked_at;
    else if (sandbox->has_ended)
        sandbox->time_used = 0;
    sandbox->frames_at_check = sandbox->game->frames_played;
    sandbox->checked_at = now;
    if (!sandbox->game->was_cut && sandbox->time_used < SECONDS_LIMIT * CLOCKS_PER_SEC)
        return;
    /* From now on every instruction raises, so no pcall can carry on. */
    lua_sethook(lua, check_limits, LUA_MASKCOUNT, 1);
    luaL_error(lua, "the script has computed for %d seconds without playing; is a loop endless?",
               SECONDS_LIMIT);
}

static int run_script(lua_State *lua) {
    static const luaL_Reg *const groups[] = {playing_methods, inspecting_methods, variable_methods,
                                             script_invariant_methods, NULL};
    Sandbox *sandbox = lua_touserdata(lua, 1);
    interpreter_open_libraries(lua);
    lua_game_register(lua, groups);
    interpreter_load_file(lua, sandbox->path);
    interpreter_load_embedded(lua, sandbox_lua);
    lua_game_push(lua, sandbox->game);
    lua_pushcfunction(lua, interpreter_fail_check);
    lua_call(lua, 2, 1);
    lua_setupvalue(lua, -2, 1); /* its _ENV */
    sandbox->checked_at = clock();
    lua_sethook(lua, check_limits, LUA_MASKCOUNT, INSTRUCTIONS_PER_CHECK);
    lua_call(lua, 0, 0);
    return 0;
}

static void close_sandbox(void *lua) {
    void *sandbox;
    lua_getallocf(lua, &sandbox);
    lua_close(lua);
    g_free(sandbox);
}

static void keep_sandbox(Game *game, lua_State *lua) {
    if (!game->scripts)
        game->scripts = g_ptr_array_new_with_free_func(close_sandbox);
    g_ptr_array_add(game->scripts, lua);
}

Movie *input_movie_load(const Game *game, const char *path, GError **error) {
    g_autoptr(Movie) movie = movie_load(path, error);
    if (!movie || movie_fits(movie, machine_console(game->machine), game->controllers, error))
        return g_steal_pointer(&movie);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

static bool play_movie(Game *game, const char *path, GError **error) {
    g_autoptr(Movie) movie = input_movie_load(game, path, error);
    for (guint i = 0; movie && i < movie->frames->len && game->frames_played < game->frame_limit;
         i++)
        if (!game_play_frame(game, &g_array_index(movie->frames, InputFrame, i), error))
            return false;
    return movie;
}

bool input_script_play(Game *game, const char *path, GError **error) {
    if (is_movie(path))
        return play_movie(game, path, error);
    uint64_t outer_limit = game->frame_limit;
    if (!game->cuts_at_limit)
        game->frame_limit = game->frames_played + MAX_SCRIPT_FRAMES;
    Sandbox *sandbox = g_new(Sandbox, 1);
    *sandbox = (Sandbox){.game = game, .path = path, .frames_at_check = game->frames_played};
    lua_State *lua = lua_newstate(allocate, sandbox);
    unsigned invariants = game->invariants;
    g_autoptr(GError) cause = NULL;
    bool finished = interpreter_protect(lua, run_script, sandbox, &cause);
    bool ran_out_of_memory = sandbox->ran_out_of_memory;
    bool failed_check = !finished && interpreter_failed_check(lua, cause->message);
    sandbox->has_ended = true;
    if (game->invariants == invariants)
        close_sandbox(lua);
    else
        keep_sandbox(game, lua);
    game->frame_limit = outer_limit;

    if (finished || game->was_cut)
        return true;
    if (ran_out_of_memory && strstr(cause->message, "not enough memory"))
        return fail(error, "%s: an input script may use at most %d MiB of memory", path,
                    MEMORY_LIMIT / MEBIBYTE);
    if (failed_check && cause->code == ERROR_FAILED)
        cause->code = ERROR_CHECK_FAILED;
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}
