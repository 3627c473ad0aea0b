#include "harness/cli/command.h"
#include "harness/image/png.h"
#include "harness/report/json.h"

static Status diff(Invocation *invocation, GError **error) {
    g_autoptr(Image) first = image_load(invocation->operands[0], error);
    g_autoptr(Image) second = first ? image_load(invocation->operands[1], error) : NULL;
    if (!second)
        return STATUS_UNABLE;
    const Comparison exact = {0};
    Difference difference = image_compare(first, second, &exact);
    g_autofree char *how = difference_describe(difference, first, second);
    terminal_print(&invocation->terminal, difference.matches ? STYLE_GREEN : STYLE_RED, "%s\n",
                   how);

    if (invocation->values[OPTION_OUTPUT]) {
        g_autoptr(Image) picture = image_diff(first, second, &exact);
        g_autoptr(GBytes) png = image_encode(picture);
        if (!invocation_write(invocation, OPTION_OUTPUT, g_bytes_get_data(png, NULL),
                              g_bytes_get_size(png), error))
            return STATUS_UNABLE;
    }
    if (!invocation_write_text(invocation, OPTION_JSON, json_report_difference(difference), error))
        return STATUS_UNABLE;
    return difference.matches ? STATUS_WELL : STATUS_FAULT;
}

const Command diff_command = {
    .name = "diff",
    .operands = "A.png B.png",
    .summary = "Compare two pictures",
    .details = "With -o, saves B faded, with the pixels that differ in red.\n",
    .least_operands = 2,
    .most_operands = 2,
    .options =
        (const Option[]){OPTION_OUTPUT, OPTION_JSON, OPTION_COLOR, OPTION_HELP, END_OF_OPTIONS},
    .run = diff,
};
