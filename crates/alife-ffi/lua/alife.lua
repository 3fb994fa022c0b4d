-- alife for LuaJIT. It loads the shared library `alife_ffi` from `package.cpath`, or else from
-- wherever the system looks. docs/integration.md is the manual.

local Handle = require("alife.handle")
local record = require("alife.record")
local World = require("alife.world")

local C = Handle.C

---@class alife.Router: alife.Handle
local Router = Handle.class("alife_router_", "AlifeRouter", "AlifeDefinition")

---@param trip AlifeTrip
function Router:route(trip) return self:plan(C.alife_router_route, trip) end

---@param edit AlifeEdit
function Router:edit_terrain(edit)
    return self:check(C.alife_router_edit_terrain(self.pointer, self.records.AlifeEdit:write(edit)))
end

---@class alife.Limiter: alife.Handle
local Limiter = Handle.class("alife_limiter_", "AlifeLimiter", "AlifeLimit")

---@param now number Seconds on any clock.
---@param subject number? A stream, a key or a reading.
---@return boolean
function Limiter:admit(now, subject)
    assert(self:check(C.alife_limiter_admit(self.pointer, now, record.whole(subject or 0, "subject"), self.count)))
    return self.count[0] ~= 0
end

return {
    --- Makes a world from an AlifeDefinition.
    ---@type fun(definition: AlifeDefinition): alife.World?, string?, string?
    world = World.new,
    --- Makes a router from an AlifeDefinition.
    ---@type fun(definition: AlifeDefinition): alife.Router?, string?, string?
    router = Router.new,
    --- Makes a rate limiter from an AlifeLimit.
    ---@type fun(limit: AlifeLimit): alife.Limiter?, string?, string?
    limiter = Limiter.new,
}
