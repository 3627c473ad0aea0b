/* What was seen while ROMs ran, over one or more combinations of model, core and RAM. */
#pragma once

#include "harness/result/finding.h"
#include "harness/result/margins.h"
#include "harness/result/messages.h"
#include "harness/result/twin_report.h"

typedef struct {
    char *combination; /* "dmg, sameboy, ram zero"; names only what varies, so may be "" */
    char *model, *core;
    uint32_t frames;
    TwinReport twin; /* without pictures; its core is NULL if there was no twin */
    bool picture_never_changed;
    bool was_checked; /* or there are no margins */
    Margins margins;
    GPtrArray *messages;
    char *symbols_warning; /* or NULL */

    char *rom, *ram;
    guint game;       /* which of a test's games this was, from 0 */
    GArray *pictures; /* a 64-bit hash for each frame, where RAM fills are compared; or NULL */
    /* The RAM fill of an earlier run whose picture differs, and from which frame; or NULL. */
    char *differs_from_ram;
    uint32_t first_different_frame;
} Run;

typedef struct {
    Finding *finding; /* as first found, or as first found to be an error */
    char *rom;
    GPtrArray *combinations;
} MergedFinding;

typedef struct {
    GPtrArray *runs;      /* of Run */
    GPtrArray *findings;  /* of MergedFinding */
    unsigned in_baseline; /* findings that were taken out for being in it */
} Observations;

Observations *observations_new(void);
void observations_free(Observations *observations);

/* The first is zeroed, and the second takes the finding. Both return what they added. */
Run *observations_add_run(Observations *observations);
MergedFinding *observations_add_finding(Observations *observations, Finding *finding,
                                        const char *rom);

/* Moves all that was seen in one combination into `all`, merging equal findings. Frees `seen`. */
void observations_merge(Observations *all, Observations *seen, const char *combination);

/* A GEqualFunc for two MergedFindings. */
gboolean findings_share_cause(const void *first, const void *second);

unsigned observations_count(const Observations *observations, Severity severity);

/* To an array of strings, unless it is there already or is "". */
void combinations_add(GPtrArray *combinations, const char *combination);

const char *severity_name(Severity severity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Observations, observations_free)
