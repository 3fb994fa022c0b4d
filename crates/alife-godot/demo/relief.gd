extends AlifeBehaviour
## Whenever blue loses a site, a fresh squad sets out from the farm, up to three times.


func _init() -> void:
	events = [{"captured": {"from": "blue"}}]


func _turn(turn: AlifeTurn) -> void:
	for event: Dictionary in turn.events:
		turn.state.sent = turn.state.get("sent", 0) + 1
		if turn.state.sent <= 3:
			var squad: int = world.add_group({template = "rifle-squad", faction = "blue", pose = "Farm"})
			world.order(squad, {garrison = event.fields.site})
