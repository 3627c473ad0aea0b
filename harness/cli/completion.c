#include "harness/cli/reference.h"
#include "harness/machine/libretro/known.h"
#include "harness/rules/catalogue.h"

/* The words that an option's value may be, with spaces between; NULL if it is a file's name. */
static char *choices_for(Option option) {
    const char *value = option_text(option)->value;
    if (strstr(value, "FILE") || strstr(value, "DIR"))
        return NULL;
    if (g_str_has_prefix(value, "RULE"))
        return g_strjoinv(" ", (char **)rule_names);
    GString *words = g_string_new(NULL);
    for (Model model = 0; option == OPTION_MODEL && model < MODEL_COUNT; model++)
        g_string_append_printf(words, "%s ", console_for(model)->name);
    for (const KnownCore *const *core = known_cores(); option == OPTION_CORE && *core; core++)
        g_string_append_printf(words, "%s ", (*core)->name);
    static const char *const plain_words[OPTION_COUNT] = {
        [OPTION_CORE] = "builtin",
        [OPTION_RAM] = "zero ones",
        [OPTION_CONTROLLERS] = "standard four-score snes",
        [OPTION_COLOR] = "auto always never",
    };
    g_string_append(words, plain_words[option] ? plain_words[option] : "");
    return g_strchomp(g_string_free(words, FALSE));
}

static void print_bash_command(const Command *command) {
    printf("    %s)\n        case $previous in\n", command->name);
    g_autoptr(GString) options = g_string_new(NULL);
    for (const Option *option = command->options; *option; option++) {
        const OptionText *text = option_text(*option);
        g_string_append_printf(options, " --%s", text->name);
        g_autofree char *choices = text->value ? choices_for(*option) : NULL;
        if (choices)
            printf("        --%s) words='%s' ;;\n", text->name, choices);
    }
    printf("        *) [[ $current != -* ]] || words='%s' ;;\n        esac\n        ;;\n",
           options->str + 1);
}

void print_bash_completion(const Command *const *commands) {
    printf("_cartcheck() {\n"
           "    local current=$2 previous=$3 words=\n"
           "    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
           "    case ${COMP_WORDS[1]} in\n");
    g_autoptr(GString) names = g_string_new(NULL);
    for (; *commands; commands++) {
        print_bash_command(*commands);
        g_string_append_printf(names, "%s ", (*commands)->name);
    }
    printf("    esac\n"
           "    [[ $COMP_CWORD != 1 && ${COMP_WORDS[1]} != help ]] || words='%s--help --version'\n"
           "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
           "}\n"
           "complete -o default -F _cartcheck cartcheck\n",
           names->str);
}

static void print_quoted(const char *before, const char *text, const char *after) {
    g_autofree char *quoted = g_shell_quote(text);
    printf("%s%s%s", before, quoted, after);
}

static void print_zsh_option(Option option) {
    const OptionText *text = option_text(option);
    g_autoptr(GString) rest = g_string_new(text->help);
    g_string_replace(rest, "]", "\\]", 0);
    g_string_append_c(g_string_prepend_c(rest, '['), ']');
    g_autofree char *choices = text->value ? choices_for(option) : NULL;
    if (text->value)
        g_string_append_printf(rest, choices ? ":%s:(%s)" : ":%s:%s", text->name,
                               choices ? choices : "_files");
    printf("        '*--%s%s'", text->name, text->value ? "=" : "");
    print_quoted("", rest->str, " \\\n");
    if (text->letter) {
        printf("        -%c", text->letter);
        print_quoted("", rest->str, " \\\n");
    }
}

void print_zsh_completion(const Command *const *commands) {
    printf("#compdef cartcheck\n\nif ((CURRENT == 2)); then\n    local -a names=(\n");
    for (const Command *const *command = commands; *command; command++) {
        printf("        %s:", (*command)->name);
        print_quoted("", (*command)->summary, "\n");
    }
    printf("    )\n    _describe command names\n    return\nfi\n\n"
           "shift words\n((CURRENT--))\ncase $words[1] in\n");
    for (; *commands; commands++) {
        printf("%s)\n    _arguments \\\n", (*commands)->name);
        for (const Option *option = (*commands)->options; *option; option++)
            print_zsh_option(*option);
        printf("        '*:file:_files'\n    ;;\n");
    }
    printf("esac\n");
}

static void print_fish_option(const Command *command, Option option) {
    const OptionText *text = option_text(option);
    printf("complete -c cartcheck -n '__fish_seen_subcommand_from %s' -l %s", command->name,
           text->name);
    if (text->letter)
        printf(" -s %c", text->letter);
    g_autofree char *choices = text->value ? choices_for(option) : NULL;
    if (choices)
        print_quoted(" -x -a ", choices, "");
    print_quoted(text->value && !choices ? " -r -d " : " -d ", text->help, "\n");
}

void print_fish_completion(const Command *const *commands) {
    for (; *commands; commands++) {
        printf("complete -c cartcheck -n __fish_use_subcommand -f -a %s", (*commands)->name);
        print_quoted(" -d ", (*commands)->summary, "\n");
        for (const Option *option = (*commands)->options; *option; option++)
            print_fish_option(*commands, *option);
    }
}
