#include "harness/cli/playthrough.h"
#include "harness/image/png.h"
#include "harness/report/json.h"
#include "harness/sound/wav.h"
#include "harness/support/files.h"

static bool start_listening(Game *game, void *data G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    game_start_listening(game);
    return true;
}

static bool save_sound(const Playthrough *playthrough, Invocation *invocation, Option option,
                       GError **error) {
    const GArray *sound = playthrough->game->sound;
    return playthrough_save(playthrough, invocation, option, wav_encode(sound->data, sound->len),
                            error);
}

static bool take_shot(Invocation *invocation, GError **error) {
    const char *output = invocation_value(invocation, OPTION_OUTPUT);
    bool has_wav = invocation->values[OPTION_WAV];
    bool output_is_wav = output && file_has_extension(output, ".wav");
    if (!output && !has_wav)
        return fail(error, "say where to save the picture: cartcheck shot ROM -o FILE.png");
    g_auto(Playthrough) playthrough = {0};
    if (!playthrough_open_once(&playthrough, invocation, error))
        return false;
    playthrough.prepare = has_wav || output_is_wav ? start_listening : NULL;
    if (!playthrough_run(&playthrough, 1, error) ||
        (has_wav && !save_sound(&playthrough, invocation, OPTION_WAV, error)) ||
        (output_is_wav && !save_sound(&playthrough, invocation, OPTION_OUTPUT, error)) ||
        (output && !output_is_wav &&
         !playthrough_save(&playthrough, invocation, OPTION_OUTPUT,
                           image_encode(playthrough.last_picture), error)))
        return false;
    LintResult result = playthrough_result(&playthrough);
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
        (const Option[]){OPTION_OUTPUT, OPTION_WAV, OPTION_INPUT, OPTION_PATTERN, OPTION_FRAMES,
                         OPTION_MODEL, OPTION_CORE, OPTION_RAM, OPTION_CONTROLLERS, OPTION_SYMBOLS,
                         OPTION_SAVE, OPTION_JSON, OPTION_COLOR, OPTION_HELP, END_OF_OPTIONS},
    .run = shot,
};
