/* The calls that led to the running instruction, and the last jumps taken.
 *
 * Games pop return addresses, push their own and reload the stack pointer, so calls and returns
 * do not pair up. A frame therefore lives for as long as its return address is on the stack. */
#pragma once

#include "cores/console.h"

enum { MAX_CALL_DEPTH = 64, TRAIL_LENGTH = 16 };

typedef struct {
    Address from; /* the call instruction, or the instruction that an interrupt put off */
    Address to;
    uint16_t stack_pointer; /* with the return address pushed */
    bool is_interrupt;
} Call;

typedef enum { STEP_JUMP, STEP_CALL, STEP_RETURN, STEP_INTERRUPT, STEP_BANK_SWITCH } StepKind;

typedef struct {
    Address from;
    Address to; /* of a bank switch: the new bank, and where it appears */
    uint8_t kind;
} Step;

typedef struct {
    Call calls[MAX_CALL_DEPTH]; /* outermost first */
    uint8_t depth;
    uint8_t interrupt_depth;
    Step trail[TRAIL_LENGTH]; /* a ring, without relative branches */
    uint32_t steps_taken;
} CallStack;

static inline void call_stack_note(CallStack *stack, StepKind kind, Address from, Address to) {
    stack->trail[stack->steps_taken++ % TRAIL_LENGTH] = (Step){from, to, (uint8_t)kind};
}

/* Drops the frames whose return address is no longer on the stack. */
static inline void call_stack_unwind(CallStack *stack, unsigned stack_pointer) {
    while (stack->depth && stack->calls[stack->depth - 1].stack_pointer < stack_pointer)
        stack->interrupt_depth -= stack->calls[--stack->depth].is_interrupt;
}

static inline void call_stack_enter(CallStack *stack, Call call) {
    call_stack_unwind(stack, call.stack_pointer + 1U);
    call_stack_note(stack, call.is_interrupt ? STEP_INTERRUPT : STEP_CALL, call.from, call.to);
    if (stack->depth == MAX_CALL_DEPTH)
        return;
    stack->calls[stack->depth++] = call;
    stack->interrupt_depth += call.is_interrupt;
}

/* Returns whether this left an interrupt handler. */
static inline bool call_stack_return(CallStack *stack, Address from, Address to,
                                     unsigned stack_pointer) {
    unsigned interrupts = stack->interrupt_depth;
    call_stack_unwind(stack, stack_pointer);
    bool left_handler = stack->interrupt_depth < interrupts;
    /* A 6502 lost in zeros takes a BRK every other byte. One that does nothing is not worth room.
     */
    const Step *last = &stack->trail[(stack->steps_taken - 1) % TRAIL_LENGTH];
    if (left_handler && last->kind == STEP_INTERRUPT && last->to.offset == from.offset)
        stack->steps_taken--;
    else
        call_stack_note(stack, STEP_RETURN, from, to);
    return left_handler;
}
