/* Random programs see the same on the built-in core as on SameBoy, to the cycle. */
#include "tests/gb/random_program.h"
#include "tests/machine/rig.h"

enum { SEEDS = 4, FRAMES_TO_PLAY = 40, LAST_ENTRIES = 4 };

static void assert_same_log(Machine *ours, Machine *sameboy, uint32_t seed) {
    uint8_t our_log[LOG_SIZE], their_log[LOG_SIZE];
    assert_done(machine_read(ours, AT(LOG), our_log, LOG_SIZE, &error));
    assert_done(machine_read(sameboy, AT(LOG), their_log, LOG_SIZE, &error));
    /* The two may stop an instruction apart, so the newest entry can be missing from one. */
    const uint8_t *registers = ((const Gb *)machine_core(ours))->state.cpu.registers;
    unsigned end = (unsigned)registers[REG_H] << 8 | registers[REG_L];
    for (unsigned age = LAST_ENTRIES; age < LOG_SIZE - LAST_ENTRIES; age++) {
        unsigned index = (end - age) % LOG_SIZE;
        if (our_log[index] != their_log[index])
            cr_assert_fail("seed %u, frame %u, entry %u: $%02X, but $%02X on SameBoy", seed,
                           machine_frames(ours), index, our_log[index], their_log[index]);
    }
}

static void compare(Model model, Pokes pokes) {
    need_core("sameboy");
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        g_autofree Program *program = random_program(model, seed, pokes | POKE_POLITELY);
        Rom rom = {.path = (char[]){"random.gb"}, .bytes = program->rom, .size = program->size};
        gb_core.read_header(rom.bytes, rom.size, &rom.cartridge);
        g_autoptr(Machine) ours = power_on(&rom, (MachineOptions){.model = model});
        g_autoptr(Machine) sameboy = power_on(
            &rom, (MachineOptions){.core = "sameboy", .model = model, .without_twin = true});
        for (int frame = 0; frame < FRAMES_TO_PLAY; frame++) {
            hold(ours, 0, 1);
            hold(sameboy, 0, 1);
            cr_assert_eq(look(ours), look(sameboy), "seed %u, frame %d", seed, frame);
            if (frame >= FRAMES_TO_PLAY / 2)
                assert_same_log(ours, sameboy, seed);
        }
    }
}

enum { POKE_VIDEO = POKE_VIDEO_MEMORY | POKE_SCROLL | POKE_LCDC | POKE_WINDOW | POKE_OAM_DMA };

Test(gb_sameboy, timer_and_interrupts) {
    compare(MODEL_DMG, POKE_TIMER | POKE_INTERRUPTS | POKE_LCD_POWER);
    compare(MODEL_CGB, POKE_TIMER | POKE_INTERRUPTS);
}

Test(gb_sameboy, video_registers_and_oam_dma) {
    compare(MODEL_DMG, POKE_VIDEO | POKE_INTERRUPTS);
    compare(MODEL_CGB, POKE_VIDEO | POKE_INTERRUPTS);
}

Test(gb_sameboy, vram_dma) {
    compare(MODEL_CGB, POKE_VRAM_DMA | POKE_TIMER | POKE_SCROLL);
}
