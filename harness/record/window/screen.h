/* The window itself: the console's picture above a panel of text. */
#pragma once

#include "harness/record/window/protocol.h"

#include <SDL.h>

typedef struct {
    SDL_Renderer *renderer;
    SDL_Texture *picture;
    int pitch;
    SDL_Rect place; /* of the picture */
} Screen;

/* If it fails, SDL_GetError() says why. */
bool screen_open(Screen *screen, const char *title, int width, int height);
void screen_show(const Screen *screen, const View *view);
