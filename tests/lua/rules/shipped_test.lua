-- Kinds of fault that released games and toolchains have had, each in a ROM of our own.
local verdict = require("tests.lua.rules.verdict")

describe("a shipped fault:", function()
  for _, case in ipairs {
    { "an interrupt falls between a STAT check and its write",
      "blocked-vram-interrupted.gb", "error vram-blocked access 5" },
    { "start-up code clears OAM while the DMG scans it", "oam_hazards-start-up-clear.gb",
      "error oam-bug use_bus 2", "error oam-blocked use_bus 93" },
    { "an unmatched push ends in an rst $38 loop",
      "crash-unmatched-push.gb", "error crash go_wrong 1" },
    { "a Game Boy's sprite buffer is never cleared",
      "junk-sprites.gb", "error uninitialized shadow_oam 56" },
    { "an NES's sprite buffer is never cleared",
      "junk-sprites.nes", "error uninitialized shadow_oam 57" },
    { "cartridge RAM is used without being enabled",
      "cart_ram-disabled.gb", "error cart-ram save_game 2" },
    { "a sound driver switches its own bank away",
      "banks-own-bank.gb", "warning bank-switch play_sound 1" },
    { "a music interrupt returns with another bank",
      "banks-interrupt.gb", "warning bank-switch play_music 1" },
    { "parts of actors vanish beside a 32x32 player",
      "big_player.gb", "error sprite-line-limit oam_dma 56" },
    { "70 queued writes are flushed in one NMI",
      "queue-seventy.nes", "error vblank-overrun flush_queue 24" },
    { "reset code shrinks to 19,000 cycles, so NMI is never enabled",
      "warmup-short-reset.nes", "error ppu-warmup set_up 1" },
    { "only part of the nametable is written",
      "junk-part-of-nametable.nes", "error uninitialized - 57" },
    { "sprites are on while OAM decays", "oam_decay-stale.nes", "warning oam-decay show 55" },
    { "a game assumes which MMC1 bank it starts in",
      "sequences-mmc1-unchosen.nes", "error mapper-state main 1" },
  } do
    it(case[1], function()
      local game = verdict.play(case[2], { model = case[2]:find("gb$") and "dmg" or "ntsc" })
      assert.same({ table.unpack(case, 3) }, verdict.summary(game))
    end)
  end
end)
