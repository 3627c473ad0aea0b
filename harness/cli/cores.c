#include "harness/cli/command.h"
#include "harness/machine/catalog.h"
#include "harness/report/json.h"

enum { NAME_WIDTH = 14 };

static const char *consoles_of(const CoreEntry *core) {
    if (!core->runs[FAMILY_NES])
        return "Game Boy and Color";
    return core->runs[FAMILY_GAME_BOY] ? "Game Boy, Color and NES" : "NES";
}

static const char *abilities_of(const CoreEntry *core) {
    if (catalog_is_builtin(core->name))
        return "every check, and stops inside a frame";
    return core->is_known ? "the same goldens; checks come from a built-in twin"
                          : "runs with its own settings, so may not match the goldens or its twin";
}

static void print_core(Terminal *terminal, const CoreEntry *core) {
    terminal_print(terminal, core->problem ? STYLE_DIM : STYLE_BOLD, "%-*s ", NAME_WIDTH - 1,
                   core->name);
    terminal->indent = NAME_WIDTH;
    if (core->problem)
        terminal_print(terminal, STYLE_DIM, "%s\n", core->problem);
    else
        terminal_print(terminal, STYLE_PLAIN, "%s, for %s\n%s\n", core->title, consoles_of(core),
                       abilities_of(core));
    if (core->path)
        terminal_print(terminal, STYLE_DIM, "%s\n", core->path);
    terminal->indent = 0;
}

static Status cores(Invocation *invocation, GError **error) {
    g_autoptr(GPtrArray) entries = catalog_list();
    for (guint i = 0; i < entries->len; i++)
        print_core(&invocation->terminal, entries->pdata[i]);
    g_auto(GStrv) folders = catalog_folders();
    terminal_print(&invocation->terminal, STYLE_PLAIN, "\nLooked in:\n");
    for (char **folder = folders; *folder; folder++)
        terminal_print(&invocation->terminal, STYLE_DIM, "  %s\n", *folder);
    return invocation_write_text(invocation, OPTION_JSON, json_report_cores(entries), error)
               ? STATUS_WELL
               : STATUS_UNABLE;
}

const Command cores_command = {
    .name = "cores",
    .operands = "",
    .summary = "List the cores found, and what each can do",
    .details = "Libretro cores are looked for in the folders of CARTCHECK_CORES, then where\n"
               "RetroArch and the distributions put them.\n",
    .options = (const Option[]){OPTION_JSON, OPTION_COLOR, OPTION_HELP, END_OF_OPTIONS},
    .run = cores,
};
