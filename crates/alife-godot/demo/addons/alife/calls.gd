class_name AlifeCalls
extends Node
## The two calls that every command and question of an [AlifeWorld] goes through.

## Who gives the commands, which matters while a group is leased. With no name it is the game, or in
## its turn a behaviour.
var controller: String = ""
## Why the last command or question was refused, or no text if it was not.
var last_error: String = ""

var _native: AlifeNative = AlifeNative.new()


## Gives a command in any spelling of the protocol, such as
## [code]{"order": {"group": "mail", "order": {"move": "Fort"}}}[/code].
## The reply is empty if it is refused.
func command(given: Variant) -> Dictionary:
	_start_if_due()
	var reply: Variant = _native.command(given, controller)
	return reply if _succeeded() else {}


## Asks a question in any spelling of the protocol, such as [code]{"group": "mail"}[/code].
func ask(question: Variant, if_refused: Variant = null) -> Variant:
	_start_if_due()
	var reply: Variant = _native.ask(question)
	if not _succeeded():
		return if_refused
	var answer: Dictionary = reply
	return null if answer.is_empty() else answer.values()[0]


func _start_if_due() -> void:
	pass


func _succeeded() -> bool:
	return _report(_native.get_error())


func _report(cause: String) -> bool:
	last_error = cause
	if cause:
		push_error("alife: ", cause)
	return cause.is_empty()


## A parameter that is left at its empty default is not sent.
static func _unless_empty(value: Variant) -> Variant:
	if value is float:
		var number: float = value
		return null if is_nan(number) else value
	return value if value else null
