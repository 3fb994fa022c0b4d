-- Packs a script's state as JSON can hold it, with nothing changed: ids as keys stay numbers, and strings
-- may hold any bytes. Equal states pack the same, so that they give the same hash.

local json = require("alife.json")

local state = {}

-- Each level takes two of those that the library allows.
local DEEPEST = 50

---@param one boolean|number|string
---@param other boolean|number|string
local function in_order(one, other)
    if type(one) ~= type(other) then return type(one) < type(other) end
    if type(one) == "boolean" then return other and not one end
    return one < other
end

---@param value any
---@param path string What an error calls it.
---@param depth integer
---@return any
local function pack(value, path, depth)
    local kind = type(value)
    if kind == "boolean" then return value end
    if kind == "number" then
        if value ~= value then return { is_nan = true } end
        return math.abs(value) == math.huge and { infinity = value > 0 and 1 or -1 } or value
    end
    if kind == "string" then
        if json.is_text(value) and not value:find("\0", 1, true) then return value end
        return { hex = value:gsub(".", function(byte) return ("%02x"):format(byte:byte()) end) .. "" }
    end
    if kind ~= "table" then error(("`%s` is a %s, which cannot be saved"):format(path, kind), 0) end
    if depth > DEEPEST then error(("`%s` is nested too deeply, or holds itself"):format(path), 0) end
    local keys, entries = {}, {}
    for key in pairs(value) do
        if type(key) ~= "string" and type(key) ~= "number" and type(key) ~= "boolean" then
            error(("`%s` has a %s as a key, which cannot be saved"):format(path, type(key)), 0)
        end
        table.insert(keys, key)
    end
    table.sort(keys, in_order)
    for at, key in ipairs(keys) do
        entries[2 * at - 1] = pack(key, path, depth + 1)
        entries[2 * at] = pack(value[key], path .. "." .. tostring(key), depth + 1)
    end
    return { entries = entries }
end

---@param value any
---@return any
function state.pack(value) return pack(value, "state", 0) end

---@param packed any
---@return any
function state.unpack(packed)
    if type(packed) ~= "table" then return packed end
    if packed.is_nan then return 0 / 0 end
    if packed.infinity then return packed.infinity * math.huge end
    if packed.hex then return (packed.hex:gsub("..", function(byte) return string.char(tonumber(byte, 16)) end)) end
    local value, entries = {}, packed.entries or error("the saved state is not that of a Lua script", 0)
    for at = 1, #entries, 2 do value[state.unpack(entries[at])] = state.unpack(entries[at + 1]) end
    return value
end

return state
