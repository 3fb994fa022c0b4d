-- Behaviours and activators in Lua. The library never calls back: `advance` returns when one has its turn,
-- and this runs it and goes on.

local ffi = require("ffi")
local C = require("alife.handle").C
local data = require("alife.data")
local record = require("alife.record")
local state = require("alife.state")

local scripts = {}

--- What a script is told, and where it leaves what it wants.
---@class alife.ScriptTurn
---@field time number The world's time, in seconds.
---@field is_first boolean Whether this is its first turn, or the first after a restart.
---@field is_due boolean Whether its `every` or its `wake_in` has come round.
---@field events {time: number, kind: string, fields: table}[] The events that it asked for.
---@field messages {from: string?, kind: string, data: any}[] The messages that it has been sent.
---@field claimed alife.Entity[] What it last claimed.
---@field state table All that it must remember. Saves keep it.
---@field wake_in number|string? Set it to have one more turn after so long.
---@field result table
local Turn = {}
Turn.__index = Turn

--- Announces an event of the script's own.
---@param kind string
---@param value any
function Turn:emit(kind, value) table.insert(self.result.emit, { kind = kind, data = value }) end

--- Says what the script has a group doing, for `explain`. With no text, it has no errand any more.
---@param group number
---@param text string?
function Turn:errand(group, text) table.insert(self.result.errands, { group = group, text = text }) end

---@alias alife.Script fun(world: alife.World, turn: alife.ScriptTurn)

---@param told table The answer to the question `turn`.
---@return alife.ScriptTurn
local function begin_turn(told)
    for at, event in ipairs(told.events) do
        local kind, fields = data.case(event.event)
        told.events[at] = { time = event.time, kind = kind, fields = fields }
    end
    for at, sent in ipairs(told.messages) do
        told.messages[at] = { from = sent.from, kind = sent.message.kind, data = sent.message.data }
    end
    told.state, told.result = state.unpack(told.state) or {}, { emit = {}, errands = {} }
    return setmetatable(told, Turn)
end

---@param world alife.World
---@param name string
---@param script alife.Script
local function take_turn(world, name, script)
    local turn = begin_turn(assert(world:ask("turn")))
    script(world, turn)
    turn.result.state, turn.result.wake_in = state.pack(turn.state), turn.wake_in
    assert(world:command("end_turn", turn.result))
    world.last_wakes[name] = turn.wake_in
end

local due = ffi.new("const char *[1]")

--- Runs every turn that is left in the frame. A script's error is raised once the frame has ended, so that the
--- world can go on. That turn's commands stand, and its state is as it was before.
---@param world alife.World
function scripts.run_turns(world)
    local first_error
    -- Reading a name would make garbage, so the library is first asked only whether there is one.
    while C.alife_script_due(world.pointer, world.count, nil) == 0 and world.count[0] ~= 0 do
        C.alife_script_due(world.pointer, world.count, due)
        local name = ffi.string(due[0])
        local script = world.scripts[name]
        if not script then break end
        local is_done, cause = xpcall(take_turn, debug.traceback, world, name, script)
        if not is_done then
            first_error = first_error or ("the script `%s` failed: %s"):format(name, tostring(cause))
            -- A script that sets its own times would otherwise never run again.
            world:command("end_turn", { wake_in = world.last_wakes[name] })
        end
    end
    if first_error then error(first_error, 0) end
end

---@param world alife.World
---@param given table
---@param function_name string
---@param definition table The defaults.
---@param script alife.Script
local function add(world, given, function_name, definition, script)
    record.typed(given[function_name], "function", function_name)
    for key, value in pairs(given) do
        if key ~= function_name then definition[key] = value end
    end
    local done, cause, status = world:command("add_script", definition)
    if done then
        world.scripts, world.last_wakes = world.scripts or {}, world.last_wakes or {}
        world.scripts[tostring(definition.name)] = script
    end
    return done, cause, status
end

--- Adds a behaviour. It has the fields of the command `add_script`, and a function `tick(world, turn)`.
---@param world alife.World
---@param behaviour {name: string, tick: alife.Script, [string]: any}
function scripts.add_behaviour(world, behaviour)
    return add(world, record.typed(behaviour, "table", "behaviour"), "tick", {}, behaviour.tick)
end

local KINDS_OF_LISTS = { groups = "group", members = "member", vehicles = "vehicle" }

--- The claims for what an activator gave.
---@param wanted table|string
---@return table[]
local function claims_of(wanted)
    ---@type table<any, any>
    local given = type(wanted) == "table" and wanted or { wanted }
    local claims = {}
    for _, item in ipairs(given) do
        if type(item) == "number" then
            error("an id alone does not say what it is of; give `{ groups = ids }` or `{ { group = id } }`", 0)
        end
        table.insert(claims, item)
    end
    for key, ids in pairs(given) do
        if KINDS_OF_LISTS[key] then
            for _, id in ipairs(ids) do table.insert(claims, { [KINDS_OF_LISTS[key]] = id }) end
        elseif type(key) == "string" then
            return { given }
        end
    end
    return claims
end

--- Adds an activator, which by default has a turn in each second of host time. Its function
--- `claim(world, turn)` gives all that it wants real: keys, entities or claims, and lists of ids as
--- `groups`, `members` and `vehicles`.
---@param world alife.World
---@param activator {name: string, claim: (fun(world: alife.World, turn: alife.ScriptTurn): any), [string]: any}
function scripts.add_activator(world, activator)
    record.typed(activator, "table", "activator")
    return add(world, activator, "claim", { every = 1, on_host_clock = true }, function(_, turn)
        turn.result.claims = claims_of(activator.claim(world, turn) or {})
    end)
end

return scripts
