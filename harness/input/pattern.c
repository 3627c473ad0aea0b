#include "harness/input/pattern.h"

Pads pattern_pads(uint32_t frame) {
    return (Pads){{frame % 60 < 5 ? BUTTON_START : 0}};
}
