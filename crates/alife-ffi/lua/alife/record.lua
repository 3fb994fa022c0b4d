-- Moves values between plain tables and the library's structs.
--
-- Tables are flat: a struct's `pose` is x, y, z, yaw and map, and an entity `body` is body and
-- body_kind. Constants are lower-case words, and whatever is empty or has no id is nil.

local ffi = require("ffi")
local description = require("alife.description")
local header = require("alife.header")
local encode = require("alife.json").encode

ffi.cdef(header.declarations)
ffi.cdef(description.declarations)

local record = {}

local LOW = ffi.abi("le") and 0 or 1
local WIDE_POINTERS = ffi.abi("64bit")
local POSE_KEYS = { "x", "y", "z", "yaw", "map" }

--- For each constant's type, its words by number and its numbers by word.
---@type table<string, table>
record.choices = {}
for type_name, numbers in pairs(header.choices) do
    local choices = {}
    for word, number in pairs(numbers) do
        -- Settings and results spell their words with hyphens, so either is taken.
        choices[word], choices[word:gsub("_", "-")], choices[number] = number, number, word
    end
    record.choices[type_name] = choices
end
for _, kind in ipairs(description.kinds) do record.choices[kind.type][kind.number] = kind.word end

---@class alife.Field
---@field name string
---@field type string The C type, or for a list that of its items.
---@field length integer? That of an array.
---@field count string? For a list, the field that holds its length.
---@field is_id boolean? Whether 0 is none.

--- The fields of each struct, in order.
---@type table<string, alife.Field[]>
local layouts = header.structs

--- The number that a word stands for.
---@param type_name string
---@param word string
---@return integer
function record.code(type_name, word)
    local code = type(word) == "string" and record.choices[type_name][word]
    if not code then error(("`%s` is not an %s"):format(tostring(word), type_name), 0) end
    return code
end

--- Refuses a value of another type.
---@generic T
---@param value T
---@param wanted string
---@param name string
---@return T
function record.typed(value, wanted, name)
    if type(value) ~= wanted then error(("`%s` must be a %s, not %s"):format(name, wanted, type(value)), 0) end
    return value
end

--- Refuses what would change on its way into an integer.
---@param number number
---@param name string
---@param greatest number?
---@return number
function record.whole(number, name, greatest)
    if type(number) ~= "number" or number % 1 ~= 0 or number < 0 or number > (greatest or (2 ^ 53)) then
        error(("`%s` must be a whole number in range, not %s"):format(name, tostring(number)), 0)
    end
    return number
end

--- Refuses text that C would cut short.
---@param text string?
---@param name string
---@return string?
function record.text(text, name)
    if text ~= nil and (type(text) ~= "string" or text:find("\0", 1, true)) then
        error(("`%s` must be a string with no zero byte"):format(name), 0)
    end
    return text
end

--- One struct, with a reader and a writer for each key.
---@class alife.Record
---@field data any
---@field type_name string
---@field size integer
---@field is_sized boolean Whether the struct starts with its size.
---@field array_type ffi.ctype*
---@field private readers fun(into: table)[]
---@field private writers table<string, fun(value: any)>
---@field kept table What the struct points to.
---@field private names table<number, string>
local Record = {}
Record.__index = Record

-- Reading a 64-bit field or a pointer would box it, so those are read as two halves.
local function wide(halves, offset)
    return halves[offset / 4 + LOW] + halves[offset / 4 + 1 - LOW] * 2 ^ 32
end

local function bind_text(self, holder, name, key, offset)
    local halves, names = self.halves, self.names
    -- The address of an event's key is used again for other text.
    local lasts = not (self.type_name == "AlifeEvent" and name == "key")
    table.insert(self.readers, function(into)
        -- Some platforms tag a pointer's top byte, which a double has no room for.
        local address = WIDE_POINTERS and halves[offset / 4 + LOW] + halves[offset / 4 + 1 - LOW] % 2 ^ 20 * 2 ^ 32
            or halves[offset / 4]
        local text = names[address] or ffi.string(holder[name])
        if lasts or text == "" then names[address] = text end
        into[key] = text ~= "" and text or nil
    end)
    self.writers[key] = function(text)
        holder[name] = record.text(text, key)
        self.kept[key] = text
    end
end

local function bind_number(self, holder, field, key, offset)
    local name, halves, choices = field.name, self.halves, record.choices[field.type]
    local read, write
    if field.length then
        local numbers = holder[name]
        read = function(into)
            into[key] = into[key] or {}
            for at = 1, field.length do into[key][at] = numbers[at - 1] end
        end
        write = function(list)
            if type(list) ~= "table" or #list ~= field.length then
                error(("`%s` takes %d numbers"):format(key, field.length), 0)
            end
            for at = 1, field.length do numbers[at - 1] = record.typed(list[at], "number", key) end
        end
    elseif choices then
        read = function(into)
            local word = choices[holder[name]] or "other"
            into[key] = word ~= "none" and word or nil
        end
        write = function(word) holder[name] = record.code(field.type, word) end
    elseif field.type == "AlifeBool" then
        read = function(into) into[key] = holder[name] ~= 0 end
        write = function(value) holder[name] = record.typed(value, "boolean", key) and 1 or 0 end
    elseif field.type == "uint64_t" then
        read = function(into)
            local number = wide(halves, offset)
            into[key] = (number > 0 or not field.is_id) and number or nil
        end
        write = function(number) holder[name] = record.whole(number, key) end
    else
        read = function(into) into[key] = holder[name] end
        write = function(number)
            holder[name] = field.type == "double" and record.typed(number, "number", key)
                or record.whole(number, key, 2 ^ 32 - 1)
        end
    end
    table.insert(self.readers, read)
    self.writers[key] = write
end

local function bind_list(self, field)
    self.writers[field.name] = function(list)
        local array, length = record.list(field.type, list, self.kept, field.name)
        self.data[field.name], self.data[field.count] = array, length
    end
end

-- Bytes that the library gives are read as a string.
local function bind_bytes(self, name, length_name)
    local data, length_offset = self.data, ffi.offsetof(self.type_name, length_name)
    local halves, low = self.halves, WIDE_POINTERS and LOW or 0
    table.insert(self.readers, function(into)
        local length = halves[length_offset / 4 + low]
        into[name] = length > 0 and ffi.string(data[name], length) or nil
    end)
end

local function write_pose_part(pose, part, number)
    if part == "map" then
        pose.map = record.whole(number, part, 2 ^ 32 - 1)
    elseif part == "x" or part == "y" or part == "z" or part == "yaw" then
        pose[part] = record.typed(number, "number", part)
    else
        error(("an AlifePose has no `%s`"):format(part), 0)
    end
end

--- Fills a zeroed AlifePose, or a new one, from a table.
---@param values table
---@param name string
---@param pose ffi.cdata*?
---@return ffi.cdata*
function record.pose(values, name, pose)
    pose = pose or ffi.new("AlifePose")
    for part, number in next, record.typed(values, "table", name) do write_pose_part(pose, part, number) end
    return pose
end

local function bind_pose(self, holder, key)
    local function read(into)
        for _, part in ipairs(POSE_KEYS) do into[part] = holder.map > 0 and holder[part] or nil end
    end
    if key == "pose" then
        table.insert(self.readers, read)
        for _, part in ipairs(POSE_KEYS) do
            self.writers[part] = function(number) write_pose_part(holder, part, number) end
        end
    else
        self.writers[key] = function(pose) record.pose(pose, key, holder) end
    end
end

local function bind(self, type_name, holder, base)
    for _, field in ipairs(layouts[type_name]) do
        local name, offset = field.name, base + ffi.offsetof(type_name, field.name)
        if field.count then
            bind_list(self, field)
            if type_name == "AlifeEvent" then bind_bytes(self, name, field.count) end
        elseif field.type == "text" then
            bind_text(self, holder, name, name, offset)
        elseif field.type == "AlifePose" then
            bind_pose(self, holder[name], name)
        elseif field.type == "AlifeEntity" then
            local id = { name = "id", type = "uint64_t", is_id = true }
            bind_number(self, holder[name], layouts.AlifeEntity[1], name .. "_kind", offset)
            bind_number(self, holder[name], id, name, offset + ffi.offsetof("AlifeEntity", "id"))
        elseif layouts[field.type] then
            bind(self, field.type, holder[name], offset)
        elseif name ~= "size" and name ~= "has" then
            bind_number(self, holder, field, name, offset)
        end
    end
end

--- A struct to use again and again. `names` caches one handle's strings by their addresses.
---@param type_name string
---@param names table<number, string>?
---@return alife.Record
function record.new(type_name, names)
    local data = ffi.new(type_name)
    local self = setmetatable({
        data = data,
        halves = ffi.cast("uint32_t *", data),
        type_name = type_name,
        size = ffi.sizeof(type_name),
        array_type = ffi.typeof(type_name .. "[?]"),
        is_sized = layouts[type_name][1].name == "size",
        readers = {},
        writers = {},
        kept = {},
        names = names or {},
    }, Record)
    if type_name == "AlifePose" then bind_pose(self, data, "pose") else bind(self, type_name, data, 0) end
    self:clear()
    return self
end

--- Zeroes the struct, and gives it.
---@return ffi.cdata*
function Record:clear()
    ffi.fill(self.data, self.size)
    if self.is_sized then self.data.size = self.size end
    for key in next, self.kept do self.kept[key] = nil end
    return self.data
end

--- Fills the struct from a table, and gives it. A key that it does not have is an error.
---@param values table
---@return any
function Record:write(values)
    self:clear()
    for key, value in next, record.typed(values, "table", self.type_name) do
        local write = self.writers[key] or error(("an %s has no `%s`"):format(self.type_name, key), 0)
        write(value)
    end
    return self.data
end

--- Fills a table from the struct, and gives it.
---@param into table
---@return table
function Record:read(into)
    for at = 1, #self.readers do self.readers[at](into) end
    return into
end

-- A table within a table is a dotted key. A number or a list in JSON is the same in TOML.
local function flatten(map, prefix, list)
    for key, value in pairs(map) do
        if type(value) == "table" and value[1] == nil and next(value) then
            flatten(value, prefix .. key .. ".", list)
        else
            table.insert(list, { key = prefix .. key, value = type(value) == "string" and value or encode(value) })
        end
    end
    return list
end

local function pairs_in_order(map)
    local list = flatten(map, "", {})
    table.sort(list, function(one, other) return one.key < other.key end)
    return list
end

--- A C array and its length, from a list, a string of bytes, an FFI array or a table of pairs. `kept`
--- holds everything that must outlive the call.
---@param element string
---@param list table|string|ffi.cdata*
---@param kept table
---@param name string
---@return ffi.cdata*|string, integer
function record.list(element, list, kept, name)
    kept[list or false] = true
    local c_type = element == "text" and "const char *" or element
    if type(list) == "string" and ffi.sizeof(c_type) == 1 then return list, #list end
    if type(list) == "cdata" then
        if not tostring(ffi.typeof(list)):find("%]>$") then error("a pointer has no length; pass an array", 0) end
        return list, ffi.sizeof(list) / ffi.sizeof(c_type)
    end
    record.typed(list, "table", name)
    ---@cast list table
    list = element == "AlifePair" and pairs_in_order(list) or list
    local array = ffi.new(ffi.typeof("$[?]", ffi.typeof(c_type)), #list)
    local item = layouts[element] and record.new(element)
    for at, value in ipairs(list) do
        if item then
            array[at - 1] = item:write(value)
            for key, held in next, item.kept do kept[key], kept[held] = true, true end
        elseif element == "text" then
            array[at - 1] = record.text(value, "a name")
        elseif record.choices[element] then
            array[at - 1] = record.code(element, value)
        elseif element == "float" then
            array[at - 1] = record.typed(value, "number", name)
        else
            array[at - 1] = record.whole(value, name, element == "uint8_t" and 255 or nil)
        end
    end
    kept[array] = true
    return array, #list
end

return record
