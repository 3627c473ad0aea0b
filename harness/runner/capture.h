/* Catches what a worker prints, so that it is shown with its test whatever runs beside it. */
#pragma once

#include "harness/support/error.h"

typedef struct {
    int ends[2];
} Capture;

bool capture_open(Capture *capture, GError **error);
void capture_close(Capture *capture);
/* In the worker: sends standard output and error there, and leaves nothing on standard input. */
void capture_redirect(const Capture *capture);
/* What has been printed since the last call, as printable text; or NULL. */
char *capture_take(const Capture *capture);
