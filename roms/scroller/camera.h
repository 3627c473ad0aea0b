/* Which part of the cave is on screen. Positions are pixels of the cave. */
#pragma once

#include <stdint.h>

extern int16_t camera_x, camera_y; /* of the screen's top left */

/* Centres on a point, and draws the whole view. The screen must be off. */
void camera_jump(int16_t x, int16_t y);
/* Keeps a point near the centre, and draws what comes into view. It may move a tile at most. */
void camera_follow(int16_t x, int16_t y);
