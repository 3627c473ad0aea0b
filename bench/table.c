#include "bench/table.h"

#include "harness/support/text.h"

#include <math.h>
#include <stdio.h>

void table_begin(const char *headings) {
    printf("\n| %s |\n|---|", headings);
    for (const char *bar = headings; (bar = strchr(bar, '|')); bar++)
        printf("--:|");
    printf("\n");
}

void table_row(const char *name, const double *figures, size_t count) {
    printf("| %s |", name);
    for (size_t i = 0; i < count; i++) {
        if (isnan(figures[i]))
            printf(" - |");
        else if (figures[i] < 100)
            printf(" %.*f |", figures[i] < 10 ? 2 : 1, figures[i]);
        else
            printf(" %s |", text_number((uint64_t)llround(figures[i])).text);
    }
    printf("\n");
    (void)fflush(stdout);
}
