-- Times the frames of frame.toml, and prints the microseconds of each. Usage: luajit frame.lua SCENARIO

local alife = require("alife")

local scenario = assert(io.open(assert(arg[1], "name a scenario file"), "rb")):read("*a")
local world, player, bodies = assert(alife.world({ scenario = scenario })), { id = 1, x = 2000, y = 2000 }, {}

local function frame(step)
    assert(world:observe(player))
    for _, body in ipairs(bodies) do
        body.x = body.x + step
        assert(world:report(body))
    end
    assert(world:advance(1 / 60))
    for request in world:requests() do
        if request.kind == "spawn" then
            table.insert(bodies, {
                body = request.body, body_kind = request.body_kind, incarnation = request.incarnation,
                x = request.x, y = request.y,
            })
        end
        assert(world:answer(request.ticket, "done"))
    end
    for event in world:events() do assert(event.kind) end
end

while #bodies < 1000 do frame(0) end
for at = 1, 3600 do
    local start = os.clock()
    frame(at % 2 == 1 and 0.02 or -0.02)
    print(("%.0f"):format((os.clock() - start) * 1e6))
end
