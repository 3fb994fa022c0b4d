-- Reads the structs of alife_data.h into plain tables, by the generated description. They come out as the
-- protocol's JSON would, but that bytes are always a string, and for ever is math.huge.

local ffi = require("ffi")
local description = require("alife.description")
local record = require("alife.record")

local data = {}

local ENTITY_KINDS, VALUE_KINDS = record.choices.AlifeEntityKind, record.choices.AlifeValueKind

---@class alife.Layout
---@field layout string
---@field of string? The name of a struct.
---@field item alife.Layout? That of a list's or a table's items.

---@class alife.Member: alife.Layout
---@field name string
---@field c_name string? Its name in C, if that is another.
---@field is_behind_pointer boolean?

---@param value any An AlifeValue.
---@return any
local function read_any(value)
    local kind = value ~= nil and VALUE_KINDS[value.kind] or "null"
    if kind == "null" then return nil end
    if kind == "bool" then return value.number ~= 0 end
    if kind == "number" then return value.number end
    if kind == "text" then return ffi.string(value.text, value.count) end
    local items = {}
    for at = 0, tonumber(value.count) - 1 do
        items[kind == "list" and at + 1 or ffi.string(value.names[at])] = read_any(value.items[at])
    end
    return items
end

--- How to read one value of each layout. Each gives nil for none.
---@type table<string, fun(value: any, layout: alife.Layout): any>
local readers = {
    bool = function(value) return value ~= 0 end,
    unsigned = function(value) return tonumber(value) end,
    signed = function(value) return tonumber(value) end,
    id = function(value) return value ~= 0 and tonumber(value) or nil end,
    number = function(value) return value == value and value or nil end,
    text = function(value) return value ~= nil and ffi.string(value) or nil end,
    entity = function(value) return value.kind ~= 0 and { [ENTITY_KINDS[value.kind]] = tonumber(value.id) } or nil end,
    place = function(at) return at.map ~= 0 and { x = at.x, y = at.y, z = at.z, map = at.map } or nil end,
    pose = function(at) return at.map ~= 0 and { x = at.x, y = at.y, z = at.z, yaw = at.yaw, map = at.map } or nil end,
    velocity = function(at) return { x = at.x, y = at.y, z = at.z } end,
    any = read_any,
    struct = function(value, layout) return value ~= nil and data.read(layout.of, value) or nil end,
}

---@param struct any
---@param member alife.Member
---@return any
local function read_member(struct, member)
    local value, item = struct[member.c_name or member.name], member.item
    if not (item or member.is_behind_pointer or member.layout == "bytes") then
        return readers[member.layout](value, member)
    end
    if value == nil then return nil end
    if member.is_behind_pointer then return readers[member.layout](value[0], member) end
    local count = tonumber(struct[member.name .. "_count"])
    if not item then return ffi.string(value, count) end
    local items, names = {}, member.layout == "table" and struct[member.name .. "_names"]
    for at = 0, count - 1 do
        items[names and ffi.string(names[at]) or at + 1] = readers[item.layout](value[at], item)
    end
    return items
end

--- A record as a table. A union is a table with its case as the one key, or that name alone if it holds nothing.
---@param type_name string
---@param struct any
---@return any
function data.read(type_name, struct)
    ---@type {is_union: boolean?, [integer]: alife.Member}
    local members = description.structs[type_name]
    local values = {}
    local case = members.is_union and ffi.string(struct.kind)
    for _, member in ipairs(members) do
        if not case then
            values[member.name] = read_member(struct, member)
        elseif member.name == case then
            return { [case] = read_member(struct, member) }
        end
    end
    return case or values
end

--- The name of a union's case, and what it holds.
---@param union table|string
---@return string?, any
function data.case(union)
    if type(union) == "string" then return union, {} end
    return next(union)
end

return data
