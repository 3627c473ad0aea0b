#include "harness/record/recorder.h"

#include "harness/image/compare.h"
#include "harness/image/png.h"
#include "harness/support/text.h"

#include <glib/gstdio.h>

void recorder_clear(Recorder *recorder) {
    g_clear_pointer(&recorder->history, history_free);
    g_clear_pointer(&recorder->file, live_file_close);
    g_clear_pointer(&recorder->recording, recording_free);
    g_clear_pointer(&recorder->game, game_free);
    g_clear_pointer(&recorder->project, project_free);
}

static bool play_frame(Recorder *recorder, GArray *frames, guint index, GError **error) {
    InputFrame *frame = &g_array_index(frames, InputFrame, index);
    bool may_return_here = !recorder->never_rewinds || index == 0;
    if ((may_return_here && !history_note(recorder->history, recorder->game, index, error)) ||
        !game_play_frame(recorder->game, frame, error))
        return false;
    frame->pad_was_read = recorder->game->pad_was_read;
    return true;
}

bool recorder_play(Recorder *recorder, InputFrame frame, GError **error) {
    GArray *frames = recorder->recording->frames;
    if (machine_frames(recorder->game->machine) >= MAX_SCRIPT_FRAMES)
        return fail(error, "a recording may have at most %s (five hours)",
                    text_count(MAX_SCRIPT_FRAMES, "frame").text);
    /* A frame that crashes the core is the one most wanted, so it is recorded first. */
    g_array_append_val(frames, frame);
    return play_frame(recorder, frames, frames->len - 1, error);
}

/* Plays the frames again, from `from` or a little before. */
static bool replay(Recorder *recorder, GArray *frames, guint from, GError **error) {
    if (!history_go_back(recorder->history, recorder->game, &from, error))
        return false;
    for (; from < frames->len; from++)
        if (!play_frame(recorder, frames, from, error))
            return false;
    return true;
}

char *recorder_golden_path(const Recorder *recorder, guint check) {
    g_autofree char *name = recording_check_name(check);
    g_autofree char *suffix =
        g_strdup_printf(".%s.png", machine_console(recorder->game->machine)->name);
    return project_picture_path(recorder->project, GOLDEN_FOLDER, recorder->recording->path, name,
                                suffix);
}

static const ScreenCheck *last_check(const Recording *recording) {
    const GArray *checks = recording->checks;
    return checks->len ? &g_array_index(checks, ScreenCheck, checks->len - 1) : NULL;
}

bool recorder_rewind(Recorder *recorder, guint frames, GError **error) {
    Recording *recording = recorder->recording;
    if (!recording->frames->len)
        return true;
    guint kept = recording->frames->len - MIN(frames, recording->frames->len);
    g_array_set_size(recording->frames, kept);
    while (last_check(recording) && last_check(recording)->after > kept) {
        g_array_set_size(recording->checks, recording->checks->len - 1);
        g_autofree char *golden = recorder_golden_path(recorder, recording->checks->len);
        if (recording->is_test)
            g_unlink(golden);
    }
    return replay(recorder, recording->frames, kept, error);
}

bool recorder_check_screen(Recorder *recorder, GError **error) {
    Recording *recording = recorder->recording;
    if (last_check(recording) && last_check(recording)->after == recording->frames->len)
        return true;
    const Image *picture = game_picture(recorder->game, error);
    g_autofree char *golden = recorder_golden_path(recorder, recording->checks->len);
    if (!picture || (recording->is_test && !image_save(picture, golden, error)))
        return false;
    ScreenCheck check = {recording->frames->len, image_hash(picture)};
    g_array_append_val(recording->checks, check);
    return true;
}

bool recorder_save(Recorder *recorder, GError **error) {
    return live_file_update(recorder->file, recording_lua(recorder->recording), error);
}

/* A check or a reset comes after a fixed number of frames, so those before it must stay. */
static GArray *without_unread_changes(const Recording *recording) {
    GArray *frames = g_array_copy(recording->frames);
    guint checks = recording->checks->len;
    Pads next_read = {0};
    for (guint i = frames->len; i-- > 0;) {
        InputFrame *frame = &g_array_index(frames, InputFrame, i);
        if (checks && g_array_index(recording->checks, ScreenCheck, checks - 1).after > i) {
            checks--;
            next_read = (Pads){0};
        }
        if (!frame->pad_was_read)
            frame->pads = next_read;
        next_read = frame->reset || frame->power_cycle ? (Pads){0} : frame->pads;
    }
    return frames;
}

static bool sum_picture(GChecksum *sum, Game *game, GError **error) {
    const Image *picture = game_picture(game, error);
    uint64_t hash = picture ? image_hash(picture) : 0;
    g_checksum_update(sum, (const guchar *)&hash, sizeof hash);
    return picture;
}

/* Plays the frames from the start, and sums up the reads, the checked screens and the end. */
static char *outcome_of(Recorder *recorder, GArray *frames, GError **error) {
    Game *game = recorder->game;
    const GArray *checks = recorder->recording->checks;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    guint index = 0;
    bool played = history_go_back(recorder->history, game, &index, error);
    for (guint check = 0; played && index < frames->len; index++) {
        bool is_checked = index + 1 == frames->len;
        for (; check < checks->len && g_array_index(checks, ScreenCheck, check).after <= index + 1;
             check++)
            is_checked = true;
        played = game_play_frame(game, &g_array_index(frames, InputFrame, index), error) &&
                 (!is_checked || sum_picture(sum, game, error));
        g_checksum_update(sum, &(guchar){game->pad_was_read}, 1);
    }
    static const Memory memories[] = {MEMORY_WORK_RAM, MEMORY_HIGH_RAM, MEMORY_CART_RAM};
    for (size_t i = 0; i < G_N_ELEMENTS(memories); i++) {
        Span memory = game->core->type->memory(game->core, memories[i]);
        g_checksum_update(sum, memory.bytes, (gssize)memory.size);
    }
    return played ? g_strdup(g_checksum_get_string(sum)) : NULL;
}

/* The two differ where buttons act without a read, as through the Game Boy's joypad interrupt. */
bool recorder_drop_unread_frames(Recorder *recorder, bool *dropped, GError **error) {
    Recording *recording = recorder->recording;
    g_autoptr(GArray) frames = without_unread_changes(recording);
    g_autofree char *changed = outcome_of(recorder, frames, error);
    g_autofree char *original = changed ? outcome_of(recorder, recording->frames, error) : NULL;
    *dropped = original && g_str_equal(changed, original);
    if (*dropped)
        g_array_append_vals(g_array_set_size(recording->frames, 0), frames->data, frames->len);
    return original;
}
