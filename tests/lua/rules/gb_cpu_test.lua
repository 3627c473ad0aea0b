local verdict = require("tests.lua.rules.verdict")

describe("crash", function()
  verdict.cases("crash-%s.gb", "dmg", {
    { "locking-opcode", "error crash go_wrong 1" },
    { "unmatched-push", "error crash go_wrong 1" },
    { "no-return", "error crash go_wrong 1" },
    { "into-io", "error crash go_wrong 1" },
    { "open-bus", "error crash go_wrong 1" },
    { "wrong-bank", "error crash go_wrong 1" },
    { "code-in-ram" },
    { "own-restart" },
  })

  it("shows the last jumps and bank switches", function()
    verdict.assert_says(verdict.play("crash-wrong-bank.gb"), "crash", "`rst $38` loop",
      "switched $4000 to bank 2", "called far_data+256 (02:4100)")
  end)
end)

describe("uninitialized", function()
  verdict.cases("junk-%s.gb", "dmg", {
    { "computed", "warning uninitialized use_memory 1" },
    { "two-readers", "warning uninitialized use_memory 2" },
    { "seeded", "warning uninitialized seed_random 34" },
    { "executed", "error uninitialized score 1" },
    { "sprites", "error uninitialized shadow_oam 56" },
    { "tile-map", "error uninitialized buffer 56" },
    { "tile", "error uninitialized buffer 56" },
    { "object-palette", "error uninitialized buffer 56" },
    { "high-plane", "error uninitialized buffer 56" },
    { "unused-plane" },
    { "written" },
    { "copied" },
    { "save-ram" },
    { "hidden-sprites" },
    { "unseen-map" },
  })
  verdict.cases("%s.gb", "dmg", { { "object_palette", "warning uninitialized - 59" } })
  verdict.cases("junk-%s.gb", "cgb", { { "palette", "error uninitialized buffer 57" } })
end)
