-- A living world. Tables have the fields of the structs in alife.h, flattened as record.lua says.
-- A call that is refused gives nil, the cause, and the status as a word.

local bit = require("bit")
local ffi = require("ffi")
local Handle = require("alife.handle")
local data = require("alife.data")
local encode = require("alife.json").encode
local record = require("alife.record")
local scripts = require("alife.scripts")

local C, text, whole = Handle.C, record.text, record.whole
local HAS = record.choices.AlifeHas
local POSITION = { x = HAS.pose, y = HAS.pose, z = HAS.pose, yaw = HAS.pose, map = HAS.pose }
-- Keys come and go with each kind of event, which would make a tight table rehash.
local ROOMY = 256

---@class alife.World: alife.Handle
---@field scripts table<string, alife.Script>?
---@field last_wakes table<string, number|string> The `wake_in` that each script last set.
local World = Handle.class("alife_", "Alife", "AlifeDefinition")

---@param kind string
local function entity_kind(kind) return record.code("AlifeEntityKind", kind) end

---@param number number
---@param name string
local function small(number, name) return whole(number, name, 2 ^ 32 - 1) end

-- Each frame. None of these makes garbage unless it fails.

---@param observer AlifeObserver
function World:observe(observer)
    return self:check(C.alife_observe(self.pointer, self.records.AlifeObserver:write(observer), 1, nil))
end

---@param report AlifeReport What is nil stays as it was, and `aboard = 0` is on foot.
function World:report(report)
    local struct = self.records.AlifeReport:write(report)
    for key in next, report do
        struct.has = bit.bor(struct.has, POSITION[key] or HAS[key] or 0)
    end
    local coordinates = (report.x and 1 or 0) + (report.y and 1 or 0) + (report.z and 1 or 0)
    if bit.band(struct.has, HAS.pose) ~= 0 and coordinates < 2 then
        error("a pose is reported whole, so it needs both of its level coordinates", 0)
    end
    return self:check(C.alife_report(self.pointer, struct, 1, nil))
end

--- Lets a frame pass, and runs each behaviour and activator whose turn falls in it.
---@param seconds number
function World:advance(seconds)
    local status = C.alife_advance(self.pointer, seconds)
    if status == 0 and self.scripts then scripts.run_turns(self) end
    return self:check(status)
end

-- LuaJIT 2.0 has no `table.new`, but a table keeps its room when its keys are taken out.
local function roomy_table()
    local empty = {}
    for key = -ROOMY, 0 do empty[key - 1] = true end
    for key in next, empty do empty[key] = nil end
    return empty
end

--- A table for what is polled. Its `fields` are read only when they are asked for, since they are new tables.
local function polled_table(self, give_data, data_type)
    local function index(_, key)
        if key ~= "fields" then return nil end
        local out = ffi.new("const AlifeData" .. data_type .. " *[1]")
        assert(self:check(give_data(self.pointer, 0, out)))
        return select(2, data.case(data.read(data_type, out[0])))
    end
    return setmetatable(roomy_table(), { __index = index })
end

-- One at a time, so that nothing waits on this side if the loop is left early or the game is saved.
local function poller(poll, give_data, data_type)
    local type_name = "Alife" .. data_type
    return function(self)
        local item = self.records[type_name]
        assert(self:check(poll(self.pointer, item.data, 1, self.count)))
        if self.count[0] == 0 then return nil end
        self[type_name] = item:read(self[type_name] or polled_table(self, give_data, data_type))
        return self[type_name]
    end
end

local next_request = poller(C.alife_poll_requests, C.alife_request_data, "Request")
local next_event = poller(C.alife_poll_events, C.alife_event_data, "Event")

--- Iterates over the AlifeRequests. The same table comes each time, so copy what you keep.
--- Its `fields` are all that the protocol says of it, and may be kept.
---@return (fun(world: alife.World): AlifeRequest), alife.World
function World:requests() return next_request, self end

--- Iterates over the AlifeEvents. The same table comes each time, so copy what you keep.
--- Its `fields` are all that the protocol says of it, and may be kept.
---@return (fun(world: alife.World): AlifeEvent), alife.World
function World:events() return next_event, self end

local NO_DETAILS = {}

---@param ticket number? With none, nothing happens.
---@param kind string? "done", unless it is "failed", "blocked", "moved" or "settled".
---@param details table? The rest of an AlifeAnswer.
function World:answer(ticket, kind, details)
    local struct = self.records.AlifeAnswer:write(details or NO_DETAILS)
    struct.ticket, struct.kind = whole(ticket or 0, "ticket"), record.code("AlifeAnswerKind", kind or "done")
    return self:check(C.alife_answer(self.pointer, struct, 1, nil))
end

---@param stimulus AlifeStimulus
function World:stimulate(stimulus)
    return self:check(C.alife_stimulate(self.pointer, self.records.AlifeStimulus:write(stimulus), 1, nil))
end

---@param rate number
function World:set_frame_rate(rate) return self:check(C.alife_set_frame_rate(self.pointer, rate)) end

-- Changes.

local function with_id(self, call)
    local id = ffi.new("uint64_t[1]")
    local done, cause, status = self:check(call(id))
    if not done then return nil, cause, status end
    return id[0] == 0 or tonumber(id[0])
end

---@param group AlifeNewGroup
---@return number|true? id, string?, string?
function World:add_group(group)
    local struct = self.records.AlifeNewGroup:write(group)
    return with_id(self, function(id) return C.alife_add_groups(self.pointer, struct, 1, id) end)
end

---@param order AlifeOrder
---@return number|true? id, string?, string?
function World:order(order)
    local struct = self.records.AlifeOrder:write(order)
    return with_id(self, function(id) return C.alife_order(self.pointer, struct, 1, id) end)
end

---@param name string
---@param arguments any
---@return string
local function call_json(name, arguments)
    return encode({ [record.typed(name, "string", "name")] = arguments == nil and {} or arguments })
end

-- annotations/protocol.lua declares `command` and `ask` again, with the fields of each name.

--- Any command of the protocol. It gives the id of what was made, or else true.
---@param name string
---@param arguments any
---@param controller string?
---@return number|true? id, string?, string?
---@diagnostic disable-next-line: duplicate-set-field
function World:command(name, arguments, controller)
    local json = call_json(name, arguments)
    local made, cause, status = with_id(self, function(id)
        return C.alife_command(self.pointer, text(controller, "controller"), json, id)
    end)
    if not made then return nil, cause, status end
    if name == "advance" and self.scripts then scripts.run_turns(self) end
    return made
end

--- The same, with the whole reply.
---@param name string
---@param arguments any
---@param controller string?
---@return alife.Reply?, string?, string?
function World:apply(name, arguments, controller)
    local out = ffi.new("const AlifeDataReply *[1]")
    local status = C.alife_apply(self.pointer, text(controller, "controller"), call_json(name, arguments), out)
    if status ~= 0 then return self:failure(status) end
    local reply = data.read("Reply", out[0])
    if name == "advance" and self.scripts then scripts.run_turns(self) end
    return reply
end

--- Any question of the protocol. An answer of none is nil with no cause.
---@param name string
---@param arguments any
---@return any, string?, string?
---@diagnostic disable-next-line: duplicate-set-field
function World:ask(name, arguments)
    local out = ffi.new("const AlifeDataAnswer *[1]")
    local status = C.alife_ask(self.pointer, call_json(name, arguments), out)
    if status ~= 0 then return self:failure(status) end
    return (select(2, next(data.read("Answer", out[0]))))
end

World.add_behaviour, World.add_activator = scripts.add_behaviour, scripts.add_activator

---@param group number
---@param seconds number
---@param controller string?
function World:lease(group, seconds, controller)
    return self:check(C.alife_lease(self.pointer, text(controller, "controller"), whole(group, "group"), seconds))
end

---@param claim AlifeClaim
function World:claim(claim) return self:check(C.alife_claim(self.pointer, self.records.AlifeClaim:write(claim))) end

---@param kind string
---@param id number
---@param key number?
function World:release(kind, id, key)
    return self:check(C.alife_release(self.pointer, entity_kind(kind), whole(id, "id"), small(key or 0, "key")))
end

---@param id number
function World:remove_observer(id) return self:check(C.alife_remove_observer(self.pointer, whole(id, "id"))) end

---@param edit AlifeEdit
function World:edit_terrain(edit)
    return self:check(C.alife_edit_terrain(self.pointer, self.records.AlifeEdit:write(edit)))
end

---@param settings table Dotted keys, or tables within tables.
function World:set(settings)
    self.kept = {}
    return self:check(C.alife_set(self.pointer, record.list("AlifePair", settings, self.kept, "settings")))
end

---@param origin table A pose.
function World:set_origin(origin)
    return self:check(C.alife_set_origin(self.pointer, self.records.AlifePose:write(origin)))
end

---@param span number|string Seconds, or a time such as "8h".
function World:skip(span)
    if type(span) == "string" then return self:command("skip", span) end
    return self:check(C.alife_skip(self.pointer, span))
end

-- Hordes.

---@param player number
---@param killer_kind string?
---@param killer number?
function World:player_died(player, killer_kind, killer)
    local kind, id = entity_kind(killer_kind or "none"), whole(killer or 0, "killer")
    return self:check(C.alife_player_died(self.pointer, whole(player, "player"), kind, id))
end

---@param player number
function World:player_respawned(player)
    return self:check(C.alife_player_respawned(self.pointer, whole(player, "player")))
end

---@param area AlifeArea
function World:set_area(area)
    return self:check(C.alife_set_areas(self.pointer, self.records.AlifeArea:write(area), 1, nil))
end

---@param kind string
---@param key number
function World:remove_area(kind, key)
    return self:check(C.alife_remove_area(self.pointer, record.code("AlifeAreaKind", kind), small(key, "key")))
end

---@param horde number
function World:dismiss_horde(horde) return self:check(C.alife_dismiss_horde(self.pointer, whole(horde, "horde"))) end

-- Questions. Each gives new tables, unless it is handed one to fill.

---@param id number
---@param into table?
function World:group(id, into)
    return self:one("AlifeGroup", into, function(out) return C.alife_get_group(self.pointer, whole(id, "id"), out) end)
end

---@param kind string
---@param id number
---@param into table?
function World:body(kind, id, into)
    return self:one("AlifeBody", into, function(out)
        return C.alife_get_body(self.pointer, entity_kind(kind), whole(id, "id"), out)
    end)
end

---@param into table?
function World:summary(into)
    return self:one("AlifeSummary", into, function(out) return C.alife_get_summary(self.pointer, out) end)
end

--- The `kind` and the `id` of whatever has a key.
---@param key string
---@return table?, string?, string?
function World:find_key(key)
    return self:one("AlifeEntity", nil, function(out) return C.alife_find_key(self.pointer, text(key, "key"), out) end)
end

---@param query AlifeQuery?
function World:groups(query)
    local struct = self.records.AlifeQuery:write(query or NO_DETAILS)
    return self:list("AlifeGroup", function(...) return C.alife_groups(self.pointer, struct, ...) end)
end

---@param kind string
---@param id number
function World:goods(kind, id)
    return self:list("AlifeGood", function(...)
        return C.alife_goods(self.pointer, entity_kind(kind), whole(id, "id"), ...)
    end)
end

-- world:bodies(group), world:waypoints(group) and world:outfit(member)
for name, type_name in pairs({ bodies = "AlifeBody", waypoints = "AlifeWaypoint", outfit = "AlifeItem" }) do
    local list = C["alife_" .. name]
    World[name] = function(self, id)
        return self:list(type_name, function(...) return list(self.pointer, whole(id, "id"), ...) end)
    end
end

-- world:sites(), world:fights(), world:remains(), world:hordes(), world:load_edits(), world:loot() and
-- world:goods_totals()
local WHOLE_LISTS = {
    sites = "AlifeSite",
    fights = "AlifeFight",
    remains = "AlifeRemains",
    hordes = "AlifeHorde",
    load_edits = "AlifeScenarioEdit",
    loot = "AlifeLoot",
    goods_totals = "AlifeGoodsTotal",
}
for name, type_name in pairs(WHOLE_LISTS) do
    local list = C["alife_" .. name]
    World[name] = function(self)
        return self:list(type_name, function(...) return list(self.pointer, ...) end)
    end
end

-- world:to_map(pose) and world:to_host(pose)
for _, name in ipairs({ "to_map", "to_host" }) do
    local convert = C["alife_" .. name]
    World[name] = function(self, pose)
        local given = record.pose(pose, "pose")
        return self:one("AlifePose", nil, function(out) return convert(self.pointer, given, out) end)
    end
end

---@param from table
---@param to table
---@return boolean?, string?, string?
function World:line_of_sight(from, to)
    local status = C.alife_line_of_sight(self.pointer, record.pose(from, "from"), record.pose(to, "to"), self.count)
    if status ~= 0 then return self:failure(status) end
    return self.count[0] ~= 0
end

---@param trip AlifeTrip
function World:route(trip) return self:plan(C.alife_route, trip) end

---@param group number
function World:explain(group)
    return self:bytes(true, function(...) return C.alife_explain(self.pointer, whole(group, "group"), ...) end)
end

---@param key string
function World:setting(key)
    return self:bytes(true, function(...) return C.alife_get_setting(self.pointer, text(key, "key"), ...) end)
end

---@param kind string
---@param id number
function World:data(kind, id)
    return self:bytes(false, function(...)
        return C.alife_get_data(self.pointer, entity_kind(kind), whole(id, "id"), ...)
    end)
end

-- Saves.

---@param compressed boolean?
---@return string?, string?, string?
function World:save(compressed)
    local save, cause, status = self:bytes(false, function(...)
        return C.alife_save(self.pointer, compressed and 1 or 0, ...)
    end, self.save_room)
    if not save then return nil, cause, status end
    self.save_room = 2 * #save
    return save
end

---@param save string
---@param options AlifeLoadOptions?
---@return "resumed"|"restarted"?, string?, string?
function World:load(save, options)
    record.typed(save, "string", "save")
    local struct = self.records.AlifeLoadOptions:write(options or NO_DETAILS)
    local done, cause, status = self:check(C.alife_load(self.pointer, save, #save, struct, self.count))
    if not done then return nil, cause, status end
    return self.count[0] ~= 0 and "resumed" or "restarted"
end

--- Sixteen hexadecimal digits.
---@return string?, string?, string?
function World:state_hash()
    local hash = ffi.new("uint64_t[1]")
    local done, cause, status = self:check(C.alife_state_hash(self.pointer, hash))
    if not done then return nil, cause, status end
    -- In LuaJIT 2.0, `bit` takes only 32 bits.
    local high = tonumber(hash[0] / 2 ^ 32) --[[@as integer]]
    local low = tonumber(hash[0] % 2 ^ 32) --[[@as integer]]
    return bit.tohex(high) .. bit.tohex(low)
end

return World
