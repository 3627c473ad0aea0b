/* Our side of the recorder's window, which is a program of its own. */
#pragma once

#include "harness/record/window/protocol.h"
#include "harness/support/process.h"

/* Its shared memory is the View. From here on, Ctrl-C and the like come as ORDER_QUIT. */
Process *window_open(const char *title, const Console *console, GError **error);
/* Shows the View as it stands. */
bool window_exchange(Process *window, Controls *controls, GError **error);
