#include "harness/script/lua_settings.h"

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

/* Pushes "lcd-off" as it is, and { "uninitialized", at = "seed" } as "uninitialized:seed". */
static const char *push_allowance(lua_State *lua) {
    static const char *const names[] = {"at", "1", NULL};
    int entry = lua_gettop(lua);
    if (!lua_istable(lua, entry))
        return argument_text(lua, entry, "a rule to allow");
    argument_options(lua, entry, names);
    lua_geti(lua, entry, 1);
    const char *rule = argument_text(lua, -1, "a rule to allow");
    if (!option_push(lua, entry, "at"))
        return rule;
    return lua_pushfstring(lua, "%s:%s", rule, argument_text(lua, -1, "at"));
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

void lua_settings_apply(lua_State *lua, int table, const char *const *names, const char *folder,
                        Settings *settings) {
    int value = lua_gettop(lua) + 1;
    for (; *names; names++) {
        if (!option_push(lua, table, *names))
            continue;
        if (!lua_istable(lua, value))
            set(lua, settings, *names, push_as_text(lua, *names), folder);
        else if (g_str_equal(*names, "allow"))
            allow_each(lua, value, settings);
        else
            set(lua, settings, *names, push_joined(lua, value, *names), folder);
        lua_settop(lua, value - 1);
    }
}
