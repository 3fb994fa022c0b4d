-- Writes a command's arguments or a setting's value as JSON. An empty table is an empty list.

local json = {}

-- The library reads nothing deeper, and a table that holds itself has no end.
local DEEPEST = 120

-- The well-formed sequences of more than one byte in UTF-8.
local SEQUENCES = {
    "[\194-\223][\128-\191]",
    "\224[\160-\191][\128-\191]",
    "[\225-\236\238\239][\128-\191][\128-\191]",
    "\237[\128-\159][\128-\191]",
    "\240[\144-\191][\128-\191][\128-\191]",
    "[\241-\243][\128-\191][\128-\191][\128-\191]",
    "\244[\128-\143][\128-\191][\128-\191]",
}

--- Whether a string is text, and so can be a string in JSON.
---@param bytes string
---@return boolean
function json.is_text(bytes)
    if not bytes:find("[\128-\255]") then return true end
    for _, sequence in ipairs(SEQUENCES) do bytes = bytes:gsub(sequence, " ") end
    return not bytes:find("[\128-\255]")
end

---@param character string
local function escape(character) return ("\\u%04x"):format(character:byte()) end

---@param text string
local function encode_string(text)
    if json.is_text(text) then return '"' .. text:gsub('[%c"\\]', escape) .. '"' end
    local bytes = {}
    for at = 1, #text do bytes[at] = text:byte(at) end
    return "[" .. table.concat(bytes, ",") .. "]"
end

-- JSON has only finite numbers. The others go as text, so that the library can name the field that has one.
---@param number number
local function encode_number(number)
    if number == math.huge then return '"forever"' end
    if number ~= number or number == -math.huge then return '"' .. tostring(number) .. '"' end
    return tonumber(tostring(number)) == number and math.abs(number) < 1e14 and tostring(number)
        or ("%.17g"):format(number)
end

---@param items table
local function is_list(items)
    local count = 0
    for _ in pairs(items) do count = count + 1 end
    for at = 1, count do
        if items[at] == nil then return false end
    end
    return true
end

---@param value any
---@param name string|integer What an error calls it.
---@param depth integer
---@return string
local function encode(value, name, depth)
    if type(value) == "string" then return encode_string(value) end
    if type(value) == "boolean" then return tostring(value) end
    if type(value) ~= "table" then
        return encode_number(tonumber(value) or error(("`%s` cannot be a %s"):format(name, type(value)), 0))
    end
    if depth > DEEPEST then error(("`%s` is nested too deeply, or holds itself"):format(name), 0) end
    local parts = {}
    if is_list(value) then
        for at, item in ipairs(value) do parts[at] = encode(item, name, depth + 1) end
        return "[" .. table.concat(parts, ",") .. "]"
    end
    for key, item in pairs(value) do
        local key_text = type(key) == "number" and encode_number(key) or tostring(key)
        if not json.is_text(key_text) then error(("`%s` has a key that is not UTF-8"):format(name), 0) end
        table.insert(parts, encode_string(key_text) .. ":" .. encode(item, key_text, depth + 1))
    end
    return "{" .. table.concat(parts, ",") .. "}"
end

---@param value any
---@return string
function json.encode(value) return encode(value, "the value", 0) end

return json
