-- With BROKEN set, fails in each way that the report has a view for.
local broken = os.getenv("BROKEN")

local function walker(bug)
  local game = boot(os.getenv("ROMS") .. "/walker" .. (broken and bug or "") .. ".gbc")
  game:run_until("main_loop")
  return game
end

it("passes", function()
  walker(""):run(2)
end)

it("faces left", function()
  local game = walker("-antenna")
  game:hold("left", 20)
  game:expect_screen("left")
end)

it("draws a parade", function()
  walker("-sprite-line-limit"):hold("right", 16)
end)

it("uploads", function()
  walker("-vblank-overrun"):hold("right", 16)
end)

it("sings", function()
  local rom = os.getenv("TONE") .. (broken and "-sharp" or "") .. ".gb"
  boot(rom, { checks = false }):expect_audio("note", 20)
end)

it("</script><img class=planted> it's <!-- /* result */ é", function()
  local game = walker("")
  game:hold("right+a", 200)
  game:hold("up", 5)
  print("<i class=planted>\255\27")
  error("<script class=planted>&amp;", 0)
end)
