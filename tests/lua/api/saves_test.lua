local built = require("tests.support.built")

local consoles = {
  ["Game Boy"] = { rom = "gb/api/toy.gb", button = "select", save = 0xA000, spare = 0xC800 },
  NES = { rom = "nes/api/pads.nes", button = "a", save = 0x6000, spare = 0x0400 },
}

for name, console in pairs(consoles) do
  describe("a save on the " .. name, function()
    local game
    local function start(options)
      game = boot(built("tests/roms/" .. console.rom), options)
      game:run(10)
    end
    before_each(start)

    it("outlives the power, while RAM outlives only a reset", function()
      game:hold(console.button, 1)
      game:write(console.spare, "mark")
      game:reset()
      game:run(10)
      assert.same({ ("mark"):byte(1, 4) }, game:read_bytes(console.spare, 4))
      game:power_cycle()
      game:run(10)
      assert.not_same({ ("mark"):byte(1, 4) }, game:read_bytes(console.spare, 4))
      assert.same({ 1, 2, 3, 4, 5, 6, 7, 8 }, game:read_bytes(console.save, 8))
    end)

    it("is read back, and starts another game", function()
      game:hold(console.button, 1)
      local path, save = os.tmpname(), game:read_save()
      finally(function() os.remove(path) end)
      assert.equal("\1\2\3\4\5\6\7\8", save:sub(1, 8))
      assert(io.open(path, "wb")):write(save):close()
      start { save = path }
      assert.equal(8, game:read(console.save + 7))
    end)

    it("is left half written by a power cut after each write", function()
      for writes = 1, 8 do
        start()
        game:write(console.save, ("\0"):rep(8))
        game:cut_power_after(writes, { hold = console.button })
        game:run(10)
        assert.equal(writes, game:save_writes())
        assert.equal(("\1\2\3\4\5\6\7\8"):sub(1, writes) .. ("\0"):rep(8 - writes),
          game:read_save():sub(1, 8))
      end
    end)

    it("fails a power cut after a write that never comes", function()
      assert.error_matches(function() game:cut_power_after(1, { timeout = 5 }) end, "write 1 to")
    end)
  end)
end
