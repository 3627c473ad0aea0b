#include "harness/script/film.h"

#include "harness/image/compare.h"
#include "harness/image/png.h"
#include "harness/machine/kept_picture.h"

enum {
    /* Asking for the findings costs time, so frames are kept until the next time and a bit more,
     * as a rule may need some frames to be sure. */
    FRAMES_PER_LOOK = 64,
    FRAMES_KEPT = CLIP_FRAMES + 2 * FRAMES_PER_LOOK,
    MOST_WHOLE_SCENES = 12, /* of each severity; later findings get one picture each... */
    MOST_SCENES = 200,      /* ...and then none */
};

typedef struct {
    uint32_t frame;
    Pads pads;
    KeptPicture *picture;
} Still;

struct Film {
    Program *program;
    Model model;
    Core *spare;
    GArray *recent;     /* of Still */
    GHashTable *scenes; /* such an array for the Moment.cycle of each finding */
    unsigned scenes_of[SEVERITY_ERROR + 1];
    unsigned frames_since_look;
};

static void clear_still(void *still) {
    kept_picture_release(((Still *)still)->picture);
}

static GArray *stills_new(void) {
    GArray *stills = g_array_new(FALSE, FALSE, sizeof(Still));
    g_array_set_clear_func(stills, clear_still);
    return stills;
}

Film *film_new(Program *program, Model model) {
    Film *film = g_new(Film, 1);
    *film = (Film){.program = program_acquire(program),
                   .model = model,
                   .recent = stills_new(),
                   .scenes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free,
                                                   (GDestroyNotify)g_array_unref)};
    return film;
}

void film_free(Film *film) {
    if (film->spare)
        film->spare->type->destroy(film->spare);
    g_array_unref(film->recent);
    g_hash_table_unref(film->scenes);
    program_release(film->program);
    g_free(film);
}

/* The frames up to that of a finding, or NULL if that one has gone or is yet to end. */
static const GArray *keep_scene(Film *film, const Finding *finding) {
    Moment moment = finding->first;
    GArray *scene = g_hash_table_lookup(film->scenes, &moment.cycle);
    guint end = film->recent->len;
    while (end && g_array_index(film->recent, Still, end - 1).frame != moment.frame)
        end--;
    if (scene || !end || g_hash_table_size(film->scenes) == MOST_SCENES)
        return scene;
    scene = stills_new();
    guint length = film->scenes_of[finding->severity]++ < MOST_WHOLE_SCENES ? CLIP_FRAMES : 1;
    for (guint i = end - MIN(end, length); i < end; i++) {
        Still still = g_array_index(film->recent, Still, i);
        kept_picture_acquire(still.picture);
        g_array_append_val(scene, still);
    }
    g_hash_table_insert(film->scenes, g_memdup2(&moment.cycle, sizeof moment.cycle), scene);
    return scene;
}

static void look_for_findings(Film *film, Checker *checker) {
    g_autoptr(GPtrArray) findings = checker_findings(checker);
    for (guint i = 0; i < findings->len; i++)
        keep_scene(film, findings->pdata[i]);
    film->frames_since_look = 0;
}

void film_add_frame(Film *film, Machine *machine, Checker *checker, Pads pads) {
    GArray *recent = film->recent;
    Still still = {machine_frames(machine) - 1, pads, machine_keep_picture(machine)};
    if (!still.picture)
        return;
    /* After a snapshot is restored, the same numbers stand for other frames. */
    bool has_jumped =
        recent->len && g_array_index(recent, Still, recent->len - 1).frame + 1 != still.frame;
    if (checker && (has_jumped || ++film->frames_since_look == FRAMES_PER_LOOK))
        look_for_findings(film, checker);
    if (recent->len == FRAMES_KEPT)
        g_array_remove_index(recent, 0);
    g_array_append_val(recent, still);
}

static Clip *develop(Film *film, const GArray *stills, guint length) {
    if (!stills || !stills->len)
        return NULL;
    Clip *clip = clip_new(film->model);
    g_autoptr(Image) previous = NULL;
    GBytes *png = NULL;
    for (guint i = stills->len - MIN(stills->len, length); i < stills->len; i++) {
        const Still *still = &g_array_index(stills, Still, i);
        Image *picture = kept_picture_draw(still->picture, &film->spare);
        bool is_repeat = previous && image_compare(previous, picture, &(Comparison){0}).matches;
        png = is_repeat ? g_bytes_ref(png) : image_encode(picture);
        g_array_append_vals(clip->frames, &(ClipFrame){still->frame, still->pads, png}, 1);
        g_free(previous);
        previous = picture;
    }
    return clip;
}

Clip *film_ending(Film *film, guint length) {
    return develop(film, film->recent, length);
}

Clip *film_finding(Film *film, const Finding *finding, guint length) {
    const GArray *recent = film->recent;
    const GArray *scene = keep_scene(film, finding);
    bool is_unfinished = recent->len && g_array_index(recent, Still, recent->len - 1).frame + 1 ==
                                            finding->first.frame;
    return develop(film, !scene && is_unfinished ? recent : scene, length);
}
