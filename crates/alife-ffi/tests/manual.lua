-- Runs the Lua example of the manual's page on players, whose own assertions are the test.

local page = assert(io.open("docs/players.md")):read("*a")
assert(loadstring(assert(page:match("```lua\n(.-)```")), "players.md"))()
