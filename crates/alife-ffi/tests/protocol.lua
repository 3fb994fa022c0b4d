-- What the Lua module promises of the protocol and of scripts. `cargo xtask ci hosts` runs it.

local alife = require("alife")

local function same(got, expected)
    if got ~= expected then error(("expected %s, but got %s"):format(tostring(expected), tostring(got)), 2) end
end

local function raises(part, ...)
    local done, cause = pcall(...)
    if done or not cause:find(part, 1, true) then error(("expected `%s`, but got %s"):format(part, cause), 2) end
end

local function field()
    local world = assert(alife.world({
        scenario = 'terrain.open = [2000, 2000]\nside = [{ name = "blue" }]',
        convention = "y_up_left_handed",
    }))
    local mail = { template_name = "sentry", faction = "blue", key = "mail", x = 500, z = 500 }
    return world, assert(world:add_group(mail))
end

local function add_shuttle(world)
    assert(world:add_behaviour({
        name = "shuttle",
        events = { { arrived = { group = "mail" } } },
        tick = function(_, turn)
            turn.state.legs = (turn.state.legs or 0) + #turn.events
            local to = { x = turn.state.legs % 2 == 0 and 600 or 500, z = 500 }
            assert(world:command("replace_orders", { group = "mail", order = { move = to } }))
        end,
    }))
end

local promises = {}

function promises.a_shuttle_makes_as_many_legs_live_as_in_a_skip_at_any_frame_rate()
    local function legs(is_skipped, frame)
        local world, count, summary = field(), 0, {}
        add_shuttle(world)
        if is_skipped then assert(world:skip("8h")) end
        while world:summary(summary).world_time < 8 * 3600 do
            assert(world:advance(frame))
            for event in world:events() do
                if event.kind == "arrived" and event.time <= 8 * 3600 then count = count + 1 end
            end
        end
        return count
    end
    local live = legs(false, 0.25)
    assert(live > 250)
    same(legs(true, 0.016), live)
    same(legs(true, 0.1), live)
    print(("   %d legs in eight hours"):format(live))
end

function promises.a_scripts_state_comes_back_from_a_save_as_it_was()
    local function remembering(check)
        local world = field()
        assert(world:add_behaviour({ name = "memory", every = 1, tick = function(_, turn) check(turn.state) end }))
        return world
    end
    local world = remembering(function(state)
        state.busy, state.best, state.bytes = { [268435457] = true, ["1"] = false, 0.1 }, -math.huge, "\255\0é"
    end)
    assert(world:advance(0.5))
    local seen
    local later = remembering(function(state) seen = state end)
    same(later:load(world:save(), { resume = true }), "resumed")
    assert(later:advance(0.5) and world:advance(0.5))
    assert(seen.busy[268435457] == true and seen.busy["1"] == false and seen.busy[1] == 0.1)
    assert(seen.best == -math.huge and seen.bytes == "\255\0é")
    same(later:state_hash(), world:state_hash())
end

function promises.a_scripts_error_is_raised_and_the_world_goes_on()
    local world, turns = field(), 0
    assert(world:add_behaviour({ name = "faulty", every = 1, tick = function(_, turn)
        turns = turns + 1
        turn.state.callback = turns == 1 and print or nil
    end }))
    raises("the script `faulty` failed: `state.callback` is a function", world.advance, world, 2)
    same(world:summary().world_time, 2)
    assert(world:advance(1))
    same(turns, 4)
    same(select(2, world:add_behaviour({ name = "other", evry = 1, tick = print })),
        "`add_script` has no key `evry`; did you mean `every`?")
end

function promises.an_activator_makes_a_group_real_and_a_frame_between_turns_makes_no_garbage()
    local world, squad = field()
    assert(world:add_activator({ name = "mast", every = "1h", claim = function()
        return { groups = world:ask("groups", { near = { x = 510, z = 500 }, radius = 50 }) }
    end }))
    local function run(frames)
        for _ = 1, frames do
            assert(world:advance(0.025))
            for request in world:requests() do assert(world:answer(request.ticket)) end
        end
    end
    jit.off()
    jit.flush()
    collectgarbage("stop")
    run(400)
    local before = collectgarbage("count")
    run(400)
    local garbage = collectgarbage("count") - before
    collectgarbage("restart")
    jit.on()
    same(garbage, 0)
    same(world:group(squad).real, true)
end

function promises.an_activator_says_what_its_ids_are_of_and_may_name_the_dead()
    local world, squad = field()
    local truck = assert(world:command("add_vehicle", { kind = "truck", pose = { 100, 210 }, key = "van" }))
    local wanted, claimed
    assert(world:add_activator({ name = "mast", claim = function(_, turn)
        claimed = turn.claimed
        return wanted
    end }))
    for _, spelling in ipairs({ { vehicles = { truck } }, { vehicle = truck }, "van", { "van", "nobody" } }) do
        wanted = spelling
        assert(world:command("advance", 2))
        assert(#claimed == 1 and claimed[1].vehicle == truck)
    end
    wanted = { squad }
    raises("an id alone does not say what it is of", world.advance, world, 1)
end

function promises.a_script_that_sets_its_own_times_goes_on_after_an_error()
    local world, turns = field(), 0
    assert(world:add_behaviour({ name = "clock", tick = function(_, turn)
        turns = turns + 1
        assert(turns ~= 2, "a slip")
        turn.wake_in = 1
    end }))
    raises("a slip", world.advance, world, 3.5)
    same(turns, 4)
end

function promises.what_a_new_user_would_write_works()
    local world, squad = field()
    assert(world:command("set_data", { entity = "mail", data = "\0\255 bytes" }))
    assert(world:command("set_data", { entity = { group = squad }, data = world:data("group", squad) }))
    same(world:ask("data", world:find_key("mail")), "\0\255 bytes")
    same(world:ask("key", { group = squad }), "mail")
    assert(world:command("add_zone", { centre = { 900, 900 }, radius = 20, bans = { "fighting" } }))
    assert(world:command("teleport", { group = squad, to = { x = 100, z = 200 } }))
    assert(world:command("add_site", { name = "Mill", at = world:ask("group", squad).pose }))
    assert(world:command("add_vehicle", { kind = "truck", pose = { 100, 210 } }))
    same(world:ask("sites")[1].at.z, 200)
    assert(world:command("set_truce", { group = squad, span = math.huge }))
    same(world:ask("explain", squad).facts.truce, math.huge)
    same(select(2, world:command("teleport", { group = squad, to = { x = 0 / 0, z = 1 } })),
        "`teleport.to.x` takes a finite number, not `nan`")
    raises("`to` cannot be a function", world.command, world, "teleport", { to = print })
    same(select("#", world:ask("find", "nobody")), 1)
end

function promises.an_events_fields_may_be_kept_and_new_kinds_have_words()
    local world = field()
    assert(world:add_behaviour({ name = "herald", tick = function(_, turn) turn:emit("news", { of = "w\0r" }) end }))
    assert(world:advance(1))
    local kept = {}
    for event in world:events() do kept[event.kind] = event.fields end
    same(kept.behaviour.from .. " " .. kept.behaviour.data.of, "herald w\0r")
    same(kept.group_added.group, world:find_key("mail").id)
end

for name, promise in pairs(promises) do
    promise()
    print("ok " .. name)
end
