#include "harness/script/lua_settings.h"

#include "harness/symbols/symbols.h"

/* Pushes the value on top as the command line would spell it. */
static const char *push_as_text(lua_State *lua, const char *name) {
    int type = lua_type(lua, -1);
    if (type != LUA_TSTRING && type != LUA_TNUMBER && type != LUA_TBOOLEAN)
        luaL_error(lua, "%s cannot be a %s", name, lua_typename(lua, type));
    luaL_tolstring(lua, -1, NULL);
    return argument_text(lua, -1, name);
}

static lua_Integer list_length(lua_State *lua, int list, const char *name) {
    lua_Integer keys = 0;
    for (lua_pushnil(lua); lua_next(lua, list); lua_pop(lua, 1))
        keys++;
    if (keys != luaL_len(lua, list))
        luaL_error(lua, "%s must be a plain list; an entry with named fields needs its own braces",
                   name);
    return keys;
}

static const char *push_joined(lua_State *lua, int list, const char *name) {
    lua_Integer length = list_length(lua, list, name);
    lua_pushliteral(lua, "");
    int joined = lua_gettop(lua);
    for (lua_Integer i = 1; i <= length; i++) {
        lua_geti(lua, list, i);
        lua_pushfstring(lua, i > 1 ? "%s,%s" : "%s%s", lua_tostring(lua, joined),
                        push_as_text(lua, name));
        lua_replace(lua, joined);
        lua_settop(lua, joined);
    }
    return lua_tostring(lua, joined);
}

static const char *push_place(lua_State *lua, int entry) {
    if (!option_push(lua, entry, "at"))
        return "";
    if (lua_type(lua, -1) != LUA_TNUMBER)
        return lua_pushfstring(lua, ":%s", argument_text(lua, -1, "at"));
    char address[8];
    g_snprintf(address, sizeof address, ":$%04X",
               (unsigned)argument_number(lua, -1, "at", 0, UINT16_MAX));
    return lua_pushstring(lua, address);
}

static const char *push_frames(lua_State *lua, int entry) {
    if (!option_push(lua, entry, "frames"))
        return "";
    int range = lua_gettop(lua);
    if (!lua_istable(lua, range) || list_length(lua, range, "frames") != 2)
        luaL_error(lua, "frames must be the first and the last, as in { 0, 120 }");
    lua_geti(lua, range, 1);
    lua_geti(lua, range, 2);
    return lua_pushfstring(lua, "@%I-%I", argument_number(lua, range + 1, "a frame", 0, INT32_MAX),
                           argument_number(lua, range + 2, "a frame", 0, INT32_MAX));
}

/* Pushes { "uninitialized", at = "seed", frames = { 0, 9 } } as "uninitialized:seed@0-9". */
static const char *push_allowance(lua_State *lua) {
    static const char *const names[] = {"at", "frames", "1", NULL};
    int entry = lua_gettop(lua);
    if (!lua_istable(lua, entry))
        return argument_text(lua, entry, "a rule to allow");
    argument_options(lua, entry, names);
    lua_geti(lua, entry, 1);
    const char *rule = argument_text(lua, -1, "a rule to allow");
    const char *place = push_place(lua, entry);
    return lua_pushfstring(lua, "%s%s%s", rule, place, push_frames(lua, entry));
}

static void set(lua_State *lua, Settings *settings, const char *name, const char *value,
                const char *folder) {
    GError *error = NULL;
    if (!settings_set(settings, name, value, folder, &error))
        interpreter_raise(lua, error);
}

static void allow_each(lua_State *lua, int list, Settings *settings) {
    lua_Integer length = list_length(lua, list, "allow");
    for (lua_Integer i = 1; i <= length; i++) {
        lua_geti(lua, list, i);
        set(lua, settings, "allow", push_allowance(lua), NULL);
        lua_settop(lua, list);
    }
}

static void grade_each(lua_State *lua, int table, Settings *settings) {
    for (lua_pushnil(lua); lua_next(lua, table); lua_settop(lua, table + 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            luaL_error(lua, "severity maps rules to levels, as in { [\"lcd-off\"] = \"warning\" }");
        const char *level = argument_text(lua, -1, "a severity");
        set(lua, settings, "severity", lua_pushfstring(lua, "%s:%s", lua_tostring(lua, -2), level),
            NULL);
    }
}

/* The value on top: a place, or { place, size = 2, signed = true }. */
static Alias read_alias(lua_State *lua, const char *name) {
    static const char *const names[] = {"size", "signed", "1", NULL};
    Alias alias = {.name = g_intern_string(name)};
    int entry = lua_gettop(lua);
    if (lua_istable(lua, entry)) {
        argument_options(lua, entry, names);
        alias.storage.size = (uint8_t)option_number(lua, entry, "size", 0, 1, sizeof(uint64_t));
        alias.storage.is_signed = option_flag(lua, entry, "signed");
        alias.sets_sign = option_push(lua, entry, "signed");
        lua_geti(lua, entry, 1);
    }
    int place = lua_gettop(lua);
    const char *what = lua_pushfstring(lua, "the place of the alias '%s'", name);
    if (lua_type(lua, place) == LUA_TNUMBER) {
        uint16_t offset = (uint16_t)argument_number(lua, place, what, 0, UINT16_MAX);
        alias.where = g_intern_string(address_text((Address){BANK_MAPPED, offset}).text);
    } else {
        alias.where = g_intern_string(argument_text(lua, place, what));
    }
    return alias;
}

static void alias_each(lua_State *lua, int table, Settings *settings) {
    static const char usage[] = "aliases maps names to places, as in { lives = \"$C0A0\" }";
    if (!lua_istable(lua, table))
        luaL_error(lua, usage);
    for (lua_pushnil(lua); lua_next(lua, table); lua_settop(lua, table + 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            luaL_error(lua, usage);
        const char *name = lua_tostring(lua, -2);
        if (!g_regex_match_simple("^[^-+$:[0-9 ]([^-+[]*[^-+[ ])?$", name, 0, 0))
            luaL_error(lua, "'%s' cannot be an alias: it would be read as an address or a sum",
                       name);
        Alias alias = read_alias(lua, name);
        g_array_append_val(settings->aliases, alias);
    }
}

void lua_settings_apply(lua_State *lua, int table, const char *const *names, const char *folder,
                        Settings *settings) {
    int value = lua_gettop(lua) + 1;
    for (; *names; names++) {
        if (!option_push(lua, table, *names))
            continue;
        if (g_str_equal(*names, "aliases"))
            alias_each(lua, value, settings);
        else if (!lua_istable(lua, value))
            set(lua, settings, *names, push_as_text(lua, *names), folder);
        else if (g_str_equal(*names, "allow"))
            allow_each(lua, value, settings);
        else if (g_str_equal(*names, "severity"))
            grade_each(lua, value, settings);
        else
            set(lua, settings, *names, push_joined(lua, value, *names), folder);
        lua_settop(lua, value - 1);
    }
}
