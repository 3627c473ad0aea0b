-- The count of lost writes, held against an emulator that shares no code with ours.
local built = require("tests.support.built")

local cases = {
  spill = { "dmg", "cgb" },
  ["spill-scrolled"] = { "dmg", "cgb" },
  ["spill-objects"] = { "dmg", "cgb" },
  ["spill-double-speed"] = { "cgb" },
}

for _, rom in ipairs { "spill", "spill-scrolled", "spill-objects", "spill-double-speed" } do
  for _, model in ipairs(cases[rom]) do
    it(rom .. " loses as many writes as it misses on SameBoy's " .. model, function()
      local path = built("tests/roms/gb/" .. rom .. ".gb")
      local witness = boot(path, { model = model, core = "sameboy", checks = false })
      witness:run(30)
      local lost = witness:read16("lost")
      assert.is_true(lost > 100)

      local game = boot(path, { model = model, core = "builtin" })
      game:run_until("counted")
      assert.equal(lost, game:expect_finding("vblank-overrun").count)
      assert.equal(lost, game:read16("lost"))
    end)
  end
end
