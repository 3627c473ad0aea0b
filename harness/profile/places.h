/* From the addresses that code jumps to, to functions and nodes of a profile. Each is looked up in
 * the symbols only once. */
#pragma once

#include "harness/result/profile.h"
#include "harness/symbols/symbols.h"

/* No routine is ever a root, so this can stand for none. */
enum { NO_ROUTINE = ROOT_MAIN };

typedef struct {
    Address address;
    uint32_t routine; /* the function whose label covers it */
    bool is_entry;    /* the label is right here */
    bool is_idle;     /* it is in a wait that the user named */
    uint16_t start;   /* a jump from here to within this range is no news */
    uint32_t size;
    /* For places.c alone. */
    uint32_t unnamed, last_parent, last_node;
} Place;

typedef struct Places Places;

/* `idle` is a list of symbols that ends with NULL. All must outlive the result. */
Places *places_new(Profile *profile, const Symbols *symbols, const char *const *idle);
void places_free(Places *places);

Place *places_find(Places *places, Address address);
/* A function that is known only by this address, whatever label comes before it. */
uint32_t places_unnamed_function(Places *places, Place *place);
/* The node of a function that was entered at this place. */
uint32_t places_node(Places *places, Place *place, uint32_t parent, uint32_t function);
