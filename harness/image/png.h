/* Pictures as PNG files. */
#pragma once

#include "harness/image/image.h"
#include "harness/support/error.h"

/* Takes any colour type and depth. Values are read as they stand, whatever gamma or colour profile
 * an editor has added; transparent pixels are laid over black. `name` is for messages. */
Image *image_decode(GBytes *png, const char *name, GError **error);
Image *image_load(const char *path, GError **error);

/* With a palette and the fewest bits, if there are at most 256 colours. */
GBytes *image_encode(const Image *image);
bool image_save(const Image *image, const char *path, GError **error);
