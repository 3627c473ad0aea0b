#include "harness/support/error.h"

GQuark cartcheck_error_quark(void) {
    return g_quark_from_static_string("cartcheck");
}

bool fail(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(CARTCHECK_ERROR, ERROR_FAILED, format, arguments));
    va_end(arguments);
    return false;
}
