/* The families of rules, each in a file of its own, and what they remember between facts.
 * That memory has no pointers and starts as zeros, so it goes with a snapshot as a copy. */
#pragma once

#include "harness/rules/ledger.h"
#include "harness/support/text.h"
#include "harness/trace/video_runs.h"

/* The first loss in a run of video accesses, which answers for all later ones. */
typedef struct {
    uint64_t run;
    Severity severity;
    AccessFact access;
    Site site;
} Overrun;

/* The last write, which the program may read back and make again until it sticks. */
typedef struct {
    AccessFact write;
    uint64_t cycle;
    bool read_back;
    Receipt lost_write, blocked_read;
} Attempt;

/* The last read of a copy that is running off the end of a Game Boy's ROM. */
typedef struct {
    uint16_t address;
    uint64_t cycle;
} Overread;

/* The video accesses of the main program, or of one level of interrupt. */
typedef struct {
    Overrun overrun;
    Attempt attempt;
    Overread overread;
} AccessHistory;

/* A sprite that lost pixels on a frame. */
typedef struct {
    Sprite sprite;
    uint8_t streak; /* frames in a row */
    bool followed;  /* it lost some on the next frame too */
} Loser;

typedef struct {
    Loser sprites[MAX_SPRITES];
    uint8_t count;
} Losers;

/* The line on which the longest loser of a frame began to lose. */
typedef struct {
    Sprite sprites[MAX_SPRITES];
    uint8_t count;
    Loser loser;
    Moment when;
    uint16_t last_line;
} Crowd;

typedef struct {
    Losers now, before;
    Crowd worst;
    uint32_t uncharged;    /* frames with a loss since the last error */
    uint32_t still_frames; /* with a loss, since OAM was last updated */
    bool game_rotates;
} SpriteLines;

enum { SPRITE_FIELDS = 4, BUFFER_PAGES = 32 };

/* A write to one field of a Game Boy's 40th object. */
typedef struct {
    Address pc;
    uint32_t frame;
    uint8_t value;
    bool is_latest; /* that instruction has written to no other object since */
} LastSprite;

/* How a page that OAM DMA may read is being filled. */
typedef struct {
    uint8_t page;
    LastSprite last_sprite[SPRITE_FIELDS];
    uint64_t placed; /* NES: the slots that have been given a visible Y on this frame */
    Address placer;  /* the instruction that last gave one */
    uint8_t last_slot;
    bool wrapped;
    unsigned writes_since_wrap, overwritten;
    uint8_t overflowed; /* a bit for each field */
    Address first_extra;
    Site site;
} SpriteBuffer;

typedef struct {
    DmaFact start;
    Site site;
    int last_source_bank; /* behind its last byte, when it started */
    bool bad_source, bad_destination;
} VramTransfer;

/* A write that the PPU ignored, and that has not been made again. */
typedef struct {
    bool pending;
    Receipt receipt;
    ByteFact write;
    Site site;
} LostWrite;

/* The CPU is executing junk, and has been since `site`. */
typedef struct {
    uint64_t last_cycle;
    JunkFact first;
    Site site;
} JunkCode;

enum { PPU_REGISTERS = 8 };

typedef struct {
    VideoRuns runs;
    AccessHistory accesses[RUN_LEVELS];
    Site oam_sender; /* the code that last started OAM DMA, or wrote to OAM */
    SpriteLines sprite_lines;
    SpriteBuffer sprite_buffers[BUFFER_PAGES];
    VramTransfer vram_transfer;
    LostWrite lost_writes[PPU_REGISTERS];
    unsigned lost_write_count;
    JunkCode junk_code;
    bool crashed;
} RuleState;

typedef struct {
    Subject subject;
    Ledger *ledger;
    RuleState state;
} Rules;

static inline bool is_nes(const Subject *subject) {
    return subject->console->family == FAMILY_NES;
}

/* video_access.c */
void check_video_access(Rules *rules, const Fact *fact);
void resume_video_access(Rules *rules, const Fact *interrupt_return);
void check_rom_end_read(Rules *rules, const Fact *fact);
void check_oam_dma(Rules *rules, const Fact *fact);

/* sprite_lines.c */
void check_crowded_line(Rules *rules, const Fact *fact);
void check_lost_sprites(Rules *rules, const Fact *frame_end);

/* sprite_count.c */
void check_sprite_buffer_write(Rules *rules, const Fact *fact);
void check_sprite_buffer_sent(Rules *rules, const Fact *oam_dma_start);
void close_sprite_buffers(Rules *rules);

/* hdma.c */
void check_vram_dma(Rules *rules, const Fact *fact);

/* lcd_off.c */
void check_screen_off(Rules *rules, const Fact *fact);

/* ppu_warmup.c */
void check_ppu_warmup(Rules *rules, const Fact *fact);

/* uninitialized.c */
void check_junk(Rules *rules, const Fact *fact);

/* crash.c */
void check_crash(Rules *rules, const Fact *fact);
