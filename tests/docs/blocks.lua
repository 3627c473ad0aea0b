-- Reads the examples out of a Markdown page. docs/development.md has the conventions.

local function kind_of(language, text)
  if language == "lua" or language == "sh" then
    return language
  end
  return text:match("^%$ ") and "transcript"
end

-- "file=a.lua status=1", "skip REASON" or "after COMMAND".
local function parse_note(note, where)
  if note:match("^skip%s+%S") then
    return { skip = true }
  end
  if note:match("^after%s") then
    return { after = note:match("%s(.*)") }
  end
  local options = {}
  for word in note:gmatch("%S+") do
    local key, value = word:match("^(%a+)=(.+)$")
    if key ~= "file" and key ~= "rom" and key ~= "status" then
      error(("%s: '%s' is not file=, rom=, status=, skip or after"):format(where, word), 0)
    end
    options[key] = value
  end
  return options
end

-- A list of { kind, text, where }, with what each one's note says.
return function(page)
  local examples, number, note, block = {}, 0, "", nil
  for line in io.lines(page) do
    number = number + 1
    local indent, language = line:match("^(%s*)```(%a*)")
    if block and language then
      block.kind = kind_of(block.language, block.text)
      examples[#examples + 1] = block.kind and not block.skip and block or nil
      block = nil
    elseif block then
      block.text = block.text .. line:sub(block.indent + 1) .. "\n"
    elseif language then
      local where = page .. ":" .. number
      block = parse_note(note, where)
      block.where, block.language, block.indent, block.text = where, language, #indent, ""
    end
    note = line:match("^%s*<!%-%- example: (.-) %-%->$") or ""
  end
  return examples
end
