--- Reads an NES's screen by the ROM's own font. A stock core shows its pixels but not its
--- nametables, so this is the one way to read a printed verdict on every core.
local COLUMNS, ROWS, TILE_BYTES = 32, 30, 16

--- One bit plane of a tile: which pixels differ from the backdrop.
local function shape_at(game, column, row, backdrop)
  local lines = {}
  for y = 0, 7 do
    local bits = 0
    for x = 0, 7 do
      bits = bits << 1 | (game:pixel(column * 8 + x, row * 8 + y) ~= backdrop and 1 or 0)
    end
    lines[y + 1] = bits
  end
  return string.char(table.unpack(lines))
end

--- The font is in ASCII order, so shapes spell a word if they lie as far apart in the ROM as its
--- letters do in ASCII. A tile has 16 bytes, or 8 where the ROM stores one plane.
local function spells(shapes, first, word, rom)
  local start = rom:find(shapes[first], 1, true)
  while start do
    for _, stride in ipairs { TILE_BYTES, TILE_BYTES // 2 } do
      local matches = true
      for i = 2, #word do
        local at = start + (word:byte(i) - word:byte(1)) * stride
        matches = matches and at > 0 and rom:sub(at, at + 7) == shapes[first + i - 1]
      end
      if matches then
        return true
      end
    end
    start = rom:find(shapes[first], start + 1, true)
  end
  return false
end

local BLANK = ("\0"):rep(8)

---@param rom string the ROM's bytes
---@param word string without spaces
---@return boolean
return function(game, rom, word)
  local backdrop = game:pixel(255, 239)
  for row = 0, ROWS - 1 do
    local shapes = {}
    for column = 1, COLUMNS do
      shapes[column] = shape_at(game, column - 1, row, backdrop)
    end
    for first = 1, COLUMNS - #word + 1 do
      if shapes[first] ~= BLANK and spells(shapes, first, word, rom) then
        return true
      end
    end
  end
  return false
end
