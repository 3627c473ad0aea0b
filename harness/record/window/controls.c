#include "harness/record/window/controls.h"

#include <SDL.h>

/* Held like buttons, and kept in the bits above theirs. */
enum { FAST_FORWARD = 1 << 14, REWIND = 1 << 15, BUTTONS = FAST_FORWARD - 1 };
enum { HALF_WAY = SDL_JOYSTICK_AXIS_MAX / 2 };

const char *const controls_help[] = {
    "Arrows  X:A  Z:B  Enter:Start  Shift:Select   C:check screen",
    "P:pause  N:step  Tab:fast-forward  Backspace:rewind",
    "F5:reset  F6:power cycle  Esc:finish",
    NULL,
};

/* Buttons go by their place on the keyboard, and orders by their letter. */
static const uint16_t key_buttons[SDL_NUM_SCANCODES] = {
    [SDL_SCANCODE_UP] = BUTTON_UP,         [SDL_SCANCODE_DOWN] = BUTTON_DOWN,
    [SDL_SCANCODE_LEFT] = BUTTON_LEFT,     [SDL_SCANCODE_RIGHT] = BUTTON_RIGHT,
    [SDL_SCANCODE_X] = BUTTON_A,           [SDL_SCANCODE_Z] = BUTTON_B,
    [SDL_SCANCODE_S] = BUTTON_X,           [SDL_SCANCODE_A] = BUTTON_Y,
    [SDL_SCANCODE_Q] = BUTTON_L,           [SDL_SCANCODE_W] = BUTTON_R,
    [SDL_SCANCODE_RETURN] = BUTTON_START,  [SDL_SCANCODE_KP_ENTER] = BUTTON_START,
    [SDL_SCANCODE_LSHIFT] = BUTTON_SELECT, [SDL_SCANCODE_RSHIFT] = BUTTON_SELECT,
    [SDL_SCANCODE_TAB] = FAST_FORWARD,     [SDL_SCANCODE_BACKSPACE] = REWIND,
};

/* SDL's names are an Xbox pad's; the places are Nintendo's. */
static const uint16_t gamepad_buttons[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = BUTTON_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = BUTTON_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = BUTTON_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = BUTTON_RIGHT,
    [SDL_CONTROLLER_BUTTON_B] = BUTTON_A,
    [SDL_CONTROLLER_BUTTON_A] = BUTTON_B,
    [SDL_CONTROLLER_BUTTON_Y] = BUTTON_X,
    [SDL_CONTROLLER_BUTTON_X] = BUTTON_Y,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = BUTTON_L,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = BUTTON_R,
    [SDL_CONTROLLER_BUTTON_START] = BUTTON_START,
    [SDL_CONTROLLER_BUTTON_BACK] = BUTTON_SELECT,
};

static const uint16_t gamepad_axes[SDL_CONTROLLER_AXIS_MAX][2] = {
    [SDL_CONTROLLER_AXIS_LEFTX] = {BUTTON_LEFT, BUTTON_RIGHT},
    [SDL_CONTROLLER_AXIS_LEFTY] = {BUTTON_UP, BUTTON_DOWN},
    [SDL_CONTROLLER_AXIS_TRIGGERLEFT] = {0, REWIND},
    [SDL_CONTROLLER_AXIS_TRIGGERRIGHT] = {0, FAST_FORWARD},
};

static uint16_t keys_held;
static SDL_GameController *gamepads[MAX_PADS];

static Order order_of(const SDL_KeyboardEvent *key) {
    if (key->keysym.sym == SDLK_n)
        return ORDER_STEP;
    if (key->keysym.scancode == SDL_SCANCODE_BACKSPACE)
        return ORDER_STEP_BACK;
    switch (key->repeat ? SDLK_UNKNOWN : key->keysym.sym) {
    case SDLK_p:
    case SDLK_SPACE: return ORDER_PAUSE;
    case SDLK_c:
    case SDLK_F12: return ORDER_CHECK;
    case SDLK_F5: return ORDER_RESET;
    case SDLK_F6: return ORDER_POWER_CYCLE;
    case SDLK_ESCAPE: return ORDER_QUIT;
    default: return ORDER_NONE;
    }
}

/* A new gamepad takes the first free place. */
static void plug_in(int device) {
    for (int pad = 0; pad < MAX_PADS; pad++) {
        if (!SDL_GameControllerGetAttached(gamepads[pad])) {
            SDL_GameControllerClose(gamepads[pad]);
            gamepads[pad] = SDL_GameControllerOpen(device);
            return;
        }
    }
}

static uint16_t read_gamepad(SDL_GameController *gamepad) {
    uint16_t held = 0;
    if (!SDL_GameControllerGetAttached(gamepad))
        return held;
    for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++)
        if (SDL_GameControllerGetButton(gamepad, button))
            held |= gamepad_buttons[button];
    for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++) {
        int tilt = SDL_GameControllerGetAxis(gamepad, axis);
        if (abs(tilt) > HALF_WAY)
            held |= gamepad_axes[axis][tilt > 0];
    }
    return held;
}

static Order take_event(const SDL_Event *event, uint16_t *tapped) {
    switch (event->type) {
    case SDL_KEYDOWN:
        keys_held |= key_buttons[event->key.keysym.scancode];
        *tapped |= key_buttons[event->key.keysym.scancode];
        return order_of(&event->key);
    case SDL_KEYUP: keys_held &= (uint16_t)~key_buttons[event->key.keysym.scancode]; break;
    case SDL_CONTROLLERDEVICEADDED: plug_in(event->cdevice.which); break;
    case SDL_QUIT: return ORDER_QUIT;
    default: break;
    }
    return ORDER_NONE;
}

Controls controls_poll(void) {
    Controls controls = {0};
    uint16_t tapped = 0;
    for (SDL_Event event; !controls.order && SDL_PollEvent(&event);)
        controls.order = take_event(&event, &tapped);
    /* A key that was let go before a step is not meant for it. */
    uint16_t keys = controls.order ? keys_held : keys_held | tapped;
    for (int pad = 0; pad < MAX_PADS; pad++) {
        uint16_t held = read_gamepad(gamepads[pad]) | (pad ? 0 : keys);
        controls.pads.held[pad] = held & BUTTONS;
        controls.fast_forward |= (held & FAST_FORWARD) != 0;
        controls.rewind |= (held & REWIND) != 0;
    }
    return controls;
}
