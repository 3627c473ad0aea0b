/* Cycles by function and by call path, as plain data.
 *
 * Every cycle is either idle or the own cycle of exactly one node. */
#pragma once

#include "cores/console.h"
#include "harness/result/frame_log.h"
#include "harness/result/slowdowns.h"

/* The most that something cost, and the frame in which it did. */
typedef struct {
    uint64_t cycles;
    FrameLog *frame; /* NULL if it never happened */
} Peak;

typedef struct {
    uint64_t calls;
    uint64_t self;        /* without idle time */
    uint64_t inclusive;   /* with what it called, but without interrupts */
    uint64_t idle;        /* in its own code */
    uint64_t raster_wait; /* a part of `self` */
} Cost;

typedef struct {
    const char *name; /* interned; an address such as "01:4A20" if there is no symbol */
    Address address;
    const char *file; /* interned, or NULL */
    int line;
    Cost cost;
    bool waits;              /* it or something that it calls, for VBlank or the raster */
    uint64_t least_per_call; /* of calls that ended; if `most_per_call` has a frame */
    Peak most_per_call, most_per_frame; /* inclusive */
    uint64_t in_this_frame;             /* for profile_add_frame() */
} Function;

#define NO_NODE UINT32_MAX

/* One path of calls. A parent comes before its children. */
typedef struct {
    uint32_t parent, function;
    bool is_recursive; /* its function is also that of an ancestor */
    Cost cost;
    uint64_t in_this_frame;
} CallNode;

/* The first nodes, and their functions, which have the same numbers. */
enum { ROOT_MAIN, ROOT_INTERRUPT, ROOT_BACKGROUND_DMA, ROOT_COUNT };

typedef struct {
    GArray *functions, *nodes; /* both keep entries that have cost nothing since a reset */
    uint32_t frames;
    GArray *touched_nodes, *touched_functions; /* for profile_add_frame() */
} Profile;

/* With only the roots. */
Profile *profile_new(void);
void profile_free(Profile *profile);

static inline Function *profile_function(const Profile *profile, uint32_t index) {
    return &g_array_index(profile->functions, Function, index);
}

static inline CallNode *profile_node(const Profile *profile, uint32_t index) {
    return &g_array_index(profile->nodes, CallNode, index);
}

static inline const char *profile_node_name(const Profile *profile, uint32_t index) {
    return profile_function(profile, profile_node(profile, index)->function)->name;
}

static inline bool cost_is_nothing(const Cost *cost) {
    return !cost->calls && !cost->inclusive && !cost->idle;
}

/* The node whose cycles these are, unless they are idle. */
static inline uint32_t stretch_owner(const Stretch *stretch) {
    return stretch->activity == ACTIVITY_BACKGROUND_DMA ? ROOT_BACKGROUND_DMA : stretch->node;
}

/* Both return the number of what they added. */
uint32_t profile_add_function(Profile *profile, Function function);
uint32_t profile_add_node(Profile *profile, uint32_t parent, uint32_t function);

/* `copy` starts as NULL, and holds a copy of the log afterwards if a Peak needed one. */
void profile_add_frame(Profile *profile, const FrameLog *log, FrameLog **copy);
void profile_forget_costs(Profile *profile);
/* A new profile with the same numbering, and the costs of one frame. */
Profile *profile_of_frame(const Profile *profile, const FrameLog *log);

uint64_t profile_busy_cycles(const Profile *profile);
/* A new array of the Functions that ran, with the most own cycles first. */
GPtrArray *profile_rank_functions(const Profile *profile);
/* Replaces the contents of an array of uint32_t by the nodes from a root down to this one. */
void profile_node_path(const Profile *profile, uint32_t node, GArray *path);

/* What `cartcheck profile` found. */
typedef struct {
    const char *rom, *input; /* the second is NULL if no script was played */
    bool played_pattern, picture_never_changed;
    const Console *console;
    Stats stats;
    const Profile *profile;
    const FrameLog *frame;      /* the one asked for, or else the busiest; NULL if none counts */
    bool is_of_one_frame;       /* `profile` is of that frame alone */
    const Slowdowns *slowdowns; /* NULL without a baseline */
} ProfileResult;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)
