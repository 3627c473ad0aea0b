#include "harness/profile/blocks.h"

#include "harness/profile/tracker.h"

/* The smallest bank of any cartridge. */
enum { SMALLEST_BANK = 0x1000 };

struct BlockCounter {
    Core *core;
    GHashTable *blocks; /* a set of Block */
    Address start;
};

static guint hash_block(const void *item) {
    const Block *block = item;
    return ((guint)block->first.offset << 16 | block->last) + 31 * (guint)block->first.bank;
}

static gboolean is_same_block(const void *first, const void *second) {
    const Block *a = first;
    const Block *b = second;
    return a->first.bank == b->first.bank && a->first.offset == b->first.offset &&
           a->last == b->last;
}

BlockCounter *block_counter_new(Core *core) {
    BlockCounter *counter = g_new(BlockCounter, 1);
    *counter = (BlockCounter){
        .core = core, .blocks = g_hash_table_new_full(hash_block, is_same_block, g_free, NULL)};
    block_counter_resume(counter);
    return counter;
}

void block_counter_free(BlockCounter *counter) {
    g_hash_table_unref(counter->blocks);
    g_free(counter);
}

static void count_block(BlockCounter *counter, Address first, uint16_t last) {
    Block key = {first, last, 0};
    Block *block = g_hash_table_lookup(counter->blocks, &key);
    if (!block)
        g_hash_table_add(counter->blocks, block = g_memdup2(&key, sizeof key));
    block->count++;
}

/* Code may run on from one bank into the next. */
static void count_until(BlockCounter *counter, Address end, bool includes_end) {
    Address first = counter->start;
    int last = end.offset - !includes_end;
    uint16_t border = end.offset & ~(SMALLEST_BANK - 1);
    if (first.bank != end.bank && first.offset < border) {
        count_block(counter, first, border - 1);
        first = (Address){end.bank, border};
    }
    if (first.offset <= last)
        count_block(counter, first, (uint16_t)last);
}

void block_counter_take(BlockCounter *counter, const Fact *fact) {
    count_until(counter, fact->step.from, fact->kind != FACT_INTERRUPT);
    counter->start = step_target(fact);
    /* The instruction that switched the bank was the old bank's. */
    counter->start.offset += fact->kind == FACT_CODE_MOVED;
}

void block_counter_pause(BlockCounter *counter) {
    count_until(counter, core_position(counter->core), false);
    block_counter_resume(counter);
}

void block_counter_resume(BlockCounter *counter) {
    counter->start = core_position(counter->core);
}

void block_counter_list(BlockCounter *counter, GArray *blocks) {
    block_counter_pause(counter);
    GHashTableIter each;
    g_hash_table_iter_init(&each, counter->blocks);
    for (void *block; g_hash_table_iter_next(&each, &block, NULL);)
        g_array_append_vals(blocks, block, 1);
}
