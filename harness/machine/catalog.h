/* Which cores there are, and where. */
#pragma once

#include "cores/console.h"
#include "harness/support/error.h"

bool catalog_is_builtin(const char *core);
/* False only for a well-known core of the other console. */
bool catalog_fits(const char *core, Family family);

/* The file of a stock core, by name or path; newly allocated. The error says where to get it. */
char *catalog_find(const char *core, GError **error);
/* That it is built in or can be found. */
bool catalog_check(const char *core, GError **error);
/* A core that needs newer libraries than the system's has a program beside it, through which its
 * host must be started. Newly allocated, or NULL. */
char *catalog_launcher(const char *core_path);

typedef struct {
    char *name;    /* for --core */
    char *path;    /* NULL for the built-in cores, and for a well-known one that is missing */
    char *title;   /* "SameBoy 1.0.4"; NULL if it is missing or broken */
    bool runs[2];  /* by Family */
    bool is_known; /* so its pictures, models and power-on memory match the built-in cores' */
    char *problem; /* why it cannot be used and what to do, or NULL */
} CoreEntry;

/* The built-in cores, each well-known core, and every other for these consoles on the path. */
GPtrArray *catalog_list(void);
/* The folders that are searched, in order. */
GStrv catalog_folders(void);
