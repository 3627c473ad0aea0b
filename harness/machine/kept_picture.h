/* A frame's picture, put by for next to nothing in case somebody wants to see it. */
#pragma once

#include "harness/machine/machine.h"

/* Shared by counting references. It may outlive its machine, but not its ROM. */
typedef struct KeptPicture KeptPicture;

/* The last finished frame; NULL if a stock core has died. */
KeptPicture *machine_keep_picture(Machine *machine);
KeptPicture *kept_picture_acquire(KeptPicture *kept);
void kept_picture_release(KeptPicture *kept);

/* `spare` starts as NULL. It may be made a core, which serves for other pictures of that machine,
 * and which the caller destroys. */
Image *kept_picture_draw(const KeptPicture *kept, Core **spare);
