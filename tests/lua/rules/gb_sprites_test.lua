local verdict = require("tests.lua.rules.verdict")

describe("sprite-line-limit", function()
  -- The LCD comes on in frame 3, and that first picture is not shown.
  verdict.cases("sprite_lines-%s.gb", "dmg", {
    { "eleven", "error sprite-line-limit oam_dma 56" },
    { "moving", "error sprite-line-limit oam_dma 56" },
    { "shuffled", "error sprite-line-limit oam_dma 56" },
    { "sent-once", "error sprite-line-limit oam_dma 56" },
    { "hidden-by-x", "error sprite-line-limit oam_dma 56" },
    { "rotating", "warning sprite-line-limit oam_dma 56" },
    { "rotating-slowly", "warning sprite-line-limit oam_dma 8" },
    { "ten" },
    { "off-screen" },
    { "transparent" },
    { "covered" },
    { "disabled" },
    { "masked" },
  })

  it("becomes an error on the fourth frame", function()
    local game = verdict.boot("sprite_lines-eleven.gb")
    game:run_until(function() return #game:findings() > 0 end)
    game:run(2)
    assert.equal("warning", game:findings()[1].severity)
    game:run(1)
    assert.same({ "error sprite-line-limit oam_dma 4" }, verdict.summary(game))
  end)

  it("names lines and sprites, and says that X does not hide", function()
    verdict.assert_says(verdict.play("sprite_lines-hidden-by-x.gb"), "sprite-line-limit",
      "lines 40-47", "kept: #0 ", "dropped: #10 (tile $01 at 88,40)",
      "3 of those kept are hidden by X")
  end)
end)

describe("sprite-count-limit", function()
  verdict.cases("sprite_count-%s.gb", "dmg", {
    { "forty-one", "error sprite-count-limit add_object 57" },
    { "filled-once", "error sprite-count-limit add_object 1" },
    { "forty" },
    { "constant-fill" },
    { "neighbour" },
    { "scratch" },
    { "scratch-sent" },
    { "scratch-old" },
    { "scratch-hidden" },
    { "copied", "error sprite-count-limit copy16 1" },
    { "multiplexed" },
  })

  it("names the variable that is overwritten", function()
    verdict.assert_says(verdict.play("sprite_count-forty-one.gb"), "sprite-count-limit",
      "after_shadow_oam")
  end)
end)
