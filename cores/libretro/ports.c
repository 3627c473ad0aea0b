#include "cores/libretro/ports.h"

/* In the order of libretro's numbers, which is that of Button's bits. */
static const char *const button_names[] = {"B",    "Y",     "Select", "Start", "Up", "Down",
                                           "Left", "Right", "A",      "X",     "L",  "R"};
enum { BUTTON_COUNT = sizeof button_names / sizeof *button_names };

void ports_declare(retro_environment_t environment) {
    /* A frontend may keep these pointers. */
    static struct retro_controller_description choices[MAX_DEVICES];
    static struct retro_controller_info ports[MAX_PADS + 1];

    unsigned count = 0;
    for (; count < MAX_DEVICES && libretro_system.devices[count].pads; count++)
        choices[count] = libretro_system.devices[count].description;
    for (unsigned port = 0; port < libretro_system.ports; port++)
        ports[port] = (struct retro_controller_info){choices, port == 0 ? count : 1};
    environment(RETRO_ENVIRONMENT_SET_CONTROLLER_INFO, ports);
}

void ports_describe_buttons(const Ports *ports, retro_environment_t environment) {
    struct retro_input_descriptor descriptors[MAX_PADS * BUTTON_COUNT + 1] = {0};
    struct retro_input_descriptor *next = descriptors;
    const Device *device = ports_device(ports);
    for (unsigned port = 0; port < device->pads; port++)
        for (unsigned button = 0; button < BUTTON_COUNT; button++)
            if (device->buttons >> button & 1)
                *next++ = (struct retro_input_descriptor){port, RETRO_DEVICE_JOYPAD, 0, button,
                                                          button_names[button]};
    environment(RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS, descriptors);
}

void ports_plug(Ports *ports, unsigned port, unsigned id) {
    if (port >= libretro_system.ports)
        return;
    ports->empty[port] = id == RETRO_DEVICE_NONE;
    if (port != 0)
        return;
    ports->device = 0;
    for (unsigned i = 0; i < MAX_DEVICES && libretro_system.devices[i].pads; i++)
        if (libretro_system.devices[i].description.id == id)
            ports->device = i;
}

static uint16_t read_pad(const Ports *ports, unsigned port, retro_input_state_t input_state) {
    if (ports->reads_masks)
        return input_state(port, RETRO_DEVICE_JOYPAD, 0, RETRO_DEVICE_ID_JOYPAD_MASK);
    uint16_t held = 0;
    for (unsigned button = 0; button < BUTTON_COUNT; button++)
        held |= (input_state(port, RETRO_DEVICE_JOYPAD, 0, button) != 0) << button;
    return held;
}

Pads ports_read(const Ports *ports, retro_input_state_t input_state) {
    const Device *device = ports_device(ports);
    Pads pads = {0};
    for (unsigned port = 0; port < device->pads; port++)
        if (!ports->empty[port])
            pads.held[port] = read_pad(ports, port, input_state) & device->buttons;
    return pads;
}
