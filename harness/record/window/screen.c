#include "harness/record/window/screen.h"

#include "harness/record/window/controls.h"

#include <SDL_test_font.h>

enum {
    TALLEST_PICTURE = 600,
    MARGIN = 8,
    LINE = FONT_CHARACTER_SIZE + 4,
    STATUS_ZOOM = 2,
    NOTICE_LINES = 3,
    HELP_LINES = 3,
    PANEL_HEIGHT = 2 * MARGIN + (STATUS_ZOOM + NOTICE_LINES + HELP_LINES) * LINE,
};

static const SDL_Color background = {0x18, 0x1A, 0x20, 0xFF};
static const SDL_Color faint = {0x90, 0x96, 0xA4, 0xFF};
static const SDL_Color tones[] = {[TONE_PLAIN] = {0xE8, 0xEA, 0xF0, 0xFF},
                                  [TONE_GOOD] = {0x70, 0xD8, 0x88, 0xFF},
                                  [TONE_WARNING] = {0xF0, 0xC8, 0x58, 0xFF},
                                  [TONE_ERROR] = {0xFF, 0x70, 0x68, 0xFF}};

bool screen_open(Screen *screen, const char *title, int width, int height) {
    int zoom = TALLEST_PICTURE / height;
    screen->pitch = width * (int)sizeof(uint32_t);
    screen->place = (SDL_Rect){0, 0, width * zoom, height * zoom};
    int full_height = screen->place.h + PANEL_HEIGHT;
    SDL_Window *window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          screen->place.w, full_height, SDL_WINDOW_RESIZABLE);
    screen->renderer = window ? SDL_CreateRenderer(window, -1, 0) : NULL;
    if (!screen->renderer)
        return false;
    SDL_RenderSetLogicalSize(screen->renderer, screen->place.w, full_height);
    /* Or an input method would take the letter keys. */
    SDL_StopTextInput();
    screen->picture = SDL_CreateTexture(screen->renderer, SDL_PIXELFORMAT_RGB888,
                                        SDL_TEXTUREACCESS_STREAMING, width, height);
    return screen->picture;
}

static void use_colour(const Screen *screen, SDL_Color colour) {
    SDL_SetRenderDrawColor(screen->renderer, colour.r, colour.g, colour.b, colour.a);
}

static void draw_status(const Screen *screen, const char *text, int y) {
    float scale_x;
    float scale_y;
    SDL_RenderGetScale(screen->renderer, &scale_x, &scale_y);
    SDL_RenderSetScale(screen->renderer, scale_x * STATUS_ZOOM, scale_y * STATUS_ZOOM);
    SDLTest_DrawString(screen->renderer, MARGIN / STATUS_ZOOM, y / STATUS_ZOOM, text);
    SDL_RenderSetScale(screen->renderer, scale_x, scale_y);
}

/* Breaks lines between words. The font has only ASCII for certain. */
static void draw_notice(const Screen *screen, const char *text, int y) {
    int columns = (screen->place.w - 2 * MARGIN) / FONT_CHARACTER_SIZE;
    for (int line = 0, column = 0; *text; text++, column++) {
        if (column && column + (int)strcspn(text, " ") > columns) {
            column = 0;
            line++;
        }
        if (line < NOTICE_LINES)
            SDLTest_DrawCharacter(screen->renderer, MARGIN + column * FONT_CHARACTER_SIZE,
                                  y + line * LINE, *text & 0x80 ? '?' : *text);
    }
}

void screen_show(const Screen *screen, const View *view) {
    use_colour(screen, background);
    SDL_RenderClear(screen->renderer);
    SDL_UpdateTexture(screen->picture, NULL, view->pixels, screen->pitch);
    SDL_RenderCopy(screen->renderer, screen->picture, NULL, &screen->place);

    int y = screen->place.h + MARGIN;
    use_colour(screen, tones[view->status_tone]);
    draw_status(screen, view->status, y);
    y += STATUS_ZOOM * LINE;
    use_colour(screen, tones[view->notice_tone]);
    draw_notice(screen, view->notice, y);
    y += NOTICE_LINES * LINE + MARGIN / 2;
    use_colour(screen, faint);
    for (int line = 0; controls_help[line]; line++)
        SDLTest_DrawString(screen->renderer, MARGIN, y + line * LINE, controls_help[line]);
    SDL_RenderPresent(screen->renderer);
}
