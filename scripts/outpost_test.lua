-- Every hardware rule is on in every test, so each also shows that the game breaks none.
local outpost = require("outpost")
local actor = outpost.actor

local ROM = "outpost.nes"

describe("outpost", function()
  local game

  before_each(function()
    game = outpost.boot(ROM)
  end)

  it("offers only Start on a new cartridge", function()
    game:press("down")
    game:expect_screen("title")
  end)

  it("has the same routines at the end of every bank", function()
    local function ending(bank)
      return game:read_bytes(("%02X:FF00"):format(bank), 256)
    end
    for bank = 1, 3 do
      assert.same(ending(0), ending(bank), "bank " .. bank)
    end
  end)

  for bank = 0, 3 do
    it("restarts from bank " .. bank, function()
      game:call("switch_bank", { a = bank })
      game:reset()
      game:run_until("title_loop")
      game:run(2)
      game:expect_screen("title")
    end)
  end

  describe("in the yard", function()
    before_each(function()
      outpost.play(game)
    end)

    it("has the enemies that actors.yaml describes", function()
      assert.same({ x = 200, y = 176, width = 16, health = 3 }, actor(game, "mortar"))
      local barge = actor(game, "barge")
      game:hold("right", 40)
      assert.same({ x = barge.x - 40, y = 72, width = 32, health = 2 }, actor(game, "barge"))
      game:run(100)
      game:expect_screen("yard")
    end)

    it("runs, turns round, jumps and lands", function()
      game:hold("right", 40)
      assert.equal(8 + 60, actor(game, "player").x)
      game:hold("left+a", 20)
      assert.equal(168 - 45, actor(game, "player").y)
      game:expect_screen("jump")
      game:run(30)
      assert.equal(168, actor(game, "player").y)
    end)

    it("spawns the mortar's shell above it", function()
      outpost.expect_shell_above_mortar(game)
    end)

    it("clips the barge sprite by sprite at both edges", function()
      outpost.expect_barge_clipped(game)
    end)

    it("keeps the gate shut until the last enemy is gone", function()
      outpost.shoot(game, "mortar", "b")
      game:hold("right", 200)
      assert.equal(224, actor(game, "player").x)
      outpost.shoot(game, "barge", "up+b")
      game:run(30)
      game:expect_screen("gate-open")
      outpost.leave(game, "right")
      assert.equal(outpost.HALL, game:read("room"))
    end)

    it("goes back to the title when the player's hearts run out", function()
      game:run_until(function()
        return actor(game, "player").x >= 196
      end, { hold = "right" })
      assert.equal(3, actor(game, "player").health)
      game:run_until("title_loop", { timeout = 400 })
    end)
  end)

  it("leaves a cleared room empty", function()
    outpost.reach(game, outpost.HALL)
    game:run(30)
    game:expect_screen("hall")
    outpost.leave(game, "left")
    assert.equal(outpost.YARD, game:read("room"))
    assert.is_nil(actor(game, "mortar"))
  end)

  describe("in the core", function()
    before_each(function()
      outpost.reach(game, outpost.CORE)
      game:run(2)
    end)

    it("chains two metasprites into a warden 48 pixels wide", function()
      local sprites = outpost.sprites_between(game, 64, 96)
      assert.equal(6 * 4, #sprites)
      assert.equal(48, sprites[#sprites].x + 8 - sprites[1].x)
    end)

    it("takes a segment off the bar for each hit", function()
      local function bar()
        local full = 0
        for x = 144, 232, 8 do
          full = full + (game:tile_at(x, 24).tile == game:address("TILE_BAR") and 1 or 0)
        end
        return full
      end
      game:hold("right", 40)
      for health = 12, 8, -1 do
        game:run_until(function()
          return actor(game, "warden").health == health
        end, { hold = "up+b" })
        game:run(1)
        assert.equal(health, bar())
      end
      game:run(40)
      game:expect_screen("warden")
    end)

    it("keeps the warden dead after the power has been off", function()
      outpost.clear_room(game)
      outpost.expect_continue_to_restore(game)
      assert.is_nil(actor(game, "warden"))
      game:expect_screen("secure")
    end)
  end)

  it("begins afresh with Start, and keeps the save until there is a new one", function()
    outpost.reach(game, outpost.HALL)
    game:power_cycle()
    game:run_until("title_loop")
    game:run(2)
    game:expect_screen("continue")
    game:press("up")
    outpost.play(game)
    assert.equal(0, outpost.progress(game).yard_clear)
    game:power_cycle()
    outpost.play(game)
    assert.equal(1, outpost.progress(game).yard_clear)
  end)

  -- The third save is the first to erase a slot that is in use.
  it("keeps the old save through a power cut, until the new one's last byte", function()
    outpost.fight(outpost.reach(game, outpost.CORE))
    local old = { room = outpost.HALL, yard_clear = 1, hall_clear = 1, boss_dead = 0 }
    outpost.expect_save_to_survive_cuts(game, old)
  end)
end)

for _, model in ipairs { "ntsc", "pal", "dendy" } do
  it("outpost can be won on " .. model .. ", within its budget", function()
    local game = outpost.reach(outpost.boot(ROM, { model = model }), outpost.CORE)
    game:reset_stats()
    outpost.fight(game)
    game:expect_budget { vblank = 1200, load = 50, sprites_per_line = 8, lag_frames = 0 }
    game:run_until("title_loop", { hold = "right" })
    assert.equal(1, game:read("boss_dead"))
    assert.same({}, game:findings())
  end)
end

describe("outpost with an SNES pad", function()
  local game

  before_each(function()
    game = outpost.play(outpost.boot(ROM, { controllers = "snes" }))
  end)

  for _, button in ipairs { "b", "a" } do
    it("jumps with " .. button, function()
      game:hold(button, 20)
      assert.equal(168 - 45, actor(game, "player").y)
    end)
  end

  for button, place in pairs { y = { 12 + 50, 177 }, x = { 12, 168 - 50 } } do
    it("fires with " .. button, function()
      game:hold(button, 10)
      assert.same(place, { actor(game, "shot").x, actor(game, "shot").y })
    end)
  end

  it("sprints with r", function()
    game:hold("right+r", 40)
    assert.equal(8 + 100, actor(game, "player").x)
  end)
end)
