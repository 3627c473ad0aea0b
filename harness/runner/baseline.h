/* The findings that a project has accepted for now, so that only new ones fail.
 *
 * To outlive a rebuild, a finding is known by its names and never by its address. Where it has no
 * name, it is known by the bytes of code around it, of which the operands may have changed. */
#pragma once

#include "harness/result/observations.h"
#include "harness/script/project.h"

typedef struct Baseline Baseline;

/* Reads the file that the settings name, or else the project's own if there is one. */
Baseline *baseline_open(const Project *project, bool updating, GError **error);
void baseline_free(Baseline *baseline);

/* Takes out the findings that it knows, and counts them. When updating, it learns the others. */
void baseline_sift(Baseline *baseline, Observations *observations);

/* Writes the file if anything was learnt. */
bool baseline_save(const Baseline *baseline, GError **error);
const char *baseline_path(const Baseline *baseline);
unsigned baseline_learnt(const Baseline *baseline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)
