-- What the Lua module promises beyond the walk. `cargo xtask ci hosts` runs it.

-- S.T.A.L.K.E.R. Anomaly has LuaJIT 2.0.4, so the module must do without what 2.1 added.
package.preload["table.new"], package.preload["table.clear"] = nil, nil
local bit = require("bit")
for name, operation in pairs(bit) do
    bit[name] = function(first, second)
        assert(type(first) ~= "cdata" and type(second) ~= "cdata", "`bit` was given 64 bits")
        if second then return operation(first, second) end
        return operation(first)
    end
end

local alife = require("alife")
local ffi = require("ffi")

local function same(got, expected)
    if got ~= expected then error(("expected %s, but got %s"):format(tostring(expected), tostring(got)), 2) end
end

local function raises(part, ...)
    local done, cause = pcall(...)
    if done or not cause:find(part, 1, true) then error(("expected `%s`, but got %s"):format(part, cause), 2) end
end

local function field()
    local world = assert(alife.world({
        maps = { { columns = 20, rows = 20, cell = 100 } },
        sides = { "blue", "red" },
        settings = { ["spawn.radius"] = 300 },
    }))
    local squad = { template_name = "sentry", faction = "blue", key = "watch", x = 500, y = 600 }
    return world, assert(world:add_group(squad))
end

local promises = {}

function promises.the_frame_makes_no_garbage_even_when_interpreted()
    local world, squad = field()
    assert(world:claim({ entity = squad, entity_kind = "group" }))
    local noise, player, report = { x = 5, y = 5, range = 1 }, { id = 1, x = 1900, y = 1900 }, { health = 0.5 }
    local function run(frames)
        local events = 0
        for _ = 1, frames do
            assert(world:observe(player) and world:stimulate(noise) and world:advance(0.025))
            for request in world:requests() do
                if request.kind == "spawn" then
                    report.body, report.body_kind = request.body, request.body_kind
                    report.incarnation, report.x, report.y = request.incarnation, request.x, request.y
                end
                assert(world:answer(request.ticket))
            end
            assert(not report.body or world:report(report))
            for event in world:events() do
                if event.kind == "stimulus" and event.detail == "noise" and event.x == 5 then events = events + 1 end
            end
        end
        return events
    end
    jit.off()
    jit.flush()
    collectgarbage("stop")
    run(500)
    local before = collectgarbage("count")
    local events = run(2000)
    local garbage = collectgarbage("count") - before
    collectgarbage("restart")
    jit.on()
    same(events, 2000)
    same(garbage, 0)
    same(world:body(report.body_kind, report.body).health, 0.5)
end

function promises.questions_give_plain_tables()
    local world, squad = field()
    local group = world:groups({ side = "blue", x = 500, y = 500, radius = 150 })[1]
    same(group.id, squad)
    same(group.template_name, "sentry")
    same(group.role, nil)
    same(group.real, false)
    same(world:group(squad).y, 600)
    same(world:bodies(squad)[2].class_name, "rifleman")
    same(world:find_key("watch").kind, "group")
    same(world:summary().members, 2)
    same(#world:sites() + #world:fights() + #world:remains(), 0)
    same(world:to_host(world:to_map({ x = 3, y = 4 })).y, 4)
    same(world:line_of_sight({ x = 1, y = 1, z = 2 }, { x = 900, y = 1, z = 2 }), true)
    same(world:route({ from = { x = 100, y = 100 }, to = { x = 900, y = 100 } }).outcome, "reached")
    assert(world:explain(squad):find("sentry of blue"))
    for _ = 1, 100 do assert(world:add_group({ template_name = "sentry", faction = "red", x = 9, y = 9 })) end
    same(#world:groups(), 101)
end

function promises.a_hash_has_all_its_digits()
    local world, hash = field(), ffi.new("uint64_t[1]")
    same(require("alife.handle").C.alife_state_hash(world.pointer, hash), 0)
    local bytes, digits = ffi.string(hash, 8), {}
    if ffi.abi("le") then bytes = bytes:reverse() end
    for at = 1, 8 do digits[at] = ("%02x"):format(bytes:byte(at)) end
    same(world:state_hash(), table.concat(digits))
end

function promises.changes_take_tables()
    local world, squad = field()
    assert(world:command("set_data", { entity = { group = squad }, data = { 104, 0, 105 } }))
    same(world:data("group", squad), "h\0i")
    same(type(world:command("join_player", { name = 'Ann "\\ Ø' })), "number")
    assert(world:set({ ["time.scale"] = 2 }))
    same(world:setting("time.scale"), "2")
    assert(world:order({ group = squad, task = "patrol", points = { { x = 10, y = 10 }, { x = 90, y = 90 } } }))
    assert(world:lease(squad, 60, "script"))
    same(select(3, world:order({ group = squad, task = "hold" })), "refused")
    assert(world:edit_terrain({ change = "block", from = { x = 1500, y = 1500 }, width = 50 }))
    assert(world:set_origin({ x = -500 }))
    same(world:group(squad).x, 0)
    assert(world:observe({ id = 2 }) and world:remove_observer(2) and world:set_frame_rate(60))
    assert(world:claim({ entity = squad, entity_kind = "group", key = 3 }) and world:release("group", squad, 3))
    assert(world:skip(30))
    same(world:summary().time_owed, 30)
    same(world:load(world:save(true), { renames = { old = "blue" } }), "restarted")
end

function promises.a_load_lists_the_edits_to_the_definition()
    local function made(radius)
        local map = { columns = 2, rows = 2, cell = 99 }
        return assert(alife.world({ maps = { map }, sides = { "z" }, settings = { ["spawn.radius"] = radius } }))
    end
    local edited = made(200)
    assert(edited:load(made(800):save()))
    local edit = edited:load_edits()[1]
    same(edit.kind .. " " .. edit.name, "setting spawn.radius")
    same(edit.applied, true)
end

function promises.settings_may_be_nested_and_keep_every_digit()
    local function made(settings)
        local map = { columns = 2, rows = 2, cell = 99 }
        return assert(alife.world({ maps = { map }, sides = { "z" }, settings = settings }))
    end
    same(made({ seed = 2 ^ 53 - 1 }):state_hash(), made({ seed = "9007199254740991" }):state_hash())
    local world = made({ spawn = { linger = { minimum = "5s" } }, outbreak = { factions = { "z" } } })
    assert(world:setting("spawn.linger.minimum"):find("5s") and world:setting("outbreak.factions"):find("z"))
    assert(world:set({ time = { scale = 1 / 3 } }))
    same(tonumber(world:setting("time.scale")), 1 / 3)
end

function promises.hordes_take_and_give_tables()
    local world = assert(alife.world({ scenario = [=[
        terrain.open = [2000, 2000]
        side = [{ name = "blue" }]
        [hordes]
        interval = "1s"
        chance_percent = 100
        min_players = 1
        min_size = 2
        max_size = 2
        location = [{ name = "Farm", at = [500, 500], radius = 50, loadout = "Farmers" }]
        [[hordes.loadout]]
        name = "Farmers"
        classes = [{ class = "Walker" }]
        attachments = [{ class = "Hat", chance_percent = 100 }]
    ]=] }))
    local spawned
    local function run(seconds)
        for _ = 1, seconds * 10 do
            assert(world:advance(0.1))
            for request in world:requests() do
                spawned = request.kind == "spawn" and request.body or spawned
                assert(world:answer(request.ticket))
            end
        end
        return world:hordes()
    end
    local ann = assert(world:command("join_player", { name = "Ann" }))
    assert(world:observe({ id = 1, player = ann, x = 900, y = 500 }))
    assert(world:set_area({ kind = "territory", key = 4, x = 900, y = 500, radius = 30, players = { ann } }))
    same(#run(2), 0)
    assert(world:remove_area("territory", 4) and world:player_died(ann))
    same(#run(2), 0)
    assert(world:player_respawned(ann))
    local horde = run(4)[1]
    same(horde.location .. " " .. horde.phase .. " " .. horde.members, "Farm formed 2")
    same(world:outfit(spawned)[1].worn, true)
    same(world:goods("member", spawned)[1].name, "Hat")
    assert(world:dismiss_horde(horde.id) and world:player_died(ann, "member", spawned))
    same(#run(2), 0)
end

function promises.mistakes_are_named()
    local world = field()
    raises("has no `raduis`", world.groups, world, { raduis = 5 })
    raises("`bike` is not an AlifeObserverKind", world.observe, world, { id = 1, kind = "bike" })
    raises("`id` must be a whole number", world.observe, world, { id = 1.5 })
    raises("no zero byte", world.find_key, world, "watch\0x")
    raises("`x` must be a number, not string", world.observe, world, { id = 1, x = "5" })
    raises("`map` must be a whole number", world.observe, world, { id = 1, map = 1.5 })
    raises("`died` must be a boolean", world.observe, world, { id = 1, died = 0 })
    raises("must be a table, not nil", world.observe, world)
    raises("has no `X`", world.route, world, { from = { x = 1, y = 1 }, to = { X = 500, y = 500 } })
    raises("has no `1`", world.line_of_sight, world, { 1, 1 }, { x = 9, y = 9 })
    raises("reported whole", world.report, world, { body = 1, body_kind = "member", incarnation = 1, yaw = 90 })
    raises("`data` must be a whole number", world.report, world, { data = { 256 } })
    same(select(2, world:report({ body = 1, incarnation = 1 })), "reports[0]: body: the id 1 comes with no kind")
    same(select(2, world:group(12345)), "there is no group 12345")
    same(select(3, world:load("nonsense")), "bad_save")
    same(select(3, alife.world({ scenario = "raduis = 1" })), "invalid")
    assert(select(2, alife.router({ maps = { { columns = 2, rows = 2, cell = 9, heights = { 1 } } } })):find("4 cells"))
    same(select(2, alife.limiter({ tokens = 1 })), "`tokens` needs a period in `seconds`")
    world:close()
    world:close()
    same(select(2, world:advance(1)), "it is closed")
end

function promises.routes_and_limiters_need_no_world()
    local river = { kind = "river", width = 30, depth = 3, points = { { x = 500, y = 0 }, { x = 500, y = 1000 } } }
    local map = { columns = 10, rows = 10, cell = 100, heights = ffi.new("float[100]", 5), lines = { river } }
    local router = assert(alife.router({ maps = { map } }))
    local trip = { mode = "wheeled", from = { x = 100, y = 500 }, to = { x = 900, y = 500 } }
    same(router:route(trip).outcome, "closest")
    local from, to = { x = 400, y = 500 }, { x = 600, y = 500 }
    assert(router:edit_terrain({ change = "build_bridge", shape = "line", from = from, to = to, width = 10 }))
    local waypoints = router:route(trip).waypoints
    same(waypoints[#waypoints].x, 900)
    local barks = assert(alife.limiter({ kind = "cooldowns", seconds = 60 }))
    assert(barks:admit(0, 17) and not barks:admit(59, 17) and barks:admit(59, 18) and barks:admit(60, 17))
end

function promises.the_dead_leave_their_keys_data_and_goods()
    local world, watch = field()
    for _, key in ipairs({ "first", "other" }) do
        local group = assert(world:add_group({ template_name = "sentry", faction = "red", x = 1800, y = 1800 }))
        local member = world:bodies(group)[1].body
        assert(world:command("set_key", { entity = { member = member }, key = key }))
        assert(world:command("set_data", { entity = { member = member }, data = { 65, 0, 66 } }))
        assert(world:command("add_goods", { holder = { member = member }, good = "gold", count = 5 }))
        assert(world:command("kill", { member = member, killer = { group = watch } }))
        assert(world:advance(0.025))
        local told
        for event in world:events() do
            if event.kind == "killed" then
                told = { event.key, event.data, event.other_side, event.goods_holder_kind, event.goods_holder }
            elseif event.kind == "group_added" then
                same(event.key or event.data, nil)
            end
        end
        same(table.concat(told, " "), key .. " A\0B blue member " .. ("%d"):format(member))
        same(world:goods("member", member)[1].count, 5)
    end
    same(#world:loot(), 2)
    same(world:goods_totals()[1].held, 10)
    same(world:goods_totals()[1].used, 0)
end

for name, promise in pairs(promises) do
    promise()
    print("ok " .. name)
end
