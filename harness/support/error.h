/* Why a job could not be done: one line that names the thing, the cause and the way out. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define CARTCHECK_ERROR (cartcheck_error_quark())
GQuark cartcheck_error_quark(void);

typedef enum {
    ERROR_FAILED,
    ERROR_NEEDS_BUILTIN, /* a stock core cannot do this, so the test is skipped */
    ERROR_CHECK_FAILED,  /* an input script's own check of the game */
} ErrorCode;

/* Sets an ERROR_FAILED, and returns false for the caller to pass on. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
