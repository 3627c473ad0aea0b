-- lua make_tables.lua actors.yaml actors.inc: writes a ca65 table for each field, indexed by kind.
local yaml = require("lyaml")

local input, output = arg[1], arg[2]
local FIELDS = {
  name = true, side = true, health = true, size = true,
  frames = true, movement = true, speed = true, fires = true,
}
local SIDES = { neutral = "SIDE_NEUTRAL", enemy = "SIDE_ENEMY", hazard = "SIDE_HAZARD" }

local function check(holds, complaint, ...)
  return holds or error(complaint:format(...), 0)
end

local function byte(value, least, most)
  local is_valid = math.type(value) == "integer" and value >= least and value <= most
  check(is_valid, "%s is not a whole number from %d to %d", value, least, most)
  return value & 0xFF
end

local function sixteenths(speed)
  local number = tonumber(speed) and math.tointeger(speed * 16)
  check(number and math.abs(speed) <= 7, "%s is not a speed in sixteenths, from -7 to 7", speed)
  return number & 0xFF
end

local function pair(value, field)
  check(type(value) == "table" and #value == 2, "%s must be a list of two", field)
  return value
end

local function kind_constant(name)
  return "KIND_" .. name:upper()
end

--- An actor's entry in each table, as pairs of the table's name and an expression.
local function entries(actor)
  for field in pairs(actor) do
    check(FIELDS[field], "there is no field called %s", field)
  end
  local fires = actor.fires or { every = 0, from = { 0, 0 } }
  local size, frames = pair(actor.size, "size"), pair(actor.frames, "frames")
  local speed, muzzle = pair(actor.speed or { 0, 0 }, "speed"), pair(fires.from, "from")
  local movement = check(actor.movement, "it needs a movement")
  return {
    { "side", check(SIDES[actor.side or "neutral"], "its side must be enemy or hazard") },
    { "health", byte(actor.health or 1, 1, 255) },
    { "width", byte(size[1], 1, 127) },
    { "height", byte(size[2], 1, 127) },
    { "speed_x", sixteenths(speed[1]) },
    { "speed_y", sixteenths(speed[2]) },
    { "bullet", kind_constant(fires.kind or "none") },
    { "reload", byte(fires.every, 0, 255) },
    { "muzzle_x", byte(muzzle[1], -128, 127) },
    { "muzzle_y", byte(muzzle[2], -128, 127) },
    { "movement_low", "<" .. movement },
    { "movement_high", ">" .. movement },
    { "frame_0_low", "<" .. frames[1] },
    { "frame_0_high", ">" .. frames[1] },
    { "frame_1_low", "<" .. frames[2] },
    { "frame_1_high", ">" .. frames[2] },
  }
end

local lines, tables = { "KIND_NONE = 0" }, {}
for kind, actor in ipairs(yaml.load(assert(io.open(input)):read("a"))) do
  local is_valid, result = pcall(entries, actor)
  if not is_valid then
    io.stderr:write(("%s: %s: %s\n"):format(input, actor.name, result))
    os.exit(1)
  end
  table.insert(lines, ("%s = %d"):format(kind_constant(actor.name), kind))
  table.insert(lines, ("%s_HEALTH = %d"):format(actor.name:upper(), actor.health or 1))
  for index, entry in ipairs(result) do
    tables[index] = (tables[index] or ("kind_%s: .byte 0"):format(entry[1])) .. ", " .. entry[2]
  end
end
local file = assert(io.open(output, "w"))
assert(file:write(table.concat(lines, "\n"), "\n", table.concat(tables, "\n"), "\n"))
assert(file:close())
