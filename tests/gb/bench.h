/* A Game Boy on the test bench: runs a Program, and keeps what its probe reports. */
#pragma once

#include "tests/gb/program.h"

#include <criterion/criterion.h>
#include <glib.h>

typedef struct {
    Program *program;
    Core *core;
    Model model;
    GArray *facts; /* without what they point to */
} Bench;

Bench *bench_new(Model model);
void bench_free(Bench *bench);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

/* Ends the program with a breakpoint, powers on, and runs until that. */
void bench_run(Bench *bench);
/* For a program that has no end. */
void bench_play(Bench *bench, int frames);

uint8_t bench_peek(const Bench *bench, uint16_t address);
uint16_t bench_register(const Bench *bench, const char *name);
unsigned bench_count(const Bench *bench, FactKind kind);
/* Fails the test if there is no such fact. */
const Fact *bench_fact(const Bench *bench, FactKind kind, unsigned number);

/* Notes the time with a write to the link port; see bench_cycles_between_marks(). */
void emit_mark(Program *program);
uint64_t bench_cycles_between_marks(const Bench *bench);

/* Switches the LCD off in VBlank. */
void emit_lcd_off(Program *program);
/* Switches the LCD on, then waits so that a four-cycle load or store has its access at this dot,
 * which must be a multiple of 4. */
void emit_lcd_on_until(Program *program, uint8_t lcdc, unsigned line, unsigned dot);
