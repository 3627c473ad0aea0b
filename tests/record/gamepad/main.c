/* Works two of SDL's virtual gamepads, and prints what the window's controls make of each move. */
#include "harness/input/buttons.h"
#include "harness/record/window/controls.h"

#include <SDL.h>
#include <stdio.h>

static SDL_Joystick *attach(void) {
    SDL_Joystick *joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    controls_poll();
    return joystick;
}

static void report(void) {
    Controls controls = controls_poll();
    g_autofree char *buttons = buttons_describe(controls.pads);
    printf("[%s]%s%s\n", buttons, controls.rewind ? " rewind" : "",
           controls.fast_forward ? " fast" : "");
}

int main(void) {
    /* Whatever is really plugged in must not take the first place. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    if (SDL_Init(SDL_INIT_GAMECONTROLLER) != 0)
        return 1;
    SDL_Joystick *first = attach();
    SDL_Joystick *second = attach();
    report();
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_B, 1);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTX, -3000);
    report();
    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTX, -30000);
    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MAX);
    report();
    SDL_JoystickDetachVirtual(0);
    report();
    SDL_JoystickSetVirtualButton(attach(), SDL_CONTROLLER_BUTTON_START, 1);
    report();
    (void)fflush(stdout);
    _Exit(0);
}
