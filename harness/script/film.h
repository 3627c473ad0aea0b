/* Keeps a game's last seconds, and those that led to each finding, for the HTML report. Nothing is
 * drawn until a clip is asked for, and it changes nothing that the game or its rules can see. */
#pragma once

#include "harness/result/clip.h"
#include "harness/rules/checker.h"
#include "harness/script/program.h"

enum { CLIP_FRAMES = 150 };

/* It may outlive its game. */
typedef struct Film Film;

Film *film_new(Program *program, Model model);
void film_free(Film *film);

/* After every finished frame. The checker may be NULL. */
void film_add_frame(Film *film, Machine *machine, Checker *checker, Pads pads);

/* Both return a new clip of up to `length` frames, or NULL if they have none. */
Clip *film_ending(Film *film, guint length);
/* It ends with the frame in which the finding was first made. */
Clip *film_finding(Film *film, const Finding *finding, guint length);
