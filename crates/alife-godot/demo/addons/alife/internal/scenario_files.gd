@tool
extends RefCounted
## The files that a scenario needs. The library reads only real files, and not those in a game's pack.


## A scenario, the files that it names, and those that say where its maps lie, such as `.prj`.
static func with_named_files(scenario: String) -> PackedStringArray:
	var text: Variant = AlifeNative.decode(FileAccess.get_file_as_bytes(scenario))
	return PackedStringArray([scenario]) + named_files(str(text), scenario.get_base_dir())


## Whatever stands between quotes and is a file's name counts, so this needs no list of keys.
static func named_files(text: String, folder: String) -> PackedStringArray:
	var found: PackedStringArray = []
	for named: String in text.split('"') + text.split("'"):
		var path: String = folder.path_join(named.replace("\\", "/")).simplify_path()
		if "." in named and "\n" not in named and FileAccess.file_exists(path):
			found.append(path)
			for extension: String in ["prj", "tfw", "pgw", "wld"]:
				if FileAccess.file_exists(path.get_basename() + "." + extension):
					found.append(path.get_basename() + "." + extension)
	return found


## Copies a scenario's files out of the pack, and gives the real folder that stands for its own.
static func unpack(text: String, folder: String, into: DirAccess) -> String:
	var root: String = into.get_current_dir()
	for file: String in named_files(text, folder):
		var copy: String = root.path_join(file.trim_prefix("res://"))
		DirAccess.make_dir_recursive_absolute(copy.get_base_dir())
		DirAccess.copy_absolute(file, copy)
	var own: String = root.path_join(folder.trim_prefix("res://"))
	DirAccess.make_dir_recursive_absolute(own)
	return own
