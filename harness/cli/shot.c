#include "harness/cli/playthrough.h"
#include "harness/image/png.h"
#include "harness/report/json.h"
#include "harness/support/text.h"

static bool take_shot(Invocation *invocation, GError **error) {
    const char *output = invocation_value(invocation, OPTION_OUTPUT);
    if (!output)
        return fail(error, "say where to save the picture: cartcheck shot ROM -o FILE.png");
    g_auto(Playthrough) playthrough = {0};
    if (!playthrough_open(&playthrough, invocation, error))
        return false;
    if (invocation_has_lists(invocation, playthrough.project->settings))
        return fail(error, "shot makes one picture, so --model, --core and --ram take one value");
    playthrough.project->settings->checks = false;
    playthrough.plays_pattern = invocation->flags[OPTION_PATTERN];
    if (playthrough.plays_pattern)
        playthrough.script = NULL;
    if (playthrough.plays_pattern && invocation->values[OPTION_INPUT])
        return fail(error, "give either --pattern or --input");
    if (!playthrough_run(&playthrough, 1, error))
        return false;

    g_autoptr(GBytes) png = image_encode(playthrough.last_picture);
    if (!invocation_write(invocation, OPTION_OUTPUT, g_bytes_get_data(png, NULL),
                          g_bytes_get_size(png), error))
        return false;
    LintResult result = playthrough_result(&playthrough);
    const Run *run = result.observations->runs->pdata[0];
    terminal_print(&invocation->terminal, STYLE_PLAIN, "wrote %s: %s, after %s\n", output,
                   run->model, text_count(run->frames, "frame").text);
    return invocation_write_text(invocation, OPTION_JSON, json_report_lint(&result), error);
}

static Status shot(Invocation *invocation, GError **error) {
    return take_shot(invocation, error) ? STATUS_WELL : STATUS_UNABLE;
}

const Command shot_command = {
    .name = "shot",
    .operands = "ROM -o FILE.png",
    .summary = "Save a ROM's last frame",
    .details = "Without --input, presses nothing. No rule is checked.\n",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const Option[]){OPTION_OUTPUT, OPTION_INPUT, OPTION_PATTERN, OPTION_FRAMES, OPTION_MODEL,
                         OPTION_CORE, OPTION_RAM, OPTION_CONTROLLERS, OPTION_SYMBOLS, OPTION_SAVE,
                         OPTION_JSON, OPTION_COLOR, OPTION_HELP, END_OF_OPTIONS},
    .run = shot,
};
