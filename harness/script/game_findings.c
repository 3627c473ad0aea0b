/* What a game has found and done, as a result holds it. */
#include "harness/script/game.h"

#include "harness/image/png.h"

GPtrArray *game_findings(const Game *game) {
    GPtrArray *findings = checker_findings(game->checker);
    for (guint i = 0; i < findings->len; i++) {
        Finding *finding = findings->pdata[i];
        for (guint j = 0; j < game->gradings->len; j++) {
            const Grading *grading = &g_array_index(game->gradings, Grading, j);
            if (g_str_equal(grading->rule, finding->rule))
                finding->severity = grading->severity;
        }
    }
    return findings;
}

static void leave_picture(Finding *finding, const Image *picture, const char *stem,
                          const char *whose) {
    g_autofree char *path = g_strdup_printf("%s.%s.png", stem, whose);
    g_autoptr(GError) error = NULL;
    g_ptr_array_add(finding->notes, image_save(picture, path, &error)
                                        ? g_strdup_printf("the %s core drew %s", whose, path)
                                        : g_strdup(error->message));
}

Observations *game_observations(Game *game, const char *picture_stem) {
    Observations *seen = observations_new();
    Run *run = observations_add_run(seen);
    run->model = g_strdup(machine_console(game->machine)->name);
    run->core = g_strdup(machine_core_name(game->machine));
    run->frames = (uint32_t)game->frames_played;
    run->rom = g_strdup(game->program->rom->path);
    run->ram = g_strdup(game->ram);
    run->was_checked = game->checker;
    if (game->checker)
        run->margins = checker_margins(game->checker);
    run->pictures = game->pictures ? g_array_ref(game->pictures) : NULL;
    message_log_copy(game->messages, MESSAGES_IN_A_RESULT, run->messages);
    run->symbols_warning = g_strdup(symbols_warning(game->program->symbols));
    const TwinReport *twin = machine_twin_report(game->machine);
    if (twin)
        run->twin = (TwinReport){.core = g_strdup(twin->core),
                                 .frames = twin->frames,
                                 .agreed = twin->agreed,
                                 .first_difference = twin->first_difference,
                                 .diverged_at = twin->diverged_at};

    g_autoptr(GPtrArray) findings = game->checker ? game_findings(game) : NULL;
    for (guint i = 0; findings && i < findings->len; i++) {
        const Finding *found = findings->pdata[i];
        if (g_ptr_array_find(game->expected_rules, g_intern_string(found->rule), NULL))
            continue;
        Finding *finding = finding_copy(found);
        if (game->film)
            finding->clip = film_finding(game->film, finding,
                                         finding->severity == SEVERITY_ERROR ? CLIP_FRAMES : 1);
        if (twin && g_str_equal(finding->rule, "twin-diverged")) {
            leave_picture(finding, twin->stock_picture, picture_stem, "stock");
            leave_picture(finding, twin->twin_picture, picture_stem, "built-in");
        }
        observations_add_finding(seen, finding, game->program->rom->path);
    }
    return seen;
}
