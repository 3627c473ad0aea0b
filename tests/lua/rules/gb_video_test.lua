local verdict = require("tests.lua.rules.verdict")

describe("vblank-overrun", function()
  verdict.cases("vblank-%s.gb", "dmg", {
    { "spills", "error vblank-overrun copy16 43" },
    { "unrolled", "error vblank-overrun upload_sprite 23" },
    { "same-value", "warning vblank-overrun copy16 43" },
    { "from-main", "error vblank-overrun copy16 43" },
    { "interrupted", "error vblank-overrun copy16 45" },
    { "two-callers", "error vblank-overrun copy16 43", "error vblank-overrun copy16 43" },
    { "one-cycle-late", "error vblank-overrun upload_sprite 1" },
    { "after-wait", "error vram-blocked stray_write 1" },
    { "no-wait", "error vram-blocked stray_write 1" },
    { "fits" },
    { "last-cycle" },
    { "long-handler" },
    { "stat-wait" },
  })

  it("counts the writes that the ROM finds missing", function()
    for _, variant in ipairs { "spills", "unrolled", "interrupted", "one-cycle-late" } do
      local game = verdict.play(("vblank-%s.gb"):format(variant))
      assert.equal(game:read("lost"), game:expect_finding("vblank-overrun").count)
    end
    assert.equal(0, verdict.play("vblank-last-cycle.gb"):read("lost"))
  end)

  it("says by how many cycles, and who called", function()
    -- VRAM stays open until mode 3, which begins 84 dots into the line.
    verdict.assert_says(verdict.play("vblank-one-cycle-late.gb"), "vblank-overrun",
      "video writes ran 22 cycles past the end of VBlank; 1 was lost")
    local finding = verdict.play("vblank-spills.gb"):expect_finding("vblank-overrun")
    assert.equal("copy16+1", finding.symbol)
    assert.same({ "upload_sprite", "vblank_handler" }, finding.callers)
  end)
end)

describe("blocked accesses", function()
  for _, model in ipairs { "dmg", "cgb" } do
    verdict.cases("blocked-%s.gb", model, {
      { "vram-write", "error vram-blocked access 5" },
      { "vram-read", "error vram-blocked access 5" },
      { "vram-same-value", "warning vram-blocked access 5" },
      { "oam-mode-3", "error oam-blocked access 5" },
      { "during-dma", "error oam-blocked oam_dma 5" },
      { "retried-ff", "error vram-blocked access 10" },
      { "read-back", "error vram-blocked access 10" },
      { "modified", "error vram-blocked access 5" },
      { "past-rom", "warning vram-blocked access 4" },
      { "at-rom-end", "warning vram-blocked access 5" },
      { "first-tile", "error vram-blocked access 5" },
      { "polled" },
      { "reread", "error vram-blocked access 10" },
      { "retried" },
      { "vram-mode-2" },
      { "vram-stat-wait" },
      { "vram-lcd-off" },
      { "oam-hblank" },
      { "palette-index" },
    })
  end
  verdict.cases("blocked-%s.gb", "cgb", {
    { "palette", "error palette-blocked access 5" },
    { "oam-mode-2", "error oam-blocked access 5" },
  })
  verdict.cases("blocked-%s.gb", "dmg", {
    { "palette" },
    { "oam-mode-2", "warning oam-bug access 5", "error oam-blocked access 5" },
  })
end)

describe("lcd-off", function()
  verdict.cases("lcd_off-%s.gb", "dmg", {
    { "mid-picture", "error lcd-off turn_off 1" },
    { "in-vblank" },
    { "line-153" },
    { "twice" },
  })
  verdict.cases("lcd_off%s.gb", "cgb", {
    { "-mid-picture", "error lcd-off turn_off 1" },
    { "_color", "warning lcd-off turn_off 1" },
  })
end)

describe("VRAM DMA", function()
  verdict.cases("hdma-%s.gb", "cgb", {
    { "source-misaligned", "error hdma-misaligned start_transfer 1" },
    { "destination-misaligned", "warning hdma-misaligned start_transfer 1" },
    { "overrun", "error hdma-overrun start_transfer 377" },
    { "from-vram", "error hdma-range start_transfer 1" },
    { "from-echo", "error hdma-range start_transfer 1" },
    { "into-vram", "error hdma-range start_transfer 1" },
    { "past-the-end", "warning hdma-range start_transfer 1" },
    { "source-bank", "warning hdma-bank-switch start_transfer 5" },
    { "vram-bank", "warning hdma-bank-switch start_transfer 5" },
    { "halted", "warning hdma-stalled start_transfer 1" },
    { "switched-off", "warning hdma-stalled start_transfer 1" },
    { "in-vblank" },
    { "destination-top-bits" },
    { "in-hblank" },
    { "lcd-off" },
    { "up-to-the-end" },
    { "streamed" },
    { "across-banks" },
    { "bank-and-back" },
    { "other-bank" },
    { "cancelled" },
  })

  it("names a misaligned source", function()
    verdict.assert_says(verdict.play("hdma-source-misaligned.gb"), "hdma-misaligned",
      "tiles+3 (01:4003) is copied from $4000")
  end)

  it("logs the lines of an HBlank transfer", function()
    local transfers = verdict.play("hdma-streamed.gb"):transfers()
    assert.equal(1, #transfers)
    local only = transfers[1]
    assert.same({ "hblank", 128, 10, 17 },
      { only.kind, only.length, only.first_line, only.last_line })
  end)
end)

describe("oam-dma-conflict and oam-bug", function()
  verdict.cases("oam_hazards-%s.gb", "dmg", {
    { "reads-ram", "error oam-dma-conflict use_bus 1" },
    { "reads-rom", "error oam-dma-conflict use_bus 1" },
    { "increment", "error oam-bug use_bus 2" },
    { "increment-hidden", "warning oam-bug use_bus 1" },
    { "reads-hram" },
    { "increment-in-vblank" },
  })
  verdict.cases("oam_hazards-%s.gb", "cgb", {
    { "reads-ram", "error oam-dma-conflict use_bus 1" },
    { "reads-rom" },
    { "increment" },
  })
  verdict.cases("oam_hazards-%s.gb", "agb", { { "increment" } })
end)
