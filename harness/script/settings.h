/* How consoles are set up and runs are made. cartcheck.lua, the command line and boot() share these
 * names, and each sets them on top of the one before. */
#pragma once

#include "cores/core.h"
#include "harness/result/finding.h"
#include "harness/support/error.h"

enum { MAX_CHOICES = 64, DEFAULT_FRAMES = 1800 };

/* The settings that take lists. */
typedef enum { AXIS_MODEL, AXIS_CORE, AXIS_RAM, AXIS_COUNT } Axis;

typedef struct {
    guint count; /* 0 until it is set */
    const char *names[MAX_CHOICES];
    bool pinned; /* asked for with this very ROM in mind, so never passed over as not fitting */
} Choices;

typedef struct {
    const char *rule, *at;
    bool for_any_rom; /* so a ROM need not have the symbol */
    uint32_t first_frame, last_frame;
} Allowance;

typedef struct {
    const char *rule;
    Severity severity;
} Grading;

/* Every string is interned, so only the arrays are owned. */
typedef struct {
    Choices axes[AXIS_COUNT];
    Controllers controllers;
    const char *symbols, *save, *input, *baseline; /* paths, or NULL */
    GArray *allowances, *gradings, *aliases;
    Choices idle; /* symbols of the game's waits */
    uint32_t frames_per_tick;
    bool checks;
    bool films;            /* games keep what an HTML report shows */
    bool covers;           /* tests note which code runs */
    uint32_t frames, jobs; /* 0 until they are set */
    uint32_t timeout;      /* seconds */
} Settings;

/* The value of `input` for no buttons at all. */
#define INPUT_NONE "none"

Settings *settings_new(void);
Settings *settings_copy(const Settings *settings);
void settings_free(Settings *settings);

/* Lists are separated by commas. Paths start from `folder`, or the working folder if it is NULL.
 * "allow" takes RULE[:AT][@FIRST-LAST] and "severity" takes RULE:LEVEL; both add up. */
bool settings_set(Settings *settings, const char *name, const char *value, const char *folder,
                  GError **error);
/* What has been set so far is to hold for whatever ROMs come, and is not aimed at one. */
void settings_apply_to_any_rom(Settings *settings);

bool settings_name_model_of(const Settings *settings, Family family);

/* Both take a name that settings_set() has accepted. */
Model model_named(const char *name);
RamFill ram_named(const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)
