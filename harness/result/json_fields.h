/* Setting and getting the fields of JSON objects, for the files that encode results. */
#pragma once

#include "harness/result/encoding.h"

static inline json_t *encode_each(const GPtrArray *items, json_t *(*encode)(const void *item)) {
    json_t *array = json_array();
    for (guint i = 0; i < items->len; i++)
        json_array_append_new(array, encode(items->pdata[i]));
    return array;
}

static inline void set_text(json_t *object, const char *key, const char *text) {
    json_object_set_new(object, key, encode_text(text));
}

static inline void set_number(json_t *object, const char *key, json_int_t number) {
    json_object_set_new(object, key, json_integer(number));
}

/* Banks and frames are -1 where there is none. */
static inline void set_optional(json_t *object, const char *key, json_int_t number) {
    json_object_set_new(object, key, number < 0 ? json_null() : json_integer(number));
}

static inline char *get_text(json_t *object, const char *key) {
    return g_strdup(json_string_value(json_object_get(object, key)));
}

static inline json_int_t get_number(json_t *object, const char *key) {
    json_t *number = json_object_get(object, key);
    return json_is_integer(number) ? json_integer_value(number) : -1;
}

static inline void get_texts(json_t *object, const char *key, GPtrArray *texts) {
    json_t *array = json_object_get(object, key);
    for (size_t i = 0; i < json_array_size(array); i++)
        g_ptr_array_add(texts, g_strdup(json_string_value(json_array_get(array, i))));
}

static inline void get_each(json_t *array, void (*decode)(json_t *item, void *into), void *into) {
    for (size_t i = 0; i < json_array_size(array); i++)
        decode(json_array_get(array, i), into);
}
