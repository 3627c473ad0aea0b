/* Never-written bytes are a fact when they have an effect, and not when they are only copied. */
#include "tests/nes/deck.h"

enum { JUNK = 0x77, SHOW_ALL = 0x1E, NONE = -1 };

/* The address at which the only junk that the code used began, or NONE. */
static int used_by(const uint8_t *code, size_t size) {
    g_autoptr(Deck) deck = deck_new();
    cart_emit(deck->cart, code, size);
    deck_run(deck);
    if (!deck_count(deck, FACT_JUNK))
        return NONE;
    cr_assert_eq(deck_count(deck, FACT_JUNK), 1);
    cr_assert_eq(deck_fact(deck, FACT_JUNK, 0)->junk.effect, JUNK_USED);
    return deck_fact(deck, FACT_JUNK, 0)->junk.origin.offset;
}
#define USED_BY(...) used_by((const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

Test(nes_junk, copies_and_dummy_reads_are_no_use) {
    cr_assert_eq(USED_BY(LDA_Z, JUNK, PHA, TAX, PLA, STX_Z, 1, STA, WORD(OAMDATA)), NONE);
    cr_assert_eq(USED_BY(LDX_N, 1, STA_X, WORD(0x300), BIT_Z, JUNK), NONE);
    cr_assert_eq(USED_BY(LDA_Z, JUNK, AND_N, 0, BEQ, 0), NONE);
    cr_assert_eq(USED_BY(STA_Z, JUNK, INC_Z, JUNK), NONE);
}

Test(nes_junk, computing_branching_and_addressing_are) {
    cr_assert_eq(USED_BY(INC_Z, JUNK, INC_Z, JUNK), JUNK);
    cr_assert_eq(USED_BY(LDA_Z, JUNK, BEQ, 0), JUNK);
    cr_assert_eq(USED_BY(LDX_Z, JUNK, LDA_X, WORD(CODE)), JUNK);
    cr_assert_eq(USED_BY(LDA_Z, JUNK, STA, WORD(PPUMASK)), JUNK);
    cr_assert_eq(USED_BY(LDA, WORD(0x6123), STA, WORD(DMC_LEVEL)), 0x6123);
}

Test(nes_junk, a_copy_remembers_where_it_began) {
    cr_assert_eq(USED_BY(LDA_Z, JUNK, PHA, LDA_N, 0, PLA, TAX, STX_Z, 1, LDX_N, 0, INC_Z, 1), JUNK);
    cr_assert_eq(USED_BY(LDA_Z, JUNK, PHP, LDA_N, 0, PLP, BNE, 0), JUNK);
    cr_assert_eq(USED_BY(LDA_N, 4, STA, WORD(PORT_OAM_DMA), LDA, WORD(OAMDATA), BEQ, 0), 0x400);
}

Test(nes_junk, running_it_is_reported_and_fresh_save_ram_is_not_junk) {
    g_autoptr(Deck) deck = deck_with(cart_new(1, 32, 0, FLAG_BATTERY));
    deck->setup.ram.kind = RAM_ZERO;
    deck->cart->code[IRQ_HANDLER - CODE] = JAM;
    EMIT(deck->cart, INC, WORD(0x6000), JMP, WORD(0x500));
    deck_run(deck);
    cr_assert_eq(deck_count(deck, FACT_JUNK), 1);
    cr_assert_eq(deck_fact(deck, FACT_JUNK, 0)->junk.effect, JUNK_EXECUTED);
    cr_assert_eq(deck_fact(deck, FACT_JUNK, 0)->junk.origin.offset, 0x500);
}

static Deck *deck_clear(void) {
    Deck *deck = deck_driven(cart_new(0, 32, 0, FLAG_VERTICAL), MODEL_NTSC);
    deck_clear_video(deck);
    return deck;
}

/* Gives a byte of memory the mark that it had at power-on. */
static void unwrite(Deck *deck, Memory memory, unsigned offset) {
    const uint8_t *byte = &nes_memory(deck->nes, memory).bytes[offset];
    unsigned index = (unsigned)nes_ram_index(deck->nes, byte);
    nes_store(deck->nes, index, (Byte){*byte, index + 1});
}

/* The effect of the only junk in the next frame, or NONE. */
static int shown(Deck *deck, uint8_t mask, uint8_t scroll_x) {
    deck_show(deck, 0, mask);
    deck_write(deck, PPUSCROLL, scroll_x);
    deck_write(deck, PPUSCROLL, 0);
    deck_wait_for_line(deck, 242);
    deck_write(deck, PPUMASK, 0);
    cr_assert_leq(deck_count(deck, FACT_JUNK), 1);
    return deck_count(deck, FACT_JUNK) ? (int)deck_fact(deck, FACT_JUNK, 0)->junk.effect : NONE;
}

Test(nes_junk, a_map_cell_counts_once_a_pixel_of_it_is_in_view) {
    g_autoptr(Deck) deck = deck_clear();
    unwrite(deck, MEMORY_VRAM, 0x400 + 5 * 32);
    cr_assert_eq(shown(deck, SHOW_ALL, 0), NONE);
    cr_assert_eq(shown(deck, 0x14, 1), NONE);
    cr_assert_eq(shown(deck, SHOW_ALL, 1), JUNK_SHOWN_MAP);
    cr_assert_eq(deck_fact(deck, FACT_JUNK, 0)->junk.origin.offset, 0x24A0);
    cr_assert_eq(deck_fact(deck, FACT_JUNK, 0)->when.line, 40);
    deck_fill_video(deck, PALETTE_ADDRESS, 4, 0x0F);
    cr_assert_eq(shown(deck, SHOW_ALL, 1), NONE, "it is all black");
}

Test(nes_junk, attributes_and_colours_count_only_under_pixels_that_use_them) {
    g_autoptr(Deck) deck = deck_clear();
    unwrite(deck, MEMORY_VRAM, 0x3C0);
    unwrite(deck, MEMORY_PALETTES, 2);
    cr_assert_eq(shown(deck, SHOW_ALL, 0), NONE);
    deck_fill_video(deck, 0x2000, 1, 1);
    cr_assert_eq(shown(deck, SHOW_ALL, 0), JUNK_SHOWN_MAP);
    cr_assert_eq(shown(deck, 0x18, 0), NONE, "the left edge is hidden");
    deck_fill_video(deck, 0x23C0, 1, 0);
    unwrite(deck, MEMORY_PALETTES, 1);
    cr_assert_eq(shown(deck, SHOW_ALL, 0), JUNK_SHOWN_PALETTE);
}

Test(nes_junk, a_bit_plane_counts_only_if_it_changes_the_colour) {
    g_autoptr(Deck) deck = deck_clear();
    unwrite(deck, MEMORY_TILE_RAM, 0x1B);
    cr_assert_eq(shown(deck, SHOW_ALL, 0), NONE);
    deck_fill_video(deck, 0x2000, 1, 1);
    cr_assert_eq(shown(deck, SHOW_ALL, 0), JUNK_SHOWN_TILE);
    cr_assert_eq(deck_fact(deck, FACT_JUNK, 0)->when.line, 3);
    deck_fill_video(deck, PALETTE_ADDRESS + 3, 1, 0x21);
    cr_assert_eq(shown(deck, SHOW_ALL, 0), NONE);
}

Test(nes_junk, a_hidden_sprite_may_hold_junk_but_not_in_its_y) {
    g_autoptr(Deck) deck = deck_clear();
    for (unsigned field = 1; field < 4; field++)
        unwrite(deck, MEMORY_OAM, 8 + field);
    cr_assert_eq(shown(deck, SHOW_ALL, 0), NONE);
    unwrite(deck, MEMORY_OAM, 8);
    cr_assert_eq(shown(deck, 0x0A, 0), NONE);
    cr_assert_eq(shown(deck, SHOW_ALL, 0), JUNK_SHOWN_SPRITE);
    deck_fill_video(deck, 0x10, 8, 0);
    cr_assert_eq(shown(deck, SHOW_ALL, 0), NONE, "every tile is blank");
}
