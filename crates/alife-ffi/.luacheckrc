std = "luajit"
-- These are generated.
files["lua/alife/description.lua"] = { max_line_length = false }
files["lua/alife/header.lua"] = { max_line_length = false }
files["lua/annotations"] = { max_line_length = false, unused = false, unused_args = false }
