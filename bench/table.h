/* Markdown tables of figures. */
#pragma once

#include <stddef.h>

/* The headings are separated by " | ". */
void table_begin(const char *headings);
/* Each figure gets three significant digits or more, and NAN a dash. */
void table_row(const char *name, const double *figures, size_t count);

#define TABLE_ROW(name, ...)                                                                       \
    table_row(name, (double[]){__VA_ARGS__}, sizeof(double[]){__VA_ARGS__} / sizeof(double))
