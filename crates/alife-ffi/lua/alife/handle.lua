-- What worlds, routers and limiters share: the library, errors, and the caller's buffers.

local ffi = require("ffi")
local description = require("alife.description")
local header = require("alife.header")
local record = require("alife.record")

local C = ffi.load(package.searchpath("alife_ffi", package.cpath) or "alife_ffi")
local wanted = header.abi_version
if C.alife_abi_version() < wanted then
    error(("the alife library has ABI %d, but this module needs %d"):format(C.alife_abi_version(), wanted))
end
if C.alife_fits_protocol(description.size, description.fingerprint) == 0 then
    error("the alife library is older than this module, or is of another line; use those of one release")
end

local STATUS = record.choices.AlifeStatus
local ERROR_BYTES = 65536

---@class alife.Handle
---@field pointer ffi.cdata*?
---@field count table<integer, integer> Room for one count or switch that the library gives.
---@field records table<string, alife.Record> A struct of each type, to use again and again.
---@field new fun(values: table): any, string?, string?
---@field destroy fun(pointer: ffi.cdata*)
---@field cause fun(pointer: ffi.cdata*): ffi.cdata*
local Handle = { C = C }

--- A class whose C functions start with `prefix`.
---@param prefix string
---@param type_name string
---@param definition_type string
---@return table
function Handle.class(prefix, type_name, definition_type)
    local class = setmetatable({ destroy = C[prefix .. "destroy"], cause = C[prefix .. "error"] }, { __index = Handle })
    class.__index = class
    function class.new(values)
        local definition = record.new(definition_type)
        local out, cause = ffi.new(type_name .. " *[1]"), ffi.new("char[?]", ERROR_BYTES)
        local status = C[prefix .. "create"](definition:write(values), out, cause, ERROR_BYTES)
        definition:clear()
        if status ~= STATUS.ok then return nil, ffi.string(cause), STATUS[status] end
        local self = { pointer = ffi.gc(out[0], class.destroy), count = ffi.new("uint32_t[1]"), names = {} }
        self.records = setmetatable({}, {
            __index = function(records, name)
                records[name] = record.new(name, self.names)
                return records[name]
            end,
        })
        return (setmetatable(self, class))
    end
    return class
end

--- Frees it now, and not when it is collected. Later calls fail.
function Handle:close()
    if self.pointer then self.destroy(ffi.gc(self.pointer, nil)) end
    self.pointer = nil
end

--- Nil, the cause, and the status as a word.
---@param status integer
---@return nil, string, string
function Handle:failure(status)
    return nil, self.pointer and ffi.string(self.cause(self.pointer)) or "it is closed", STATUS[status]
end

--- True, or else that.
---@param status integer
---@return true?, string?, string?
function Handle:check(status)
    if status == STATUS.ok then return true end
    return self:failure(status)
end

--- What `call(struct)` writes, in `into` or a new table.
---@param type_name string
---@param into table?
---@param call fun(struct: ffi.cdata*): integer
---@return table?, string?, string?
function Handle:one(type_name, into, call)
    local item = self.records[type_name]
    local status = call(item:clear())
    if status ~= STATUS.ok then return self:failure(status) end
    return item:read(into or {})
end

--- All that `call(array, capacity, count)` lists.
---@param type_name string
---@param call fun(array: ffi.cdata*, capacity: integer, count: ffi.cdata*): integer
---@return table[]?, string?, string?
function Handle:list(type_name, call)
    local item, capacity = self.records[type_name], 64
    local array, status
    repeat
        array = ffi.new(item.array_type, capacity)
        array[0].size = item.size
        status = call(array, capacity, self.count)
        capacity = self.count[0]
    until status ~= STATUS.short_buffer
    if status ~= STATUS.ok then return self:failure(status) end
    local list = {}
    for at = 1, capacity do
        ffi.copy(item.data, array + at - 1, item.size)
        list[at] = item:read({})
    end
    return list
end

--- The bytes that `call(buffer, capacity, length)` writes, less any closing zero.
---@param is_text boolean
---@param call fun(buffer: ffi.cdata*, capacity: integer, length: ffi.cdata*): integer
---@param guess integer?
---@return string?, string?, string?
function Handle:bytes(is_text, call, guess)
    local length = ffi.new("size_t[1]", guess or 1024)
    local buffer, status
    repeat
        buffer = ffi.new("uint8_t[?]", length[0])
        status = call(buffer, length[0], length)
    until status ~= STATUS.short_buffer
    if status ~= STATUS.ok then return self:failure(status) end
    return ffi.string(buffer, length[0] - (is_text and 1 or 0))
end

--- A route's outcome, reason and length, with its `waypoints`.
---@param plan function The C function.
---@param trip table
---@return table?, string?, string?
function Handle:plan(plan, trip)
    local route = self.records.AlifeRoute
    local waypoints, cause, status = self:list("AlifeWaypoint", function(...)
        return plan(self.pointer, self.records.AlifeTrip:write(trip), route:clear(), ...)
    end)
    if not waypoints then return nil, cause, status end
    return route:read({ waypoints = waypoints })
end

return Handle
