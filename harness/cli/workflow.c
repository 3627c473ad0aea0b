#include "harness/cli/workflow.h"

#include "harness/support/files.h"

extern const unsigned char workflow_in[];

typedef struct {
    const char *sign; /* a pattern that build files match if they use it */
    const char *install;
} Toolchain;

static const Toolchain toolchains[] = {
    {"rgbasm|rgbgfx",
     "sudo apt-get install -y bison libpng-dev pkg-config\n"
     "git clone --depth 1 --branch v1.0.0 https://github.com/gbdev/rgbds /tmp/rgbds # or your "
     "version\n"
     "sudo make -C /tmp/rgbds -j4 install\n"},
    {"\\b(ca65|cc65|cl65)\\b", "sudo apt-get install -y cc65\n"},
    {"\\blcc\\b", "curl -fsSL https://github.com/gbdk-2020/gbdk-2020/releases/latest/download/"
                  "gbdk-linux64.tar.gz | tar xz -C /opt\n"
                  "echo GBDK_HOME=/opt/gbdk/ >> \"$GITHUB_ENV\"\n"
                  "echo /opt/gbdk/bin >> \"$GITHUB_PATH\"\n"},
    /* Scripts that convert pictures nearly always use Pillow. */
    {"\\.py\\b", "sudo apt-get install -y python3-pil\n"},
};

typedef struct {
    const char *file, *command;
} Builder;

/* A makefile's first target may start an emulator, so the ROM is asked for by name first. */
static const Builder builders[] = {
    {"GNUmakefile", "make @ROM@ || make\n"},
    {"makefile", "make @ROM@ || make\n"},
    {"Makefile", "make @ROM@ || make\n"},
    {"CMakeLists.txt", "cmake -B build\ncmake --build build\n"},
    {"build.sh", "bash build.sh\n"},
};

static const Builder *find_builder(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(builders); i++)
        if (g_file_test(builders[i].file, G_FILE_TEST_IS_REGULAR))
            return &builders[i];
    return NULL;
}

static GString *install_commands(const Builder *builder, Workflow *workflow) {
    GString *commands = g_string_new(NULL);
    g_autofree char *recipe = builder ? file_read_text(builder->file, MEBIBYTE, NULL) : NULL;
    for (size_t i = 0; recipe && i < G_N_ELEMENTS(toolchains); i++)
        if (g_regex_match_simple(toolchains[i].sign, recipe, G_REGEX_CASELESS, 0))
            g_string_append(commands, toolchains[i].install);
    if (!commands->len)
        g_ptr_array_add(workflow->gaps, (char *)"add the commands that install your toolchain");
    return commands;
}

static GString *build_commands(const Builder *builder, const char *folder, const char *rom_path,
                               Workflow *workflow) {
    GString *commands = g_string_new(NULL);
    g_autofree char *quoted_folder = g_shell_quote(folder);
    if (!g_str_equal(folder, "."))
        g_string_append_printf(commands, "cd %s\n", quoted_folder);
    g_string_append(commands, "rm -f @ROM@ # so that a committed copy is not what gets tested\n");
    g_string_append(commands, builder ? builder->command
                                      : "false # replace this with the build's commands\n");
    g_autofree char *quoted_rom = g_shell_quote(rom_path);
    g_string_replace(commands, "@ROM@", quoted_rom, 0);
    if (!builder)
        g_ptr_array_add(workflow->gaps, (char *)"add the commands that build the ROM");
    return commands;
}

/* Takes the commands. */
static void insert_commands(GString *text, const char *blank, GString *commands) {
    g_auto(GStrv) lines = g_strsplit(commands->str, "\n", -1);
    g_string_truncate(commands, 0);
    for (char **line = lines; *line; line++)
        if (**line)
            g_string_append_printf(commands, "          %s\n", *line);
    g_string_replace(text, blank, commands->str, 1);
    g_string_free(commands, TRUE);
}

static void name_cartcheck(GString *text, Workflow *workflow) {
    bool is_known = CARTCHECK_REPOSITORY[0];
    g_string_replace(text, "@REPOSITORY@",
                     is_known ? CARTCHECK_REPOSITORY : "${{ github.repository_owner }}/cartcheck",
                     1);
    if (!is_known)
        g_ptr_array_add(workflow->gaps,
                        (char *)"name cartcheck's repository, unless you have a fork of it");
}

Workflow workflow_draft(const char *rom_path) {
    /* GitHub reads workflows only at the top of a repository. */
    g_autofree char *top = path_find_above(".", ".git");
    g_autofree char *way = path_relative(top ? top : ".", ".");
    const char *folder = *way ? way : ".";
    Workflow workflow = {.path = path_resolve(top, ".github/workflows/cartcheck.yml"),
                         .gaps = g_ptr_array_new()};
    const Builder *builder = find_builder();
    GString *text = g_string_new((const char *)workflow_in);
    insert_commands(text, "@INSTALL@", install_commands(builder, &workflow));
    insert_commands(text, "@BUILD@", build_commands(builder, folder, rom_path, &workflow));
    name_cartcheck(text, &workflow);
    g_autoptr(GString) folder_in_quotes = g_string_new(folder);
    g_string_replace(folder_in_quotes, "'", "''", 0);
    g_string_replace(text, "@FOLDER@", folder_in_quotes->str, 1);
    workflow.text = g_string_free(text, FALSE);
    return workflow;
}

void workflow_clear(Workflow *workflow) {
    g_free(workflow->path);
    g_free(workflow->text);
    g_ptr_array_unref(workflow->gaps);
}
