-- Writes a command's arguments or a setting's value as JSON. An empty table inside them is an empty list.

local function escape(character) return ("\\u%04x"):format(character:byte()) end

---@param value table|string|number|boolean
---@param is_object boolean?
---@return string
local function encode(value, is_object)
    if type(value) == "string" then return '"' .. value:gsub('[%c"\\]', escape) .. '"' end
    if type(value) == "number" then
        return tonumber(tostring(value)) == value and value < 1e14 and tostring(value) or ("%.17g"):format(value)
    end
    if type(value) ~= "table" then return tostring(value) end
    local parts = {}
    if not is_object and (value[1] ~= nil or next(value) == nil) then
        for at, item in ipairs(value) do parts[at] = encode(item) end
        return "[" .. table.concat(parts, ",") .. "]"
    end
    for key, item in pairs(value) do table.insert(parts, encode(tostring(key)) .. ":" .. encode(item)) end
    return "{" .. table.concat(parts, ",") .. "}"
end

return encode
