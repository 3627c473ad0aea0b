-- game:run_blargg(): runs a test ROM that reports as blargg's do, and returns its code and text.
local game, timeout, has_serial_port = ...

local RUNNING, WANTS_RESET = 0x80, 0x81
local FRAMES_PER_LOOK = 4
local FRAMES_BEFORE_RESET = 8 -- the protocol asks for at least 100 ms
local FRAMES_FOR_LAST_WORDS = 30
local FRAMES_FOR_TWINS_TO_SETTLE = 60
local TEXT_SIZE = 0x1FFC

local model = game:model()
local is_game_boy = model == "dmg" or model == "cgb" or model == "agb"
local base = is_game_boy and 0xA000 or 0x6000

-- Nothing, until the ROM has put the signature after its status.
local function status_in_memory()
  local readable, bytes = pcall(game.read_bytes, game, base, 4)
  if readable and bytes[2] == 0xDE and bytes[3] == 0xB0 and bytes[4] == 0x61 then
    return bytes[1]
  end
end

local function text_in_memory()
  return (string.char(table.unpack(game:read_bytes(base + 4, TEXT_SIZE))):match("^[^\0]*"))
end

local function serial_text()
  return is_game_boy and has_serial_port and game:serial() or ""
end

-- The serial port, and memory that a stock core keeps to itself, are its twin's. So a verdict
-- stands for the stock core only if the two end up showing the same.
local function confirmed(code, text)
  if not game:twin() then return code, text end
  game:run(FRAMES_FOR_TWINS_TO_SETTLE)
  local agreed = game:twin().agreed
  game:run(1)
  if game:twin().agreed == agreed then
    error(("%s and its twin ended on different screens, so this may not be its verdict:\n%s")
      :format(game:core(), text), 0)
  end
  return code, text
end

local deadline = game:frame() + timeout
local previous, reset_is_done
while game:frame() < deadline do
  game:run(FRAMES_PER_LOOK)
  local status = status_in_memory()
  if status == WANTS_RESET and not reset_is_done then
    game:run(FRAMES_BEFORE_RESET)
    game:reset()
  elseif status and status < RUNNING and status == previous then
    -- Seen twice, as a ROM may write the signature a moment before its first status.
    return confirmed(status, text_in_memory())
  elseif not status and (serial_text():find("Passed") or serial_text():find("Failed")) then
    game:run(FRAMES_FOR_LAST_WORDS)
    local text = serial_text()
    return confirmed(text:find("Failed") and tonumber(text:match("Failed #(%d+)") or 1) or 0, text)
  end
  previous, reset_is_done = status, status == WANTS_RESET
end

local text = previous and text_in_memory() or serial_text()
error(("timed out: the ROM gave no result in %d frames%s"):format(
  timeout, text == "" and "" or "; so far it said:\n" .. text), 0)
