local built = require("tests.support.built")
local rig = require("rig")

local function stats(name, options, extra_work)
  local game = rig(name, options)
  game:write("extra_work", extra_work or 0)
  game:run(20)
  return game:stats()
end

describe("the figures of a Game Boy's frame", function()
  -- The interrupt is 5 + 4 + 21, the main loop 20, update 427, and the wait 5 + 1 + 11.
  local BUSY = 30 + 20 + 427 + 17

  for name, speed in pairs { ["load.gb"] = 1, ["load-double-speed.gb"] = 2 } do
    it("follow the instruction table in " .. name, function()
      local frame = stats(name).frames[5]
      assert.same({ 17556 * speed, BUSY, 17556 * speed - BUSY, 30, 0, false },
        { frame.total, frame.busy, frame.idle, frame.interrupt, frame.dma, frame.lag })
      -- The write ends 23 cycles into the interrupt, which comes a cycle or two into VBlank.
      assert.near(25, frame.vblank, 2)
      assert.equal(1140 * speed, frame.vblank + frame.vblank_left)
    end)
  end

  it("are the same for a game that spins", function()
    assert.near(BUSY, stats("load-spin.gb").busy.mean, 20)
  end)

  it("are the same under a hook on the wait", function()
    for _, rom in ipairs { "load.gb", "load-spin.gb", "load.nes" } do
      local game = rig(rom)
      game:on_read("vblank_flag", function() end)
      game:run(20)
      assert.near(stats(rom).busy.mean, game:stats().busy.mean, 1)
    end
  end)

  it("are the same for one that polls LY", function()
    local polling = stats("load-poll-line.gb")
    assert.near(BUSY - 30, polling.busy.mean, 20)
    assert.equal(0, polling.lag_frames)
  end)

  it("are unknown while a game shows no wait for a second", function()
    local game = rig("load.gb")
    game:run(5)
    game:write("stalls", 1)
    game:run(81)
    local all = game:stats()
    assert.same({ 81, 0, BUSY }, { all.unknown_frames, all.lag_frames, all.busy.worst })
    assert.error_matches(function() game:expect_budget { lag_frames = 100 } end,
      "unknown in 81 frames")
  end)

  it("take a STAT wait that lasts until VBlank for idle time", function()
    local polling = stats("load-poll-mode.gb")
    assert.is_true(polling.busy.worst < 1140 + 40)
    assert.equal(0, polling.lag_frames)
  end)

  it("are the same for one that spins through an interrupt on every line", function()
    local spinning = stats("load-spin-raster.gb")
    assert.near(BUSY + 144 * 9, spinning.busy.mean, 40)
    assert.equal(0, spinning.lag_frames)
    assert.equal(0, stats("load-raster.gb").lag_frames)
  end)
end)

describe("the figures of an NES's frame", function()
  it("follow the instruction table", function()
    local all = stats("load.nes")
    for _, frame in ipairs(all.frames) do
      assert.near(29780.5, frame.total, 0.5)
      assert.near(513.5, frame.dma, 0.5)
      assert.equal(7 + 54 + frame.dma, frame.interrupt)
      -- The NMI waits for the end of an instruction, and its write is its 39th cycle.
      assert.near(39 + frame.dma + 3, frame.vblank, 3)
      assert.near(2273, frame.vblank + frame.vblank_left, 1)
    end
    assert.near(7 + 54 + 514 + 15 + 530 + 16, all.busy.mean, 20)
    assert.near(33247.5, stats("load.nes", { model = "pal" }).frames[1].total, 0.5)
  end)

  it("are the same for a wait that calls routines", function()
    local calling = stats("load-calling.nes")
    assert.near(stats("load.nes").busy.mean, calling.busy.mean, 3 * 36)
    assert.equal(0, calling.lag_frames)
    assert.equal(10, stats("load-calling.nes", nil, 23).lag_frames)
  end)

  it("leave out the frame in which loading ends", function()
    local game = boot(built("tests/roms/nes/profile/loading.nes"), { checks = false })
    game:run(20)
    game:expect_budget { vblank = 0, load = 1 }
  end)

  it("show lag in a game that does all in its NMI", function()
    assert.equal(0, stats("load-in-nmi.nes").lag_frames)
    assert.is_true(stats("load-in-nmi.nes", nil, 25).lag_frames > 0)
  end)
end)

for _, console in ipairs {
  { rom = "load%s.gb", wait = "wait_for_vblank", fits = 16, too_much = 17 },
  { rom = "load%s.nes", wait = "wait_for_nmi", fits = 22, too_much = 23 },
} do
  local plain, stirring = console.rom:format(""), console.rom:format("-stir")

  describe(plain, function()
    it("lags when the work no longer fits", function()
      assert.equal(0, stats(plain, nil, console.fits).lag_frames)
      assert.equal(10, stats(plain, nil, console.too_much).lag_frames)
    end)

    it("may mean to run at 30", function()
      assert.equal(0, stats(plain, { frames_per_tick = 2 }, console.too_much).lag_frames)
      assert.is_true(stats(plain, { frames_per_tick = 2 }, 2 * console.too_much).lag_frames > 0)
    end)

    it("has an unknown load if its wait stirs a seed", function()
      local game = rig(stirring)
      game:run(20)
      local all = game:stats()
      assert.same({}, { all.load, all.lag_frames, all.frames[1].busy, all.frames[1].lag })
      assert.error_matches(function() game:expect_budget { lag_frames = 0 } end, "unknown.*idle =")
      game:expect_budget { vblank = 600 }
    end)

    for _, wait in ipairs { console.wait, plain == "load.gb" and "wait_for_vblank.wait" or nil } do
      it("has its load back once " .. wait .. " is named", function()
        local named = stats(stirring, { idle = wait })
        assert.near(stats(plain).busy.mean, named.busy.mean, 40)
        assert.equal(0, named.lag_frames)
        assert.equal(10, stats(stirring, { idle = wait }, console.too_much).lag_frames)
      end)
    end

    it("measures the same frame after a snapshot is restored", function()
      local game = rig(plain)
      local snapshot = game:snapshot()
      game:run(3)
      game:restore(snapshot)
      game:run(1)
      local frames = game:stats().frames
      assert.same(frames[1], frames[4])
    end)

    it("passes a budget that it just meets, and fails one a cycle less", function()
      local game = rig(plain)
      game:run(5)
      game:write("extra_work", 2)
      game:run(1)
      game:write("extra_work", 0)
      game:run(5)
      local all = game:stats()
      assert.equal(17, all.busy.frame)
      for _, figure in ipairs { "busy", "vblank", "interrupt" } do
        game:expect_budget { [figure] = all[figure].worst }
        assert.error_matches(function() game:expect_budget { [figure] = all[figure].worst - 1 } end,
          figure .. ": [%d,]+ on frame " .. all[figure].frame)
      end
      game:expect_budget { idle = all.idle.worst, vblank_left = all.vblank_left.worst, load = 20 }
      assert.error_matches(function() game:expect_budget { idle = all.idle.worst + 1 } end,
        "at least")
      assert.error_matches(function() game:expect_budget { load = 5 } end,
        "on frame 17.*1 of 11 frames.*in that frame: burn ")
    end)

    it("holds functions to budgets", function()
      local game = rig(plain)
      game:run(5)
      local most = game:profile().update.max
      game:expect_budget { functions = { update = most, burn = { per_frame = 600 } } }
      local function fails(functions, message)
        assert.error_matches(function() game:expect_budget { functions = functions } end, message)
      end
      fails({ update = most - 1 }, "update: " .. most .. " cycles in one call on frame 12")
      fails({ burn = { per_frame = 400 } }, "burn: %d+ cycles in all")
      fails({ stuck = 100 }, "never ran")
      fails({ updat = 100 }, "did you mean")
      fails({ update = {} }, "budget")
      fails({ "update" }, "names and cycles")
    end)

    it("is profiled from boot if a test asks late", function()
      local game = boot(built("tests/roms/" .. plain:match("%w+$") .. "/profile/" .. plain),
        { allow = { "uninitialized" } })
      game:run(20)
      game:expect_budget { functions = { update = 600 } }
      assert.error_matches(function() game:expect_budget { busy = 10 } end, "own cycles")
    end)

    it("fails a budget that checks nothing", function()
      local game = rig(plain)
      assert.error_matches(function() game:expect_budget { vblank = 900 } end, "no frame")
      game:run(1)
      assert.error_matches(function() game:expect_budget {} end, "needs limits")
      assert.error_matches(function() game:expect_budget { vblnk = 1 } end, "did you mean 'vblank'")
    end)
  end)
end
