/* What a ROM printed. However much that is, only its start and its end are kept. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    uint32_t frame;
    uint64_t left_out_before; /* how many messages between the last one and this are not kept */
    char text[];              /* as the ROM gave it, so not always fit to show */
} Message;

enum { MESSAGES_IN_A_RESULT = 100 }; /* from each end */

/* To be freed with g_free(). */
Message *message_new(const char *text, uint32_t frame, uint64_t left_out_before);

/* An array that owns its Messages. */
GPtrArray *messages_new(void);
void messages_copy(const GPtrArray *from, GPtrArray *to);
/* Removes all but so many at each end. */
void messages_trim(GPtrArray *messages, guint at_each_end);
