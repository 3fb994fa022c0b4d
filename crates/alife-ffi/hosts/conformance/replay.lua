-- Takes the steps of the conformance script, and prints what comes of each. Usage: luajit replay.lua STEPS

local alife = require("alife")
local encode = require("alife.json").encode

local world, save

-- A command or a question is a name alone, or a table with that name as its one key.
local function name_and_arguments(input)
    if type(input) == "string" then return input end
    return next(input)
end

local function polled(...)
    local all = {}
    for item in ... do table.insert(all, { [item.kind] = item.fields }) end
    return all
end

local actions = {}

function actions.create(scenario)
    local convention, origin = "z_up_left_handed_centimetres", { -150000, 150000, 300 }
    world = assert(alife.world({ scenario = scenario, convention = convention, origin = origin }))
    return true
end

function actions.command(input)
    local reply, cause = world:apply(name_and_arguments(input))
    return reply or { error = cause }
end

function actions.ask(input)
    local name, arguments = name_and_arguments(input)
    local answer, cause = world:ask(name, arguments)
    return cause and { error = cause } or { [name] = answer }
end

function actions.requests() return polled(world:requests()) end

function actions.events() return polled(world:events()) end

function actions.save()
    save = assert(world:save())
    return true
end

function actions.load() return assert(world:load(save, { resume = true })) == "resumed" end

for line in io.lines((assert(arg[1], "name the file of steps"))) do
    local step = assert(loadstring("return " .. line))()
    print(encode(actions[step[1]](step[2])))
end
