-- `pairs` in a fixed order: numbers, then strings, each sorted, then the rest. Lua's own order
-- changes from run to run, and a test or a script that loops over a table would change with it.
local lua_pairs, next, type, sort, getmetatable = pairs, next, type, table.sort, getmetatable

return function(subject)
  local meta = getmetatable(subject)
  if type(subject) ~= "table" or type(meta) == "table" and meta.__pairs then
    return lua_pairs(subject)
  end
  local keys, strings, others = {}, {}, {}
  for key in next, subject do
    local kind = type(key)
    local list = kind == "number" and keys or kind == "string" and strings or others
    list[#list + 1] = key
  end
  sort(keys)
  sort(strings)
  table.move(strings, 1, #strings, #keys + 1, keys)
  table.move(others, 1, #others, #keys + 1, keys)

  local place = 0
  return function()
    while place < #keys do
      place = place + 1
      local key = keys[place]
      if subject[key] ~= nil then return key, subject[key] end
    end
  end, subject, nil
end
