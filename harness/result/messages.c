#include "harness/result/messages.h"

#include <string.h>

Message *message_new(const char *text, uint32_t frame, uint64_t left_out_before) {
    size_t size = strlen(text) + 1;
    Message *message = g_malloc(sizeof *message + size);
    message->frame = frame;
    message->left_out_before = left_out_before;
    memcpy(message->text, text, size);
    return message;
}

GPtrArray *messages_new(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

void messages_copy(const GPtrArray *from, GPtrArray *to) {
    for (guint i = 0; i < from->len; i++) {
        const Message *message = from->pdata[i];
        g_ptr_array_add(to, message_new(message->text, message->frame, message->left_out_before));
    }
}

void messages_trim(GPtrArray *messages, guint at_each_end) {
    if (messages->len <= 2 * at_each_end)
        return;
    guint end = messages->len - at_each_end;
    Message *first_after = messages->pdata[end];
    for (guint i = at_each_end; i < end; i++)
        first_after->left_out_before += 1 + ((Message *)messages->pdata[i])->left_out_before;
    g_ptr_array_remove_range(messages, at_each_end, end - at_each_end);
}
