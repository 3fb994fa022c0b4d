class_name AlifeTurn
extends RefCounted
## What a behaviour is told, and where it leaves what it wants. The world stands still meanwhile.

## All that it must remember. It may hold any value but an object. Saves keep it.
var state: Dictionary = {}
## The world's time, in seconds.
var time: float
## Whether this is its first turn, or the first after a load.
var is_first: bool
## Whether its [code]every[/code] or its [member wake_in] has come round.
var is_due: bool
## The events that it asked for. Each has [code]time[/code], [code]kind[/code] and
## [code]fields[/code].
var events: Array[Dictionary] = []
## The messages that it has been sent. Each has [code]from[/code], [code]kind[/code] and
## [code]data[/code].
var messages: Array[Dictionary] = []
## Set it to have one more turn after so many seconds.
var wake_in: Variant = null
## Set it to a list of all the entities or keys that it wants real now. What it leaves out is
## released. With no list, nothing changes.
var claims: Variant = null

var _emitted: Array[Dictionary] = []
var _errands: Array[Dictionary] = []


func _init(told: Dictionary) -> void:
	time = told.time
	is_first = told.is_first
	is_due = told.is_due
	if told.state is String:
		state = Marshalls.base64_to_variant(str(told.state))
	for seen: Dictionary in told.events:
		var named: Dictionary = seen.event if seen.event is Dictionary else {seen.event: {}}
		events.append({"time": seen.time, "kind": named.keys()[0], "fields": named.values()[0]})
	for sent: Dictionary in told.messages:
		messages.append({"from": sent.from, "kind": sent.message.kind, "data": sent.message.data})


## Announces an event of the behaviour's own, which the signal [signal AlifeProtocol.behaviour] has.
func emit(kind: String, data: Variant = null) -> void:
	_emitted.append({"kind": kind, "data": data})


## Says what it has a group doing, for [method AlifeProtocol.explain]. With no text, the group has no
## errand any more.
func errand(group: int, text: String = "") -> void:
	_errands.append({"group": group, "text": text} if text else {"group": group})


## The world calls this when the turn is over. JSON would lose the types of vectors and numbers, so
## the state is in Godot's own encoding.
func to_result() -> Dictionary:
	var result: Dictionary = {"emit": _emitted, "errands": _errands, "wake_in": wake_in}
	result.state = Marshalls.variant_to_base64(state)
	result.claims = claims
	return result
