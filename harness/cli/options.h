/* The options of all commands, with the words that the help gives them. */
#pragma once

typedef enum {
    END_OF_OPTIONS,
    /* These are settings, under the same names. */
    OPTION_MODEL,
    OPTION_CORE,
    OPTION_RAM,
    OPTION_CONTROLLERS,
    OPTION_SYMBOLS,
    OPTION_SAVE,
    OPTION_INPUT,
    OPTION_FRAMES,
    OPTION_ALLOW,
    OPTION_SEVERITY,
    OPTION_KNOWN_FINDINGS,
    OPTION_IDLE,
    OPTION_FRAMES_PER_TICK,
    OPTION_JOBS,
    OPTION_TIMEOUT,
    LAST_SETTING = OPTION_TIMEOUT,

    OPTION_PATTERN,
    OPTION_FILTER,
    OPTION_SHARD,
    OPTION_UPDATE,
    OPTION_ACCEPT,
    OPTION_PRUNE,
    OPTION_EXPLAIN,
    OPTION_UPDATE_BASELINE,
    OPTION_WATCH,
    OPTION_TAP,
    OPTION_SECONDS,
    OPTION_FRAME_LIMIT,
    OPTION_SEED,
    OPTION_OUTPUT_FOLDER,
    OPTION_SCRIPT,
    OPTION_TEST,
    OPTION_TIMING,
    OPTION_PAUSED,
    OPTION_FORCE,
    OPTION_OUTPUT,
    OPTION_JSON,
    OPTION_JUNIT,
    OPTION_REPORT,
    OPTION_WAV,
    OPTION_FORMAT,
    OPTION_ORDER,
    OPTION_WIDTH,
    OPTION_SHOW,
    OPTION_FRAME,
    OPTION_TREE,
    OPTION_EARLIER_PROFILE,
    OPTION_TOLERANCE,
    OPTION_CSV,
    OPTION_FUNCTIONS_CSV,
    OPTION_FOLDED,
    OPTION_CALLGRIND,
    OPTION_TRACE,
    OPTION_RASTER,
    OPTION_COVERAGE,
    OPTION_COLOR,
    OPTION_HELP,
    OPTION_COUNT
} Option;

typedef struct {
    const char *name;
    const char *value; /* NULL for a flag */
    const char *help;
    char letter;
} OptionText;

const OptionText *option_text(Option option);
