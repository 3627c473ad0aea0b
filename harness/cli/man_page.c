#include "harness/cli/reference.h"

static void print_roff(const char *before, const char *text, const char *after) {
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "\\", "\\e", 0);
    g_string_replace(escaped, "-", "\\-", 0);
    g_string_replace(escaped, "'", "\\(aq", 0);
    g_string_replace(escaped, "`", "\\(ga", 0);
    g_string_replace(escaped, "\n.", "\n\\&.", 0);
    g_string_replace(escaped, "\n\n", "\n.PP\n", 0);
    printf("%s%s%s%s", before, *text == '.' ? "\\&" : "", escaped->str, after);
}

static void print_option(const OptionText *text) {
    printf(".TP\n");
    if (text->letter)
        printf("\\fB\\-%c\\fR, ", text->letter);
    print_roff("\\fB\\-\\-", text->name, "\\fR");
    if (text->value)
        print_roff(" \\fI", text->value, "\\fR");
    print_roff("\n", text->help, "\n");
}

static void print_command(const Command *command) {
    printf(".SS cartcheck %s", command->name);
    print_roff(*command->operands ? " " : "", command->operands, "\n");
    print_roff("", command->summary, ".\n");
    print_roff("", command->details, "");
    for (const Option *option = command->options; *option; option++)
        print_option(option_text(*option));
}

void print_man_page(const Command *const *commands) {
    printf(".TH CARTCHECK 1 \"\" \"cartcheck " CARTCHECK_VERSION "\"\n"
           ".SH NAME\ncartcheck \\- test Game Boy, Game Boy Color and NES ROMs against the "
           "hardware\n"
           ".SH SYNOPSIS\n.B cartcheck\n.I COMMAND\n.RI [ OPTIONS ]\n"
           ".SH COMMANDS\n");
    for (; *commands; commands++)
        print_command(*commands);
    print_roff(".SH EXIT STATUS\n", EXIT_STATUS_TEXT, "");
    printf(".SH FILES\n"
           ".TP\n.I " SETTINGS_FILE "\nA table of defaults, in the root of the project\n"
           ".TP\n.I " GOLDEN_FOLDER "/\nThe pictures that tests expect\n"
           ".TP\n.I " FAILURE_FOLDER "/\nThe pictures that failed tests leave\n"
           ".TP\n.I " BASELINE_FILE "\nFindings that have been accepted\n"
           ".SH SEE ALSO\nThe manual, with the Lua API and the rules, is in\n"
           ".I share/doc/cartcheck\nbelow the folder that cartcheck is installed in.\n");
}
