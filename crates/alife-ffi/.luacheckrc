std = "luajit"
files["lua/alife/header.lua"] = { max_line_length = false }
