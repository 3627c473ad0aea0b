/* The controller ports: what may be plugged in, what is, and what it holds. */
#pragma once

#include "cores/libretro/system.h"

/* All zeros is the console as sold. */
typedef struct {
    unsigned device; /* in System.devices */
    bool empty[MAX_PADS];
    bool reads_masks; /* the frontend gives all of a pad's buttons in one call */
} Ports;

void ports_declare(retro_environment_t environment);
void ports_describe_buttons(const Ports *ports, retro_environment_t environment);
void ports_plug(Ports *ports, unsigned port, unsigned id);
Pads ports_read(const Ports *ports, retro_input_state_t input_state);

static inline const Device *ports_device(const Ports *ports) {
    return &libretro_system.devices[ports->device];
}
