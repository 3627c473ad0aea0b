#include "harness/cli/playthrough.h"
#include "harness/report/github.h"
#include "harness/report/html.h"
#include "harness/report/json.h"
#include "harness/report/plain.h"

static Status explain(Invocation *invocation, GError **error) {
    g_autofree char *text = rule_explanation(invocation_value(invocation, OPTION_EXPLAIN), error);
    if (!text)
        return STATUS_UNABLE;
    terminal_print(&invocation->terminal, STYLE_PLAIN, "%s\n", g_strchomp(text));
    return STATUS_WELL;
}

static bool start_meter(Game *game, void *data G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    instruments_start_meter(&game->instruments);
    return true;
}

static bool write_page(const Invocation *invocation, LintResult result, Game *last_game,
                       GError **error) {
    if (!invocation->values[OPTION_REPORT])
        return true;
    Clip *ending = film_ending(last_game->film, CLIP_FRAMES);
    Stats stats = meter_stats(last_game->instruments.meter);
    result.ending = ending;
    result.stats = &stats;
    g_autofree char *options = invocation_options(invocation);
    char *page = html_report_lint(&result, options);
    clip_release(ending);
    return invocation_write_text(invocation, OPTION_REPORT, page, error);
}

static Status lint(Invocation *invocation, GError **error) {
    if (invocation->values[OPTION_EXPLAIN])
        return explain(invocation, error);
    g_auto(Playthrough) playthrough = {0};
    if (!playthrough_open(&playthrough, invocation, error))
        return STATUS_UNABLE;
    Settings *settings = playthrough.project->settings;
    settings->checks = true;
    playthrough.plays_pattern = !settings->input;
    playthrough.prepare = settings->films ? start_meter : NULL;
    if (playthrough.program->rom->cartridge.dual_mode &&
        !settings_name_model_of(settings, FAMILY_GAME_BOY))
        settings_set(settings, "model", "dmg,cgb", NULL, NULL);

    g_autoptr(Baseline) baseline =
        baseline_open(playthrough.project, invocation->flags[OPTION_UPDATE_BASELINE], error);
    if (!baseline)
        return STATUS_UNABLE;

    g_autoptr(GError) problem = NULL;
    playthrough_run(&playthrough, G_MAXUINT, &problem);
    baseline_sift(baseline, playthrough.observations);
    LintResult result = playthrough_result(&playthrough);
    result.problem = problem ? problem->message : NULL;
    /* A script often fails because the game has crashed, so the findings still matter. */
    if (!problem || problem->code == ERROR_CHECK_FAILED || result.observations->findings->len) {
        print_lint(&invocation->terminal, &result);
        if (!github_report_lint(&invocation->terminal, &result, error) ||
            (!problem && !invocation_save_baseline(invocation, baseline, error)) ||
            !write_page(invocation, result, playthrough.game, error) ||
            !invocation_write_text(invocation, OPTION_JSON, json_report_lint(&result), error))
            return STATUS_UNABLE;
    }
    if (problem)
        g_propagate_error(error, g_steal_pointer(&problem));
    if (observations_count(result.observations, SEVERITY_ERROR))
        return STATUS_FAULT;
    return result.problem ? STATUS_UNABLE : STATUS_WELL;
}

const Command lint_command = {
    .name = "lint",
    .operands = "ROM",
    .summary = "Play a ROM with every hardware rule on",
    .details = "Without --input, plays a fixed pattern that gets through menus and moves about.\n"
               "A dual-mode cartridge is tried on both dmg and cgb. --model, --core and --ram\n"
               "take lists, as in --ram zero,ones,7; each combination that fits is played.\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = (const Option[]){OPTION_INPUT, OPTION_FRAMES, OPTION_ALLOW, OPTION_SEVERITY,
                                OPTION_KNOWN_FINDINGS, OPTION_UPDATE_BASELINE, OPTION_WATCH,
                                OPTION_EXPLAIN, OPTION_MODEL, OPTION_CORE, OPTION_RAM,
                                OPTION_CONTROLLERS, OPTION_SYMBOLS, OPTION_SAVE, OPTION_REPORT,
                                OPTION_JSON, OPTION_COLOR, OPTION_HELP, END_OF_OPTIONS},
    .run = lint,
};
