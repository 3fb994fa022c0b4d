---@meta
-- Generated from the protocol's description.

--- A position in the host's axes.
---@class alife.Position
---@field x? number
---@field y? number
---@field z? number
---@field yaw? number
---@field map? number

--- A table with one key, which is a kind such as `group`, and an id.
---@alias alife.Entity table<string, integer>

--- A circle on a map.
---@class alife.given.Area
--- Its centre.
---@field ["centre"] alife.Position|string|table
--- Its radius in metres.
---@field ["radius"] number

---@alias alife.given.Ban
---| "fighting"
---| "spawning"
---| "entry"

--- A rectangle with its sides east and north.
---@class alife.given.Bounds
--- Its south-west corner.
---@field ["low"] alife.Position|string|table
--- Its north-east corner.
---@field ["high"] alife.Position|string|table

--- What an edit does within its shape. Where edits overlap, the later one wins.
---@alias alife.given.Change
---| "block"
---| "clear"
---| "destroy-bridge"
---| "build-bridge"

--- A wish for a group or a vehicle, and all that ride together with it, to be real.
---@class alife.given.Claim
--- A group, a member or a vehicle.
---@field ["entity"]? string|table
--- A number that tells it from others on the same entity. The host and each behaviour have numbers
--- of their own.
---@field ["key"]? integer
--- It counts as this important, or as its own importance if that is higher.
---@field ["importance"]? alife.given.Importance
--- How much host time it lasts; with none, until it is released.
---@field ["lasts"]? number|string
--- How much host time it waits for a slot.
---@field ["patience"]? number|string
--- How many members are wanted, from the first; with none, all.
---@field ["members"]? integer
--- It is dropped if no observer is within so many metres when its turn comes.
---@field ["observer_range"]? number

--- A change.
---@alias alife.given.Command
---| alife.given.Command.Case

---@class alife.given.Command.Case
--- Adds a group, with its members seated in its vehicles.
---@field ["add_group"]? alife.given.CommandAddGroup
--- Removes a group with its members and the vehicles that it drives. Passengers get out.
---@field ["remove_group"]? alife.given.CommandRemoveGroup
--- Makes a new group, with no orders, of some of a group's members.
---@field ["split"]? alife.given.CommandSplit
--- Moves all of one group into another nearby, whose leader and orders stand.
---@field ["merge"]? alife.given.CommandMerge
--- Puts a virtual group somewhere else, with its vehicles and passengers.
---@field ["teleport"]? alife.given.CommandTeleport
--- Moves a group to another side or faction.
---@field ["set_faction"]? alife.given.CommandSetFaction
--- Says what stock behaviour should do with a group.
---@field ["set_role"]? alife.given.CommandSetRole
--- Keeps a group out of virtual fights for so much world time. Zero ends that.
---@field ["set_truce"]? alife.given.CommandSetTruce
--- Refills a group's fuel, ammunition and water for nothing, wherever it is.
---@field ["resupply"]? alife.given.CommandResupply
--- Shares out a group's ammunition, as far as its magazines allow.
---@field ["pool_ammunition"]? alife.given.CommandPoolAmmunition
--- Adds an order behind a group's others.
---@field ["order"]? alife.given.CommandOrder
--- Puts an order ahead of a group's others, with effect at once.
---@field ["insert_order"]? alife.given.CommandInsertOrder
--- Gives an order in place of all of a group's others.
---@field ["replace_orders"]? alife.given.CommandReplaceOrders
--- Cancels all of a group's orders, and any route that it waits for.
---@field ["clear_orders"]? alife.given.CommandClearOrders
--- Ends one order: to cancel it, or to say how a real group's went.
---@field ["end_order"]? alife.given.CommandEndOrder
--- Keeps every other controller from tasking a group for so much world time, or renews that.
---@field ["lease"]? alife.given.CommandLease
--- Gives up a lease.
---@field ["end_lease"]? alife.given.CommandEndLease
--- Adds a member to a group, in a free seat if there is one.
---@field ["add_member"]? alife.given.CommandAddMember
--- Removes a living member. A group ends with its last member.
---@field ["remove_member"]? alife.given.CommandRemoveMember
--- Kills a member, or downs it if it is essential.
---@field ["kill"]? alife.given.CommandKill
--- Moves a member to another group nearby.
---@field ["transfer"]? alife.given.CommandTransfer
--- Makes a member its group's leader.
---@field ["set_leader"]? alife.given.CommandSetLeader
--- Heals or hurts a member, from 0, which kills, to 1.
---@field ["set_health"]? alife.given.CommandSetHealth
--- Sets a member's rank.
---@field ["set_rank"]? alife.given.CommandSetRank
--- Sets a member's kit. With none, it has its class's.
---@field ["set_kit"]? alife.given.CommandSetKit
--- Says whether a member is a named character, who is downed where another would die.
---@field ["set_essential"]? alife.given.CommandSetEssential
--- Sets the rounds that a member or a vehicle carries.
---@field ["set_ammunition"]? alife.given.CommandSetAmmunition
--- Adds an empty vehicle.
---@field ["add_vehicle"]? alife.given.CommandAddVehicle
--- Removes a vehicle. Those aboard get out.
---@field ["remove_vehicle"]? alife.given.CommandRemoveVehicle
--- Destroys a vehicle, and kills the members aboard.
---@field ["destroy"]? alife.given.CommandDestroy
--- Sets the damage to one part of a vehicle, from 0 to 1.
---@field ["set_damage"]? alife.given.CommandSetDamage
--- Sets how full a vehicle's tank is, from 0 to 1.
---@field ["set_fuel"]? alife.given.CommandSetFuel
--- Sets what hangs on each of a vehicle's pylons.
---@field ["set_pylons"]? alife.given.CommandSetPylons
--- Says whether a vehicle refuses to be boarded.
---@field ["set_locked"]? alife.given.CommandSetLocked
--- Seats a group's walkers in a vehicle nearby, at once. As passengers they must all fit, in it or
--- in the others that its driver's group has.
---@field ["mount"]? alife.given.CommandMount
--- Puts all of a group on its feet, at once.
---@field ["dismount"]? alife.given.CommandDismount
--- Puts one member in a vehicle's first free seat, locked or not, or on its feet.
---@field ["seat_member"]? alife.given.CommandSeatMember
--- Brings a player online. The same name always gives the same id. One who left in a vehicle gets
--- their seat back, if it is still within `reach` of where it was.
---@field ["join_player"]? alife.given.CommandJoinPlayer
--- Takes a player offline and out of any seat. All else about them is kept.
---@field ["disconnect_player"]? alife.given.CommandDisconnectPlayer
--- Forgets a player for good.
---@field ["remove_player"]? alife.given.CommandRemovePlayer
--- Puts a player on a side, or on none.
---@field ["set_player_side"]? alife.given.CommandSetPlayerSide
--- Says where a player is, for those who chase them.
---@field ["place_player"]? alife.given.CommandPlacePlayer
--- Puts a player on foot, or in a vehicle: in the seat that they had when they went offline, or
--- else in the first free one.
---@field ["seat_player"]? alife.given.CommandSeatPlayer
--- Sets how a side regards one player, from −1 to 1, or goes back to how it regards their side.
---@field ["set_standing"]? alife.given.CommandSetStanding
--- Sets how one side regards another, from −1 to 1, in that direction only.
---@field ["set_relation"]? alife.given.CommandSetRelation
--- Adds a site.
---@field ["add_site"]? alife.given.CommandAddSite
--- Removes a site.
---@field ["remove_site"]? alife.given.CommandRemoveSite
--- Gives a site to a side, or to nobody.
---@field ["set_owner"]? alife.given.CommandSetOwner
--- Adds a zone. Groups whose way it bars plan again.
---@field ["add_zone"]? alife.given.CommandAddZone
--- Removes a zone.
---@field ["remove_zone"]? alife.given.CommandRemoveZone
--- Gives anything a name that is unique in the world, or takes it away.
---@field ["set_key"]? alife.given.CommandSetKey
--- Attaches up to a mebibyte of the host's own to anything.
---@field ["set_data"]? alife.given.CommandSetData
--- Creates goods for a holder, or with a negative count uses them up.
---@field ["add_goods"]? alife.given.CommandAddGoods
--- Moves goods from one holder to another: all that were asked for, or none. Either may be a corpse
--- or a wreck that has `Loot`.
---@field ["move_goods"]? alife.given.CommandMoveGoods
--- Turns the calendar forward to a time of day. No world time passes.
---@field ["set_time_of_day"]? alife.given.CommandSetTimeOfDay
--- Lets behaviours know of a noise, a pickup or the like.
---@field ["stimulate"]? alife.given.CommandStimulate
--- Puts an order ahead of all others as something that the group does by itself, such as hunting.
--- Stock behaviour may take it back.
---@field ["divert"]? alife.given.CommandDivert
--- Says what a group does about an enemy. With none, it does as its template says. An order's own
--- stance comes first while that order is in hand.
---@field ["set_stance"]? alife.given.CommandSetStance
--- Asks for some work to be done, by whoever serves its kind.
---@field ["post_job"]? alife.given.CommandPostJob
--- Says which groups or players do a job, and how soon they are expected. Give it again to change
--- either.
---@field ["accept_job"]? alife.given.CommandAcceptJob
--- Says why a job cannot be done yet. It waits until its limit, and anyone may accept it.
---@field ["defer_job"]? alife.given.CommandDeferJob
--- Says why the caller will not do a job. It fails for that reason in 2 s, unless another takes it
--- up or already has.
---@field ["decline_job"]? alife.given.CommandDeclineJob
--- Says how much of a job is done in all: rounds, passes, goods or groups.
---@field ["report_job"]? alife.given.CommandReportJob
--- Ends a job: to cancel it, or to say how it went.
---@field ["end_job"]? alife.given.CommandEndJob
--- Says whether a side keeps contacts. Until something asks, it does not, and costs nothing.
---@field ["keep_contacts"]? alife.given.CommandKeepContacts
--- Tells a side that one of its own sees a group, a member, a driven vehicle or a player, as that
--- is now. The side then keeps contacts. A sighting of anyone but an enemy is ignored.
---@field ["report_sighting"]? alife.given.CommandReportSighting
--- Tells a side that one of its own has searched a circle and found nobody, which clears the
--- contacts there that are out of sight.
---@field ["report_clear"]? alife.given.CommandReportClear
--- Adds to a side's memory of danger at a place, which fades. The loss of a group weighs 1.
---@field ["mark_danger"]? alife.given.CommandMarkDanger
--- Sets what a site earns, makes, uses up and wants.
---@field ["set_economy"]? alife.given.CommandSetEconomy
--- Sets a site's condition, from 0, which is ruined, to 1. It mends as its upkeep is paid.
---@field ["set_condition"]? alife.given.CommandSetCondition
--- Adds a group that a site's stock pays for. With no `good` it pays in `supplies.good`, and with
--- no `price` it pays the template's.
---@field ["buy_group"]? alife.given.CommandBuyGroup
--- Refills a group from the site that it is in, as arriving there does, and then from its own
--- cargo.
---@field ["draw_supplies"]? alife.given.CommandDrawSupplies
--- Has a group take a holder's goods at once, from any distance: one good or all, up to a count or
--- as many as fit.
---@field ["load_goods"]? alife.given.CommandLoadGoods
--- Has a group hand cargo to a holder at once, from any distance: one good or all, up to a count or
--- as many as fit.
---@field ["deliver_goods"]? alife.given.CommandDeliverGoods
--- Sets how many of a site's people are at home.
---@field ["set_population"]? alife.given.CommandSetPopulation
--- Sets what a site's people think of a side, from −1 to 1.
---@field ["set_attitude"]? alife.given.CommandSetAttitude
--- Adds a group whose members come out of a site's population.
---@field ["draw_people"]? alife.given.CommandDrawPeople
--- Removes a virtual group, from any distance. Its members join a site's population, and their
--- goods its stock.
---@field ["return_people"]? alife.given.CommandReturnPeople
--- Adds an observer, or says where it is now. If it is a player in person, that places them too.
---@field ["observe"]? alife.given.CommandObserve
--- Says that an observer jumped to where it now is, so that groups may appear right beside it.
---@field ["observer_teleported"]? alife.given.CommandObserverTeleported
--- Says that an observer died where it now is, so that groups near there linger.
---@field ["observer_died"]? alife.given.CommandObserverDied
--- Removes an observer and its claims.
---@field ["remove_observer"]? alife.given.CommandRemoveObserver
--- Gives the host's frames a second, so that spawning pauses when it struggles.
---@field ["set_frame_rate"]? alife.given.CommandSetFrameRate
--- Answers a request. A late answer is fine, and a second one is a harmless error.
---@field ["answer"]? alife.given.CommandAnswer
--- Writes back what became of a real body.
---@field ["report"]? alife.given.CommandReport
--- Asks for a group or a vehicle to be real, or renews the claim with the same key.
---@field ["claim"]? alife.given.CommandClaim
--- Takes back the claim with this key. The group may still linger.
---@field ["release"]? alife.given.CommandRelease
--- Keeps a group or a vehicle real, past the cap if need be, or stops doing so.
---@field ["pin"]? alife.given.CommandPin
--- Drops the pin and the claims on a group or a vehicle, and despawns it without its linger.
---@field ["dismiss"]? alife.given.CommandDismiss
--- Says that the host already has the bodies of a group or a vehicle that it has just added, and
--- gives the incarnation of each. Unless something claims it, it then goes virtual.
---@field ["hand_over"]? alife.given.CommandHandOver
--- Gives a group or a vehicle spawn terms of its own, or puts it back on its template's.
---@field ["set_terms"]? alife.given.CommandSetTerms
--- Adds, changes or removes the ambient spawn point with this key. One that is spent stays spent.
---@field ["set_spawn_point"]? alife.given.CommandSetSpawnPoint
--- Says what the map marker with this key reads. Text such as `KILLBOX 2km` makes a kill box, and
--- any other ends it.
---@field ["set_marker"]? alife.given.CommandSetMarker
--- Adds, changes or removes the kill box with this key. Markers have the same keys.
---@field ["set_kill_box"]? alife.given.CommandSetKillBox
--- Changes the ground. Groups whose routes that breaks plan again, and those left where they cannot
--- stand are moved.
---@field ["edit_terrain"]? alife.given.CommandEditTerrain
--- Changes a live setting by its dotted key.
---@field ["set"]? alife.given.CommandSet
--- Changes several live settings together, or none.
---@field ["set_all"]? alife.given.CommandSetAll
--- Skips so much world time, in place of any still owed. Real groups are released first, and
--- nothing spawns until it ends. Keep calling `advance` and answering requests while any is owed.
--- Zero ends a skip where it is.
---@field ["skip"]? alife.given.CommandSkip
--- As `skip`, but it ends early at an event, or when an enemy comes near a player.
---@field ["skip_until"]? alife.given.CommandSkipUntil
--- Adds a gate, which saves keep. Groups that were stalled plan again.
---@field ["add_gate"]? alife.given.CommandAddGate
--- Removes every gate with an end within `radius` metres of `from`, and its other as near to `to`
--- if that is given. Groups whose routes pass it plan again.
---@field ["remove_gate"]? alife.given.CommandRemoveGate
--- Gives every later save a section of the host's own, in place of any of that name.
---@field ["attach"]? alife.given.CommandAttach
--- Says that a player died. Until they respawn they start no horde and are not hunted, and if a
--- zombie killed them their body may rise.
---@field ["player_died"]? alife.given.CommandPlayerDied
--- Says that a dead player lives again.
---@field ["player_respawned"]? alife.given.CommandPlayerRespawned
--- Adds, changes or removes the safe zone or territory with this key, in which players start no
--- horde.
---@field ["set_shelter"]? alife.given.CommandSetShelter
--- Adds, moves or removes the event of the host's own with this key, over which no horde starts.
---@field ["set_event_area"]? alife.given.CommandSetEventArea
--- Begins to remove a horde now.
---@field ["dismiss_horde"]? alife.given.CommandDismissHorde
--- Gives a message, which is a value of any `MessageType`, to the behaviour with this name. If it
--- refuses, the error has its reason.
---@field ["tell"]? alife.given.CommandTell
--- Lets a frame of host time pass, of up to an hour. It stops early when a script has its turn.
---@field ["advance"]? alife.given.CommandAdvance
--- Gives some of the world's commands in order, or none if any would be refused.
---@field ["batch"]? alife.given.CommandBatch
--- Adds a behaviour or an activator that the host runs, in turns. Add the same ones in the same
--- order before a load.
---@field ["add_script"]? alife.given.CommandAddScript
--- Ends the turn of the script that has one, and goes on with the frame.
---@field ["end_turn"]? alife.given.CommandEndTurn
--- Ends a game that has a victory, unless it has ended already.
---@field ["declare_winner"]? alife.given.CommandDeclareWinner
--- Starts to record a replay, in place of any so far. The question `replay` gives its page. It
--- changes no hash, and a load starts it afresh.
---@field ["start_replay"]? alife.given.CommandStartReplay
--- Stops recording a replay, and frees its memory.
---@field ["stop_replay"]? alife.given.CommandStopReplay

---@class alife.given.CommandAcceptJob
---@field ["job"] integer|string|table
---@field ["answerers"] (string|table)[]|string|table
---@field ["expected_in"] number|string

---@class alife.given.CommandAddGate
---@field ["gate"]? alife.given.Gate

---@class alife.given.CommandAddGoods
---@field ["holder"] string|table
---@field ["good"] string|number|boolean
---@field ["count"] integer

---@class alife.given.CommandAddGroup
---@field ["group"]? alife.given.NewGroup

---@class alife.given.CommandAddMember
---@field ["group"] integer|string|table
---@field ["member"] alife.given.NewMember
---@field ["source"]? alife.given.Source

---@class alife.given.CommandAddScript
--- What it is called, and when it has a turn.
---@field ["script"]? alife.given.ScriptDefinition

---@class alife.given.CommandAddSite
---@field ["site"]? alife.given.SiteDefinition

---@class alife.given.CommandAddVehicle
---@field ["vehicle"]? alife.given.NewVehicle

---@class alife.given.CommandAddZone
---@field ["zone"]? alife.given.Zone

---@class alife.given.CommandAdvance
--- How long the frame is.
---@field ["span"]? number|string

---@class alife.given.CommandAnswer
---@field ["ticket"]? integer|string|table
---@field ["answer"]? alife.given.RequestAnswer

---@class alife.given.CommandAttach
---@field ["name"] string|number|boolean
---@field ["version"]? integer
---@field ["data"] string|integer[]

---@class alife.given.CommandBatch
--- The commands.
---@field ["commands"]? (alife.given.Command)[]|alife.given.Command

---@class alife.given.CommandBuyGroup
---@field ["site"] integer|string|table
---@field ["group"] alife.given.NewGroup
---@field ["good"]? string|number|boolean
---@field ["price"]? integer

---@class alife.given.CommandClaim
---@field ["claim"]? alife.given.Claim

---@class alife.given.CommandClearOrders
---@field ["group"]? integer|string|table

---@class alife.given.CommandDeclareWinner
--- The sides that have won. With none, it is a draw.
---@field ["sides"]? string|string[]

---@class alife.given.CommandDeclineJob
---@field ["job"] integer|string|table
---@field ["reason"] alife.given.JobReason

---@class alife.given.CommandDeferJob
---@field ["job"] integer|string|table
---@field ["reason"] alife.given.JobReason

---@class alife.given.CommandDeliverGoods
---@field ["group"] integer|string|table
---@field ["to"] string|table
---@field ["good"]? string|number|boolean
---@field ["count"]? integer

---@class alife.given.CommandDestroy
---@field ["vehicle"]? integer|string|table
---@field ["killer"]? string|table

---@class alife.given.CommandDisconnectPlayer
---@field ["player"]? integer|string|table

---@class alife.given.CommandDismiss
---@field ["entity"]? string|table

---@class alife.given.CommandDismissHorde
---@field ["horde"]? integer|string|table

---@class alife.given.CommandDismount
---@field ["group"]? integer|string|table

---@class alife.given.CommandDivert
---@field ["group"] integer|string|table
---@field ["order"] alife.given.Order
---@field ["reason"] alife.given.Diversion

---@class alife.given.CommandDrawPeople
---@field ["site"] integer|string|table
---@field ["group"] alife.given.NewGroup

---@class alife.given.CommandDrawSupplies
---@field ["group"]? integer|string|table

---@class alife.given.CommandEditTerrain
---@field ["edit"]? alife.given.Edit

---@class alife.given.CommandEndJob
---@field ["job"] integer|string|table
---@field ["outcome"] alife.given.JobOutcome

---@class alife.given.CommandEndLease
---@field ["group"]? integer|string|table

---@class alife.given.CommandEndOrder
---@field ["group"] integer|string|table
---@field ["order"] integer|string|table
---@field ["outcome"]? alife.given.Outcome

---@class alife.given.CommandEndTurn
--- What the script leaves behind.
---@field ["result"]? alife.given.TurnResult

---@class alife.given.CommandHandOver
---@field ["entity"]? string|table

---@class alife.given.CommandInsertOrder
---@field ["group"] integer|string|table
---@field ["order"] alife.given.Order

---@class alife.given.CommandJoinPlayer
---@field ["name"]? string|number|boolean

---@class alife.given.CommandKeepContacts
---@field ["side"] string|number|boolean
---@field ["keep"] boolean

---@class alife.given.CommandKill
---@field ["member"]? integer|string|table
---@field ["killer"]? string|table

---@class alife.given.CommandLease
---@field ["group"]? integer|string|table
---@field ["span"]? number|string

---@class alife.given.CommandLoadGoods
---@field ["group"] integer|string|table
---@field ["from"] string|table
---@field ["good"]? string|number|boolean
---@field ["count"]? integer

---@class alife.given.CommandMarkDanger
---@field ["side"] string|number|boolean
---@field ["at"] alife.Position|string|table
---@field ["weight"] number

---@class alife.given.CommandMerge
---@field ["into"] integer|string|table
---@field ["from"] integer|string|table

---@class alife.given.CommandMount
---@field ["group"] integer|string|table
---@field ["vehicle"] integer|string|table

---@class alife.given.CommandMoveGoods
---@field ["from"] string|table
---@field ["to"] string|table
---@field ["good"] string|number|boolean
---@field ["count"] integer

---@class alife.given.CommandObserve
---@field ["observer"]? alife.given.Observer

---@class alife.given.CommandObserverDied
---@field ["observer"]? integer|string|table

---@class alife.given.CommandObserverTeleported
---@field ["observer"]? integer|string|table

---@class alife.given.CommandOrder
---@field ["group"] integer|string|table
---@field ["order"] alife.given.Order

---@class alife.given.CommandPin
---@field ["entity"]? string|table
---@field ["pinned"]? boolean

---@class alife.given.CommandPlacePlayer
---@field ["player"] integer|string|table
---@field ["place"] alife.Position|string|table

---@class alife.given.CommandPlayerDied
---@field ["player"]? integer|string|table
---@field ["killer"]? string|table

---@class alife.given.CommandPlayerRespawned
---@field ["player"]? integer|string|table

---@class alife.given.CommandPoolAmmunition
---@field ["group"]? integer|string|table

---@class alife.given.CommandPostJob
---@field ["job"]? alife.given.NewJob

---@class alife.given.CommandRelease
---@field ["entity"]? string|table
---@field ["key"]? integer

---@class alife.given.CommandRemoveGate
---@field ["from"]? alife.Position|string|table
---@field ["to"]? alife.Position|string|table
---@field ["radius"]? number

---@class alife.given.CommandRemoveGroup
---@field ["group"]? integer|string|table
---@field ["sink"]? alife.given.Sink

---@class alife.given.CommandRemoveMember
---@field ["member"]? integer|string|table
---@field ["sink"]? alife.given.Sink

---@class alife.given.CommandRemoveObserver
---@field ["observer"]? integer|string|table

---@class alife.given.CommandRemovePlayer
---@field ["player"]? integer|string|table

---@class alife.given.CommandRemoveSite
---@field ["site"]? integer|string|table

---@class alife.given.CommandRemoveVehicle
---@field ["vehicle"]? integer|string|table

---@class alife.given.CommandRemoveZone
---@field ["zone"]? integer|string|table

---@class alife.given.CommandReplaceOrders
---@field ["group"] integer|string|table
---@field ["order"] alife.given.Order

---@class alife.given.CommandReport
---@field ["report"]? alife.given.Report

---@class alife.given.CommandReportClear
---@field ["side"] string|number|boolean
---@field ["at"] alife.Position|string|table
---@field ["radius"] number

---@class alife.given.CommandReportJob
---@field ["job"] integer|string|table
---@field ["done"] integer

---@class alife.given.CommandReportSighting
---@field ["side"] string|number|boolean
---@field ["target"] string|table

---@class alife.given.CommandResupply
---@field ["group"]? integer|string|table

---@class alife.given.CommandReturnPeople
---@field ["group"] integer|string|table
---@field ["site"] integer|string|table

---@class alife.given.CommandSeatMember
---@field ["member"]? integer|string|table
---@field ["vehicle"]? integer|string|table

---@class alife.given.CommandSeatPlayer
---@field ["player"]? integer|string|table
---@field ["vehicle"]? integer|string|table

---@class alife.given.CommandSet
---@field ["key"] string|number|boolean
---@field ["value"] string|number|boolean

---@class alife.given.CommandSetAll
---@field ["changes"]? table<string, string|number|boolean>

---@class alife.given.CommandSetAmmunition
---@field ["holder"] string|table
---@field ["rounds"] integer

---@class alife.given.CommandSetAttitude
---@field ["site"] integer|string|table
---@field ["side"] string|number|boolean
---@field ["attitude"] number

---@class alife.given.CommandSetCondition
---@field ["site"] integer|string|table
---@field ["condition"] number

---@class alife.given.CommandSetDamage
---@field ["vehicle"] integer|string|table
---@field ["part"] alife.given.Part
---@field ["damage"] number

---@class alife.given.CommandSetData
---@field ["entity"] string|table
---@field ["data"] string|integer[]

---@class alife.given.CommandSetEconomy
---@field ["site"] integer|string|table
---@field ["economy"] alife.given.Economy

---@class alife.given.CommandSetEssential
---@field ["member"]? integer|string|table
---@field ["essential"]? boolean

---@class alife.given.CommandSetEventArea
---@field ["key"]? integer
---@field ["area"]? alife.given.Area

---@class alife.given.CommandSetFaction
---@field ["group"] integer|string|table
---@field ["faction"] string|number|boolean

---@class alife.given.CommandSetFrameRate
---@field ["rate"]? number

---@class alife.given.CommandSetFuel
---@field ["vehicle"] integer|string|table
---@field ["fuel"] number

---@class alife.given.CommandSetHealth
---@field ["member"] integer|string|table
---@field ["health"] number

---@class alife.given.CommandSetKey
---@field ["entity"]? string|table
---@field ["key"]? string|number|boolean

---@class alife.given.CommandSetKillBox
---@field ["key"]? integer
---@field ["kill_box"]? alife.given.KillBox

---@class alife.given.CommandSetKit
---@field ["member"]? integer|string|table
---@field ["kit"]? string|number|boolean

---@class alife.given.CommandSetLeader
---@field ["member"]? integer|string|table

---@class alife.given.CommandSetLocked
---@field ["vehicle"]? integer|string|table
---@field ["locked"]? boolean

---@class alife.given.CommandSetMarker
---@field ["key"] integer
---@field ["at"] alife.Position|string|table
---@field ["text"] string|number|boolean

---@class alife.given.CommandSetOwner
---@field ["site"]? integer|string|table
---@field ["side"]? string|number|boolean

---@class alife.given.CommandSetPlayerSide
---@field ["player"]? integer|string|table
---@field ["side"]? string|number|boolean

---@class alife.given.CommandSetPopulation
---@field ["site"] integer|string|table
---@field ["count"] integer

---@class alife.given.CommandSetPylons
---@field ["vehicle"] integer|string|table
---@field ["pylons"] (string|number|boolean)[]|string|number|boolean

---@class alife.given.CommandSetRank
---@field ["member"] integer|string|table
---@field ["rank"] integer

---@class alife.given.CommandSetRelation
---@field ["from"] string|number|boolean
---@field ["to"] string|number|boolean
---@field ["relation"] number

---@class alife.given.CommandSetRole
---@field ["group"]? integer|string|table
---@field ["role"]? string|number|boolean

---@class alife.given.CommandSetShelter
---@field ["key"]? integer
---@field ["shelter"]? alife.given.Shelter

---@class alife.given.CommandSetSpawnPoint
---@field ["key"]? integer
---@field ["point"]? alife.given.SpawnPoint

---@class alife.given.CommandSetStance
---@field ["group"]? integer|string|table
---@field ["stance"]? alife.given.Stance

---@class alife.given.CommandSetStanding
---@field ["player"] integer|string|table
---@field ["side"] string|number|boolean
---@field ["relation"]? number

---@class alife.given.CommandSetTerms
---@field ["entity"]? string|table
---@field ["terms"]? alife.given.SpawnTerms

---@class alife.given.CommandSetTimeOfDay
---@field ["time"]? number|string

---@class alife.given.CommandSetTruce
---@field ["group"]? integer|string|table
---@field ["span"]? number|string

---@class alife.given.CommandSkip
---@field ["span"]? number|string

---@class alife.given.CommandSkipUntil
---@field ["span"] number|string
---@field ["stops"] alife.given.SkipStops

---@class alife.given.CommandSplit
---@field ["group"] integer|string|table
---@field ["members"] (integer|string|table)[]|integer|string|table

---@class alife.given.CommandStartReplay
--- The page's title.
---@field ["title"]? string|number|boolean
--- How much of the latest host time it keeps. By default, an hour.
---@field ["keep"]? number|string

---@class alife.given.CommandStimulate
---@field ["stimulus"]? alife.given.Stimulus

---@class alife.given.CommandStopReplay

---@class alife.given.CommandTeleport
---@field ["group"] integer|string|table
---@field ["to"] alife.Position|string|table

---@class alife.given.CommandTell
---@field ["behaviour"] string|number|boolean
---@field ["message"] alife.given.Message|string

---@class alife.given.CommandTransfer
---@field ["member"] integer|string|table
---@field ["to"] integer|string|table

--- The goods that an order loads or delivers, and the other party.
---@class alife.given.Consignment
--- Who gives or gets them: a site, group, member, vehicle or player, or a corpse or a wreck.
---@field ["holder"]? string|table
--- The one good to move. With none, all are moved in the order of their names.
---@field ["good"]? string|number|boolean
--- The most to move. With none, as many as there are and as fit.
---@field ["count"]? integer
--- How much world time to give it.
---@field ["limit"]? number|string

---@alias alife.given.Diversion
---| "rout"
---| "withdrawal"
---| "hunt"
---| "return"
---| "landing"
---| "lift"
---| "rearm"
---| "flight"
---| "pursuit"

--- What a site earns, makes, uses up and wants. Rates are by the hour of world time.
---@class alife.given.Economy
--- How many of each good it gains in an hour.
---@field ["income"]? table<string, number>
--- How it turns goods into others.
---@field ["recipes"]? (alife.given.Recipe)[]|alife.given.Recipe
--- How many of each good it uses up in an hour.
---@field ["upkeep"]? table<string, number>
--- How many of each good it wants to have in stock.
---@field ["wants"]? table<string, integer>
--- The stock of each good at which it stops earning and making more.
---@field ["storage"]? table<string, integer>

--- A change to part of a map.
---@class alife.given.Edit
--- Which map.
---@field ["map"]? integer|string|table
--- What happens.
---@field ["change"] alife.given.Change
--- Where.
---@field ["shape"] alife.given.Shape
--- How many metres a block rises above the ground. It hides what is behind it up to there; at the
--- default of 0 it hides nothing.
---@field ["height"]? number

---@alias alife.given.End
---| "killed"
---| "deleted"

---@alias alife.given.Failure
---| "unreachable"
---| "no-boat"
---| "target-gone"
---| "timed-out"
---| "forbidden"
---| "stranded"
---| "no-seat"
---| "cannot-board"
---| "no-ground"
---| "no-goods"
---| "no-room"
---| "hostile"
---| "unarmed"
---| "no-ammunition"
---| "out-of-range"
---| "no-target"
---| "out-of-action"
---| "no-base"

---@alias alife.given.Force
---| "infantry"
---| "motorised"
---| "armour"
---| "artillery"
---| "naval"
---| "air"
---| "static"

--- A way between two places, on one map or on two, that takes a fixed time.
---@class alife.given.Gate
--- One end.
---@field ["from"] alife.Position|string|table
--- The other.
---@field ["to"] alife.Position|string|table
--- How long it takes, in world time.
---@field ["time"]? number|string
--- The names of the modes that may pass. If there are none, all may.
---@field ["modes"]? (string|number|boolean)[]|string|number|boolean
--- Whether it leads only from its first end to its second.
---@field ["one_way"]? boolean

---@alias alife.given.Importance
---| "low"
---| "normal"
---| "high"
---| "critical"

--- How a job ended.
---@alias alife.given.JobOutcome
---| "completed"
---| "cancelled"
---| alife.given.JobOutcome.Case

---@class alife.given.JobOutcome.Case
--- Nobody could do it, or finish it.
---@field ["failed"]? alife.given.JobReason

---@alias alife.given.JobReason
---| "unanswered"
---| "none-suitable"
---| "busy"
---| "out-of-range"
---| "no-ammunition"
---| "no-stock"
---| "no-route"
---| "too-dangerous"
---| "friends-near"
---| "not-needed"
---| "forbidden"
---| "no-target"
---| "target-gone"
---| "lost"
---| "interrupted"
---| "timed-out"
---| "no-room"

--- An area kept real for aircraft to attack, while a player is in range of it.
---@class alife.given.KillBox
--- Its centre.
---@field ["place"]? alife.Position|string|table
--- Its radius in metres, up to the settings' greatest; with none, the spawn radius.
---@field ["radius"]? number

--- One kind of thing to draw.
---@alias alife.given.Layer
---| "groups"
---| "spawn-rings"
---| "release-rings"
---| "routes"
---| "fights"
---| "sites"
---| "hordes"
---| "danger"
---| "contacts"
---| "front"
---| "control"

--- The group that an order transports, and where to.
---@class alife.given.Lift
--- The group to fetch, which must be on foot.
---@field ["group"] integer|string|table
--- Where to set it down.
---@field ["to"] alife.Position|string|table
--- How much world time to give it.
---@field ["limit"]? number|string

--- A message to or from a behaviour.
---@class alife.given.Message
--- What kind of message it is.
---@field ["kind"]? string|number|boolean
--- What it says.
---@field ["data"]? any

--- A group to add.
---@class alife.given.NewGroup
--- The template that gives its members and vehicles.
---@field ["template"] string|number|boolean
--- Its side, or a faction of one.
---@field ["faction"] string|number|boolean
--- Where it stands.
---@field ["pose"] alife.Position|string|table
--- Members to use in place of the template's.
---@field ["members"]? (alife.given.NewMember)[]|alife.given.NewMember
--- What stock behaviour should do with it.
---@field ["role"]? string|number|boolean
--- How it fights, if not as its template says.
---@field ["stance"]? alife.given.Stance
--- A name that is unique in the world.
---@field ["key"]? string|number|boolean
--- Why it is created, for the ledger.
---@field ["source"]? alife.given.Source

--- A job to be posted.
---@class alife.given.NewJob
--- The name of the side that asks.
---@field ["side"] string|number|boolean
--- Where it is wanted. For a lift, that is where the group is to be set down.
---@field ["at"] alife.Position|string|table
--- What is wanted.
---@field ["work"] alife.given.Work
--- The group, player or site that asks, if any does.
---@field ["asked_by"]? string|table
--- How urgent it is. Higher ones are listed first.
---@field ["priority"]? integer
--- How long it waits for someone to accept or defer it, if not 10 s of world time.
---@field ["answer_within"]? number|string
--- How long it may last in all, if not its kind's default.
---@field ["limit"]? number|string

--- A member to add.
---@class alife.given.NewMember
--- Its class.
---@field ["class"]? string|number|boolean
--- Its rank, if not its class's.
---@field ["rank"]? integer
--- Its kit, if not its class's.
---@field ["kit"]? string|number|boolean
--- Whether it is a named character, who is downed where another would die.
---@field ["essential"]? boolean
--- A name that is unique in the world.
---@field ["key"]? string|number|boolean
--- Its exact pose, kept until its group moves.
---@field ["post"]? alife.Position|string|table

--- An empty vehicle to add.
---@class alife.given.NewVehicle
--- Its kind.
---@field ["kind"] string|number|boolean
--- Where it stands.
---@field ["pose"] alife.Position|string|table
--- The side that it belongs to.
---@field ["side"]? string|number|boolean
--- Whether it refuses to be boarded.
---@field ["locked"]? boolean
--- A name that is unique in the world.
---@field ["key"]? string|number|boolean

--- Whatever makes sets real: a player's body, a drone, a camera. One player can be several.
---@class alife.given.Observer
--- Its id.
---@field ["id"] integer|string|table
--- Whose share of a pool the sets nearest to it count towards.
---@field ["player"]? integer|string|table
--- What it is.
---@field ["kind"]? alife.given.ObserverKind
--- Where it is.
---@field ["pose"] alife.Position|string|table
--- Metres a second, east and north.
---@field ["velocity"]? alife.Position|number[]
--- The vehicle that it is in, or the unit that it controls, if that is a body of your world.
---@field ["aboard"]? string|table

---@alias alife.given.ObserverKind
---| "foot"
---| "vehicle"
---| "boat"
---| "helicopter"
---| "plane"
---| "drone"
---| "camera"
---| "controlled"
---| "beacon"

--- A task, and the manner of doing it.
---@class alife.given.Order
--- What to do.
---@field ["task"]? alife.given.Task
--- How fast.
---@field ["pace"]? alife.given.Pace
--- How the group fights while this is the order in hand, if not as it otherwise does.
---@field ["stance"]? alife.given.Stance
--- How near is near enough, in metres.
---@field ["radius"]? number
--- Whether it goes to the back of the queue when it is done, which makes a routine.
---@field ["repeats"]? boolean
--- Whether it is dropped when the group next goes from real to virtual.
---@field ["temporary"]? boolean
--- Whether its route goes round what the side remembers as dangerous, even with `routes.memory`
--- off.
---@field ["cautious"]? boolean
--- Whether a chase goes to where the side last saw or heard its target, and not to where that is.
--- It fails once the side has no contact.
---@field ["by_contact"]? boolean

--- How an order ended.
---@alias alife.given.Outcome
---| "completed"
---| "closest"
---| "cancelled"
---| alife.given.Outcome.Case

---@class alife.given.Outcome.Case
--- It could not be done.
---@field ["failed"]? alife.given.Failure

---@alias alife.given.Pace
---| "slow"
---| "normal"
---| "fast"

---@alias alife.given.Part
---| "hull"
---| "engine"
---| "mobility"
---| "turret"
---| "fuel"

---@alias alife.given.Policy
---| "proximity"
---| "manual"
---| "always-real"

--- A question. None changes anything.
---@alias alife.given.Question
---| alife.given.Question.Case

---@class alife.given.Question.Case
--- The clocks, and how many there are and have been.
---@field ["summary"]? alife.given.QuestionSummary
--- A hash of all state, as sixteen hexadecimal digits.
---@field ["state_hash"]? alife.given.QuestionStateHash
--- Work done and work waiting, the behaviours' included.
---@field ["counters"]? alife.given.QuestionCounters
--- The settings whose keys begin with `prefix`.
---@field ["settings"]? alife.given.QuestionSettings
--- The section that the host has attached to saves under a name, if any.
---@field ["attachment"]? alife.given.QuestionAttachment
--- The names of those sections.
---@field ["attachments"]? alife.given.QuestionAttachments
--- How the game ended, if it has a victory and has ended.
---@field ["victory"]? alife.given.QuestionVictory
--- The turn of the script that the frame waits for, if any.
---@field ["turn"]? alife.given.QuestionTurn
--- A number from 0 to 1 that follows from the seed, the world's time, a `purpose` and a `subject`
--- such as an id. Scripts use it in place of their own random numbers.
---@field ["roll"]? alife.given.QuestionRoll
--- The page of the replay that `start_replay` began, as HTML. Recording goes on.
---@field ["replay"]? alife.given.QuestionReplay
--- The maps.
---@field ["maps"]? alife.given.QuestionMaps
--- The sides, with their strengths and relations.
---@field ["sides"]? alife.given.QuestionSides
--- The factions. Each side is one too.
---@field ["factions"]? alife.given.QuestionFactions
--- The classes of member.
---@field ["classes"]? alife.given.QuestionClasses
--- The kinds of vehicle.
---@field ["vehicle_kinds"]? alife.given.QuestionVehicleKinds
--- The templates of groups.
---@field ["templates"]? alife.given.QuestionTemplates
--- One group.
---@field ["group"]? alife.given.QuestionGroup
--- The groups that pass every test that is given, by id. `near` and `radius` go together, and with
--- them the nearest come first.
---@field ["groups"]? alife.given.QuestionGroups
--- One member.
---@field ["member"]? alife.given.QuestionMember
--- One vehicle.
---@field ["vehicle"]? alife.given.QuestionVehicle
--- Every vehicle, or those within `radius` metres of `near`.
---@field ["vehicles"]? alife.given.QuestionVehicles
--- One player.
---@field ["player"]? alife.given.QuestionPlayer
--- Every player who has ever joined.
---@field ["players"]? alife.given.QuestionPlayers
--- The observers.
---@field ["observers"]? alife.given.QuestionObservers
--- Why a group is where it is, and in the state that it is in.
---@field ["explain"]? alife.given.QuestionExplain
--- What a behaviour has dressed a member in, if any has.
---@field ["outfit"]? alife.given.QuestionOutfit
--- The key of something, if it has one.
---@field ["key"]? alife.given.QuestionKey
--- Whatever has a key, if anything does.
---@field ["find"]? alife.given.QuestionFind
--- The host's bytes on something.
---@field ["data"]? alife.given.QuestionData
--- The goods that something holds. It may be a corpse or a wreck.
---@field ["goods"]? alife.given.QuestionGoods
--- The totals of each good.
---@field ["goods_totals"]? alife.given.QuestionGoodsTotals
--- What one of a good weighs, in kilograms.
---@field ["weight"]? alife.given.QuestionWeight
--- What a new group of a template costs.
---@field ["price"]? alife.given.QuestionPrice
--- What a site earns, makes, uses up and wants, and its condition.
---@field ["economy"]? alife.given.QuestionEconomy
--- How many people a site has, and what they think of each side.
---@field ["inhabitants"]? alife.given.QuestionInhabitants
--- A group's part in its timetable, if it has one.
---@field ["routine"]? alife.given.QuestionRoutine
--- What a site asks and offers for one of each good that it trades in.
---@field ["prices"]? alife.given.QuestionPrices
--- What a market asks and offers for so many of a good.
---@field ["quote"]? alife.given.QuestionQuote
--- What a group carries, and its room for goods and passengers.
---@field ["cargo"]? alife.given.QuestionCargo
--- How many more of a good a group can load.
---@field ["room_for"]? alife.given.QuestionRoomFor
--- Every corpse and wreck that has goods, or those within `radius` metres of `near`.
---@field ["loot"]? alife.given.QuestionLoot
--- The corpses and wrecks that virtual fights have left, or those within `radius` metres of `near`.
---@field ["remains"]? alife.given.QuestionRemains
--- Every virtual fight, oldest first.
---@field ["fights"]? alife.given.QuestionFights
--- How a fight between some groups would go, unless either party has nobody who can fight.
---@field ["forecast"]? alife.given.QuestionForecast
--- What a side knows of a group or a player. This question and the seven after it are errors unless
--- the side keeps contacts.
---@field ["contact"]? alife.given.QuestionContact
--- A side's contacts, or those within `radius` metres of `near`, the nearest first.
---@field ["contacts"]? alife.given.QuestionContacts
--- The threat that a side believes to be at a place. 1 is about one squad on the spot.
---@field ["threat"]? alife.given.QuestionThreat
--- The same along straight lines through some places.
---@field ["threat_along"]? alife.given.QuestionThreatAlong
--- Who a side believes controls a place, if anyone does.
---@field ["control"]? alife.given.QuestionControl
--- Where on a map a side believes that its ground meets its enemies'.
---@field ["front_line"]? alife.given.QuestionFrontLine
--- Who a side believes holds each site.
---@field ["known_sites"]? alife.given.QuestionKnownSites
--- How a fight of a side's groups against some of its contacts would go, by what was seen of those.
---@field ["forecast_against"]? alife.given.QuestionForecastAgainst
--- What a group has to shell or strike with, and how soon it could hit a place.
---@field ["ordnance"]? alife.given.QuestionOrdnance
--- The names of the commanders.
---@field ["commanders"]? alife.given.QuestionCommanders
--- What the commander of a name is doing, on what belief, and the missions that it offers.
---@field ["plan"]? alife.given.QuestionPlan
--- One job, until it has ended.
---@field ["job"]? alife.given.QuestionJob
--- The jobs on the board, or those of one side.
---@field ["jobs"]? alife.given.QuestionJobs
--- One site.
---@field ["site"]? alife.given.QuestionSite
--- The sites that pass every test that is given. With `near` and `radius` the nearest come first.
---@field ["sites"]? alife.given.QuestionSites
--- The zones.
---@field ["zones"]? alife.given.QuestionZones
--- Whether a zone forbids something to a side at a place.
---@field ["forbids"]? alife.given.QuestionForbids
--- The gates.
---@field ["gates"]? alife.given.QuestionGates
--- The ambient spawn points.
---@field ["spawn_points"]? alife.given.QuestionSpawnPoints
--- The kill boxes.
---@field ["kill_boxes"]? alife.given.QuestionKillBoxes
--- What the ground is like at a place, unless that is on no map with terrain.
---@field ["ground"]? alife.given.QuestionGround
--- How each species of wildlife is doing.
---@field ["populations"]? alife.given.QuestionPopulations
--- The forage at a place, and within a radius of it.
---@field ["forage"]? alife.given.QuestionForage
--- The edits to the ground that are in force.
---@field ["terrain_edits"]? alife.given.QuestionTerrainEdits
--- The nearest place within `radius` metres where a way of moving can stand and nothing is blocked.
---@field ["standing_near"]? alife.given.QuestionStandingNear
--- Whether a group has a way to the very place.
---@field ["can_reach"]? alife.given.QuestionCanReach
--- Whether nothing hides two poses from each other. Each height is that of the eye or the target.
---@field ["line_of_sight"]? alife.given.QuestionLineOfSight
--- A route, planned at once. It is that of a `group`, from where that is unless `from` says, or of
--- anyone with a `mode` of moving.
---@field ["route"]? alife.given.QuestionRoute
--- One layer of a map as plain shapes, or the part of it within `radius` metres of `near`. With a
--- `side` it has only what that side knows.
---@field ["overlay"]? alife.given.QuestionOverlay
--- The cells that slow a way of moving, as such a layer. A mark's weight is the share of speed
--- lost.
---@field ["route_grid"]? alife.given.QuestionRouteGrid
--- The hordes.
---@field ["hordes"]? alife.given.QuestionHordes
--- The towns and supply caches of the outbreak, if it is on.
---@field ["outbreak"]? alife.given.QuestionOutbreak

---@class alife.given.QuestionAttachment
---@field ["name"]? string|number|boolean

---@class alife.given.QuestionAttachments

---@class alife.given.QuestionCanReach
---@field ["group"] integer|string|table
---@field ["to"] alife.Position|string|table

---@class alife.given.QuestionCargo
---@field ["group"]? integer|string|table

---@class alife.given.QuestionClasses

---@class alife.given.QuestionCommanders

---@class alife.given.QuestionContact
---@field ["side"] string
---@field ["target"] string|table

---@class alife.given.QuestionContacts
---@field ["side"]? string
---@field ["near"]? alife.Position|string|table
---@field ["radius"]? number

---@class alife.given.QuestionControl
---@field ["side"] string
---@field ["at"] alife.Position|string|table

---@class alife.given.QuestionCounters

---@class alife.given.QuestionData
---@field ["entity"]? string|table

---@class alife.given.QuestionEconomy
---@field ["site"]? integer|string|table

---@class alife.given.QuestionExplain
---@field ["group"]? integer|string|table

---@class alife.given.QuestionFactions

---@class alife.given.QuestionFights

---@class alife.given.QuestionFind
---@field ["key"]? string|number|boolean

---@class alife.given.QuestionForage
---@field ["at"]? alife.Position|string|table
---@field ["radius"]? number

---@class alife.given.QuestionForbids
---@field ["ban"] alife.given.Ban
---@field ["side"] string
---@field ["at"] alife.Position|string|table

---@class alife.given.QuestionForecast
---@field ["ours"] (integer|string|table)[]|integer|string|table
---@field ["theirs"] (integer|string|table)[]|integer|string|table

---@class alife.given.QuestionForecastAgainst
---@field ["side"] string
---@field ["ours"] (integer|string|table)[]|integer|string|table
---@field ["theirs"] (string|table)[]|string|table

---@class alife.given.QuestionFrontLine
---@field ["side"]? string
---@field ["map"]? integer|string|table

---@class alife.given.QuestionGates

---@class alife.given.QuestionGoods
---@field ["holder"]? string|table

---@class alife.given.QuestionGoodsTotals

---@class alife.given.QuestionGround
---@field ["at"]? alife.Position|string|table

---@class alife.given.QuestionGroup
---@field ["group"]? integer|string|table

---@class alife.given.QuestionGroups
---@field ["side"]? string
---@field ["faction"]? string|number|boolean
---@field ["force"]? alife.given.Force
---@field ["role"]? string|number|boolean
---@field ["real"]? boolean
---@field ["near"]? alife.Position|string|table
---@field ["radius"]? number

---@class alife.given.QuestionHordes

---@class alife.given.QuestionInhabitants
---@field ["site"]? integer|string|table

---@class alife.given.QuestionJob
---@field ["job"]? integer|string|table

---@class alife.given.QuestionJobs
---@field ["side"]? string

---@class alife.given.QuestionKey
---@field ["entity"]? string|table

---@class alife.given.QuestionKillBoxes

---@class alife.given.QuestionKnownSites
---@field ["side"]? string

---@class alife.given.QuestionLineOfSight
---@field ["from"] alife.Position|string|table
---@field ["to"] alife.Position|string|table

---@class alife.given.QuestionLoot
---@field ["near"]? alife.Position|string|table
---@field ["radius"]? number

---@class alife.given.QuestionMaps

---@class alife.given.QuestionMember
---@field ["member"]? integer|string|table

---@class alife.given.QuestionObservers

---@class alife.given.QuestionOrdnance
---@field ["group"]? integer|string|table
---@field ["at"]? alife.Position|string|table

---@class alife.given.QuestionOutbreak

---@class alife.given.QuestionOutfit
---@field ["member"]? integer|string|table

---@class alife.given.QuestionOverlay
---@field ["layer"]? alife.given.Layer
---@field ["map"]? integer|string|table
---@field ["near"]? alife.Position|string|table
---@field ["radius"]? number
---@field ["side"]? string

---@class alife.given.QuestionPlan
---@field ["commander"]? string|number|boolean

---@class alife.given.QuestionPlayer
---@field ["player"]? integer|string|table

---@class alife.given.QuestionPlayers

---@class alife.given.QuestionPopulations

---@class alife.given.QuestionPrice
---@field ["template"]? string|number|boolean

---@class alife.given.QuestionPrices
---@field ["site"]? integer|string|table

---@class alife.given.QuestionQuote
---@field ["site"] integer|string|table
---@field ["good"] string|number|boolean
---@field ["count"] integer

---@class alife.given.QuestionRemains
---@field ["near"]? alife.Position|string|table
---@field ["radius"]? number

---@class alife.given.QuestionReplay

---@class alife.given.QuestionRoll
---@field ["purpose"]? string|number|boolean
---@field ["subject"]? integer

---@class alife.given.QuestionRoomFor
---@field ["group"] integer|string|table
---@field ["good"] string|number|boolean

---@class alife.given.QuestionRoute
---@field ["to"]? alife.Position|string|table
---@field ["from"]? alife.Position|string|table
---@field ["group"]? integer|string|table
---@field ["mode"]? string|number|boolean
---@field ["has_boat"]? boolean

---@class alife.given.QuestionRouteGrid
---@field ["mode"]? string|number|boolean
---@field ["map"]? integer|string|table
---@field ["near"]? alife.Position|string|table
---@field ["radius"]? number

---@class alife.given.QuestionRoutine
---@field ["group"]? integer|string|table

---@class alife.given.QuestionSettings
---@field ["prefix"]? string|number|boolean

---@class alife.given.QuestionSides

---@class alife.given.QuestionSite
---@field ["site"]? integer|string|table

---@class alife.given.QuestionSites
---@field ["owner"]? string
---@field ["near"]? alife.Position|string|table
---@field ["radius"]? number

---@class alife.given.QuestionSpawnPoints

---@class alife.given.QuestionStandingNear
---@field ["at"]? alife.Position|string|table
---@field ["mode"]? string|number|boolean
---@field ["radius"]? number

---@class alife.given.QuestionStateHash

---@class alife.given.QuestionSummary

---@class alife.given.QuestionTemplates

---@class alife.given.QuestionTerrainEdits

---@class alife.given.QuestionThreat
---@field ["side"] string
---@field ["at"] alife.Position|string|table

---@class alife.given.QuestionThreatAlong
---@field ["side"] string
---@field ["route"] (alife.Position|string|table)[]|alife.Position|string|table

---@class alife.given.QuestionTurn

---@class alife.given.QuestionVehicle
---@field ["vehicle"]? integer|string|table

---@class alife.given.QuestionVehicleKinds

---@class alife.given.QuestionVehicles
---@field ["near"]? alife.Position|string|table
---@field ["radius"]? number

---@class alife.given.QuestionVictory

---@class alife.given.QuestionWeight
---@field ["good"]? string|number|boolean

---@class alife.given.QuestionZones

--- A way to turn some goods into others, a whole batch at a time.
---@class alife.given.Recipe
--- The goods that one batch uses up.
---@field ["takes"]? table<string, integer>
--- The goods that one batch makes.
---@field ["gives"]? table<string, integer>
--- The most batches in an hour.
---@field ["rate"]? number

--- The host's word on one real body. What is left out stays as it was.
---@class alife.given.Report
--- The member or the vehicle.
---@field ["body"] string|table
--- The appearance of it that its spawn request named.
---@field ["incarnation"] integer|string|table
--- Where it is.
---@field ["pose"]? alife.Position|string|table
--- A member's health, or what is left of a vehicle's hull, from 0, which is death, to 1.
---@field ["health"]? number
--- The rounds that it carries.
---@field ["ammunition"]? integer
--- How full a vehicle's tank is, from 0 to 1.
---@field ["fuel"]? number
--- The damage to each part of a vehicle, from 0 to 1.
---@field ["damage"]? table<string, number>
--- What hangs on each of a vehicle's pylons.
---@field ["pylons"]? (string|number|boolean)[]|string|number|boolean
--- The host's own bytes.
---@field ["data"]? string|integer[]
--- Whether a member is on foot or in a vehicle.
---@field ["seat"]? alife.given.Seat
--- Whether it is fighting.
---@field ["alert"]? boolean
--- Whether it must stay real for now.
---@field ["active"]? boolean
--- Who hurt it.
---@field ["attacker"]? string|table
--- That it was killed, or deleted by the host.
---@field ["end"]? alife.given.End

--- The host's answer to a `Request`.
---@alias alife.given.RequestAnswer
---| "done"
---| "failed"
---| "blocked"
---| alife.given.RequestAnswer.Case

---@class alife.given.RequestAnswer.Case
--- The body should appear here instead.
---@field ["moved"]? alife.Position|string|table
--- How a new vehicle came to rest.
---@field ["settled"]? alife.given.RequestAnswerSettled

---@class alife.given.RequestAnswerSettled
--- Whether it is under the ground.
---@field ["underground"] boolean
--- The share of damage, from 0 to 1, that it has taken since it spawned.
---@field ["damage"] number

--- Something that a script wants real.
---@class alife.given.ScriptClaim
--- A group, a member or a vehicle.
---@field ["entity"]? string|table
--- It counts as this important, or as its own importance if that is higher.
---@field ["importance"]? alife.given.Importance

--- What a script is called, and when it has a turn. It also has one in its first tick, after a
--- restart, and when it has been sent a message.
---@class alife.given.ScriptDefinition
--- Its name in saves, leases and messages, which must not change.
---@field ["name"]? string|number|boolean
--- It has a turn after each tick in which one of these happens. A key in one stands for whatever
--- has it then.
---@field ["events"]? (string|table)[]|string|table
--- It has a turn this often.
---@field ["every"]? number|string
--- Whether its times are on the host's clock, which runs while the world is paused. An activator's
--- should be.
---@field ["on_host_clock"]? boolean
--- Whether it may task a group that has orders from the host or the scenario.
---@field ["overrules_host"]? boolean
--- How much host time something stays claimed after the script leaves it out of its `claims`.
---@field ["linger"]? number|string

--- What a script has a group doing.
---@class alife.given.ScriptErrand
--- The group.
---@field ["group"]? integer|string|table
--- A few words, such as `taking Mosta`. With none, the group has no errand any more.
---@field ["text"]? string|number|boolean

---@alias alife.given.Seat
---| "afoot"
---| alife.given.Seat.Case

---@class alife.given.Seat.Case
---@field ["aboard"]? integer|string|table

--- A patch of a map, in metres.
---@alias alife.given.Shape
---| alife.given.Shape.Case

---@class alife.given.Shape.Case
--- A disc.
---@field ["circle"]? alife.given.ShapeCircle
--- A strip with round ends, such as a wall or a bridge.
---@field ["line"]? alife.given.ShapeLine
--- A rectangle.
---@field ["rectangle"]? alife.given.Bounds

---@class alife.given.ShapeCircle
--- Its middle.
---@field ["centre"] alife.Position|string|table
--- Its radius.
---@field ["radius"] number

---@class alife.given.ShapeLine
--- One end of its middle.
---@field ["from"] alife.Position|string|table
--- The other.
---@field ["to"] alife.Position|string|table
--- From edge to edge.
---@field ["width"] number

--- A place where players count as online but activate no horde.
---@alias alife.given.Shelter
---| alife.given.Shelter.Case

---@class alife.given.Shelter.Case
--- It shelters everyone, and no member of a horde appears in it.
---@field ["safe_zone"]? alife.given.Area
--- It shelters its own players.
---@field ["territory"]? alife.given.ShelterTerritory

---@class alife.given.ShelterTerritory
--- Where it is.
---@field ["area"] alife.given.Area
--- The ids of the players whose territory it is.
---@field ["players"] (integer)[]|integer

---@alias alife.given.Sink
---| "deleted"
---| "retired"
---| "expired"
---| "population"

--- A place that matters.
---@class alife.given.SiteDefinition
--- What commands and saves call it.
---@field ["name"] string|number|boolean
--- Its centre.
---@field ["at"] alife.Position|string|table
--- The name of its map, if not the first.
---@field ["map"]? string|number|boolean
--- Its radius in metres.
---@field ["radius"]? number
--- What it is, in the host's words: `town`, `outpost`, `stash`.
---@field ["kind"]? string|number|boolean
--- The side that holds it.
---@field ["owner"]? string|number|boolean
--- The goods in it.
---@field ["stock"]? table<string, integer>
--- How many of each good it gains in an hour.
---@field ["income"]? table<string, number>
--- How it turns goods into others.
---@field ["recipes"]? (alife.given.Recipe)[]|alife.given.Recipe
--- How many of each good it uses up in an hour.
---@field ["upkeep"]? table<string, number>
--- How many of each good it wants to have in stock.
---@field ["wants"]? table<string, integer>
--- The stock of each good at which it stops earning and making more.
---@field ["storage"]? table<string, integer>
--- How many people live in it.
---@field ["population"]? integer
--- What its people think of each side, from −1 to 1. They start at 0 with any other.
---@field ["attitudes"]? table<string, number>

--- What ends a skip before its time is up.
---@class alife.given.SkipStops
--- It stops after the tick in which any of these happens.
---@field ["events"]? (string|table)[]|string|table
--- It stops when a hostile group is within so many metres of a player who is online.
---@field ["enemy_within"]? number
--- The one player whom that is for. With none, it is for all.
---@field ["player"]? integer|string|table

---@alias alife.given.Source
---| "placed"
---| "handed-over"
---| "replacement"
---| "spawn-point"
---| "horde"
---| "risen"
---| "born"
---| "immigrated"
---| "population"

--- A spot that makes one group, once, when an observer comes near and its pool has room.
---@class alife.given.SpawnPoint
--- Where.
---@field ["place"] alife.Position|string|table
--- The side or faction of the group.
---@field ["faction"] string|number|boolean
--- The templates to pick from, each with its weight.
---@field ["templates"] table<string, number>
--- The group's terms, whose radius and pool are the point's too.
---@field ["terms"]? alife.given.SpawnTerms

--- The terms on which a group or a vehicle spawns.
---@class alife.given.SpawnTerms
--- The pool that it counts against, if not the main one.
---@field ["pool"]? string|number|boolean
--- The source whose guards apply, if not those of the settings.
---@field ["source"]? string|number|boolean
--- Who spawns first, and who gives way.
---@field ["importance"]? alife.given.Importance
--- What makes it real.
---@field ["policy"]? alife.given.Policy
--- The metres within which an observer claims it, if not the observer's own radius.
---@field ["radius"]? number
--- The metres beyond which it is released, if not the radius times the release factor.
---@field ["release_radius"]? number
--- Whether it is retired if a player walks up to it while it is virtual.
---@field ["retire_when_reached"]? boolean

---@alias alife.given.Stance
---| "engage"
---| "hold-fire"
---| "ambush"
---| "push-through"
---| "flee"

--- Something that groups may notice.
---@class alife.given.Stimulus
--- What sort of thing.
---@field ["kind"]? alife.given.StimulusKind
--- Where.
---@field ["at"] alife.Position|string|table
--- How far it carries, in metres, through gates too.
---@field ["range"] number
--- Who caused it.
---@field ["by"]? string|table

---@alias alife.given.StimulusKind
---| "noise"
---| "gunfire"
---| "pickup"

--- What to shell or strike. A place, a point or an entity converts to it.
---@alias alife.given.Target
---| alife.given.Target.Case

---@class alife.given.Target.Case
--- A place, whoever is there.
---@field ["place"]? alife.Position|string|table
--- An enemy, wherever the side believes it to be at each shot.
---@field ["contact"]? string|table

--- What a group is to do. The functions of `Order` make each.
---@alias alife.given.Task
---| "unload"
---| alife.given.Task.Case

---@class alife.given.Task.Case
--- Go to a place.
---@field ["move"]? alife.given.TaskMove
--- Stay put for so much world time.
---@field ["hold"]? alife.given.TaskHold
--- Stay put until this time of day.
---@field ["hold_until"]? alife.given.TaskHoldUntil
--- Go round these places. It ends only with a lap that finds another order queued behind it.
---@field ["patrol"]? alife.given.TaskPatrol
--- Go to a site and stay there, until another order is queued behind this one.
---@field ["garrison"]? alife.given.TaskGarrison
--- Go to a vehicle and get in.
---@field ["board"]? alife.given.TaskBoard
--- Follow a group, member, vehicle or player until it is caught.
---@field ["chase"]? alife.given.TaskChase
--- Keep near a group, member, vehicle or player, as a recruit or an escort does.
---@field ["follow"]? alife.given.TaskFollow
--- Go to a holder and take as many of its goods as fit.
---@field ["load"]? alife.given.Consignment
--- Go to a holder and give it cargo.
---@field ["deliver"]? alife.given.Consignment
--- Fetch a group, wait until it is aboard, carry it to a place and set it down.
---@field ["transport"]? alife.given.Lift
--- Fire shells at a place or a contact, from where the group stands.
---@field ["shell"]? alife.given.TaskShell
--- Fly to a place or a contact and make passes over it, and then go to rearm.
---@field ["strike"]? alife.given.TaskStrike
--- Go to a base and take on shells or bombs.
---@field ["rearm"]? alife.given.TaskRearm

---@class alife.given.TaskBoard
---@field ["vehicle"]? integer|string|table

---@class alife.given.TaskChase
--- Whom to follow.
---@field ["target"]? string|table
--- How much world time to give it.
---@field ["limit"]? number|string

---@class alife.given.TaskFollow
--- Whom to keep near.
---@field ["target"]? string|table
--- For how much world time.
---@field ["limit"]? number|string

---@class alife.given.TaskGarrison
---@field ["site"]? integer|string|table

---@class alife.given.TaskHold
--- For how long.
---@field ["span"]? number|string

---@class alife.given.TaskHoldUntil
---@field ["time"]? number|string

---@class alife.given.TaskMove
---@field ["to"]? alife.Position|string|table

---@class alife.given.TaskPatrol
---@field ["places"]? (alife.Position|string|table)[]|alife.Position|string|table

---@class alife.given.TaskRearm
--- The base.
---@field ["site"]? integer|string|table

---@class alife.given.TaskShell
--- What to hit.
---@field ["target"]? alife.given.Target
--- How many in all. With 0, six from each gun.
---@field ["rounds"]? integer

---@class alife.given.TaskStrike
--- What to hit.
---@field ["target"]? alife.given.Target
--- How many. With 0, as many as it has ordnance for.
---@field ["passes"]? integer

--- What a script leaves behind at the end of its turn.
---@class alife.given.TurnResult
--- All that it must remember, which is its section of a save. With none, that stays as it was.
---@field ["state"]? any
--- It has one more turn after so long, in place of any that it asked for in this way before.
---@field ["wake_in"]? number|string
--- Events of its own, which go out in the next tick.
---@field ["emit"]? (alife.given.Message|string)[]|alife.given.Message|string
--- Everything that it wants real now. What it leaves out is released. With no list, nothing
--- changes.
---@field ["claims"]? (alife.given.ScriptClaim)[]|alife.given.ScriptClaim
--- What it has groups doing, for `explain`.
---@field ["errands"]? (alife.given.ScriptErrand)[]|alife.given.ScriptErrand

--- What a job asks for at its place. A function of the same name makes each.
---@alias alife.given.Work
---| alife.given.Work.Case

---@class alife.given.Work.Case
--- Shell the place.
---@field ["shelling"]? alife.given.WorkShelling
--- Strike the place from the air.
---@field ["air_strike"]? alife.given.WorkAirStrike
--- Fetch a group, and carry it to the place.
---@field ["lift"]? alife.given.WorkLift
--- Bring goods to the place.
---@field ["goods"]? alife.given.WorkGoods
--- Send more groups to the place.
---@field ["reinforcements"]? alife.given.WorkReinforcements
--- Anything else, such as a mission for a player. Whoever posts it says when it is done.
---@field ["mission"]? alife.given.WorkMission

---@class alife.given.WorkAirStrike
--- How many passes. With 0, whoever answers chooses.
---@field ["passes"]? integer
--- An enemy to hit in place of the place, wherever the side believes it to be. It names the side's
--- contact, which may outlast the enemy itself.
---@field ["contact"]? string|table

---@class alife.given.WorkGoods
--- The good's name.
---@field ["good"] string|number|boolean
--- How many.
---@field ["count"] integer
--- Who is to have them, if not the site at the place.
---@field ["holder"]? string|table

---@class alife.given.WorkLift
--- Who is to ride.
---@field ["group"]? integer|string|table

---@class alife.given.WorkMission
--- What is to be done, in the poster's words: `take`, `escort`, `scout`.
---@field ["name"]? string|number|boolean
--- What it concerns. It becomes none when that is gone, and the job goes on.
---@field ["about"]? string|table

---@class alife.given.WorkReinforcements
--- Their template. With none, whoever answers chooses.
---@field ["template"]? string|number|boolean
--- How many groups.
---@field ["groups"]? integer

---@class alife.given.WorkShelling
--- How many rounds in all. With 0, whoever answers chooses.
---@field ["rounds"]? integer
--- An enemy to hit in place of the place, wherever the side believes it to be. It names the side's
--- contact, which may outlast the enemy itself.
---@field ["contact"]? string|table

--- A circle that forbids something.
---@class alife.given.Zone
--- Its centre.
---@field ["centre"] alife.Position|string|table
--- Its radius in metres.
---@field ["radius"] number
--- What it forbids.
---@field ["bans"] (alife.given.Ban)[]|alife.given.Ban
--- The sides that it binds; all of them if empty.
---@field ["sides"]? (string|number|boolean)[]|string|number|boolean

---@alias alife.Activity
---| "idle"
---| "planning"
---| "travelling"
---| "holding"
---| "stalled"
---| "riding"
---| "engaged"

--- Work done and work waiting.
---@class alife.AllCounters
--- The runtime's.
---@field ["runtime"] alife.Counters
--- The behaviours', each as `name.counter`.
---@field ["behaviours"] table<string, integer>

--- The answer to the question of the same name.
---@alias alife.Answer
---| alife.Answer.Case

---@class alife.Answer.Case
--- The clocks, and how many there are and have been.
---@field ["summary"]? alife.Summary
--- A hash of all state, as sixteen hexadecimal digits.
---@field ["state_hash"]? string
--- Work done and work waiting, the behaviours' included.
---@field ["counters"]? alife.AllCounters
--- The settings whose keys begin with `prefix`.
---@field ["settings"]? (alife.SettingInfo)[]
--- The section that the host has attached to saves under a name, if any.
---@field ["attachment"]? alife.Attachment
--- The names of those sections.
---@field ["attachments"]? (string)[]
--- How the game ended, if it has a victory and has ended.
---@field ["victory"]? alife.GameResult
--- The turn of the script that the frame waits for, if any.
---@field ["turn"]? alife.Turn
--- A number from 0 to 1 that follows from the seed, the world's time, a `purpose` and a `subject`
--- such as an id. Scripts use it in place of their own random numbers.
---@field ["roll"]? number
--- The page of the replay that `start_replay` began, as HTML. Recording goes on.
---@field ["replay"]? string
--- The maps.
---@field ["maps"]? (alife.MapInfo)[]
--- The sides, with their strengths and relations.
---@field ["sides"]? (alife.SideInfo)[]
--- The factions. Each side is one too.
---@field ["factions"]? (alife.FactionDefinition)[]
--- The classes of member.
---@field ["classes"]? (alife.ClassDefinition)[]
--- The kinds of vehicle.
---@field ["vehicle_kinds"]? (alife.VehicleDefinition)[]
--- The templates of groups.
---@field ["templates"]? (alife.TemplateDefinition)[]
--- One group.
---@field ["group"]? alife.GroupInfo
--- The groups that pass every test that is given, by id. `near` and `radius` go together, and with
--- them the nearest come first.
---@field ["groups"]? (integer)[]
--- One member.
---@field ["member"]? alife.MemberInfo
--- One vehicle.
---@field ["vehicle"]? alife.VehicleInfo
--- Every vehicle, or those within `radius` metres of `near`.
---@field ["vehicles"]? (integer)[]
--- One player.
---@field ["player"]? alife.PlayerInfo
--- Every player who has ever joined.
---@field ["players"]? (alife.PlayerInfo)[]
--- The observers.
---@field ["observers"]? (alife.Observer)[]
--- Why a group is where it is, and in the state that it is in.
---@field ["explain"]? alife.GroupExplanation
--- What a behaviour has dressed a member in, if any has.
---@field ["outfit"]? alife.Outfit
--- The key of something, if it has one.
---@field ["key"]? string
--- Whatever has a key, if anything does.
---@field ["find"]? alife.Entity
--- The host's bytes on something.
---@field ["data"]? string
--- The goods that something holds. It may be a corpse or a wreck.
---@field ["goods"]? table<string, integer>
--- The totals of each good.
---@field ["goods_totals"]? table<string, alife.GoodsTotal>
--- What one of a good weighs, in kilograms.
---@field ["weight"]? number
--- What a new group of a template costs.
---@field ["price"]? integer
--- What a site earns, makes, uses up and wants, and its condition.
---@field ["economy"]? alife.EconomyInfo
--- How many people a site has, and what they think of each side.
---@field ["inhabitants"]? alife.Inhabitants
--- A group's part in its timetable, if it has one.
---@field ["routine"]? alife.Routine
--- What a site asks and offers for one of each good that it trades in.
---@field ["prices"]? (alife.Price)[]
--- What a market asks and offers for so many of a good.
---@field ["quote"]? alife.Quote
--- What a group carries, and its room for goods and passengers.
---@field ["cargo"]? alife.CargoInfo
--- How many more of a good a group can load.
---@field ["room_for"]? integer
--- Every corpse and wreck that has goods, or those within `radius` metres of `near`.
---@field ["loot"]? (alife.Loot)[]
--- The corpses and wrecks that virtual fights have left, or those within `radius` metres of `near`.
---@field ["remains"]? (alife.Remains)[]
--- Every virtual fight, oldest first.
---@field ["fights"]? (alife.FightInfo)[]
--- How a fight between some groups would go, unless either party has nobody who can fight.
---@field ["forecast"]? alife.Forecast
--- What a side knows of a group or a player. This question and the seven after it are errors unless
--- the side keeps contacts.
---@field ["contact"]? alife.ContactInfo
--- A side's contacts, or those within `radius` metres of `near`, the nearest first.
---@field ["contacts"]? (alife.ContactInfo)[]
--- The threat that a side believes to be at a place. 1 is about one squad on the spot.
---@field ["threat"]? number
--- The same along straight lines through some places.
---@field ["threat_along"]? alife.RouteThreat
--- Who a side believes controls a place, if anyone does.
---@field ["control"]? string
--- Where on a map a side believes that its ground meets its enemies'.
---@field ["front_line"]? (alife.FrontSegment)[]
--- Who a side believes holds each site.
---@field ["known_sites"]? (alife.KnownOwner)[]
--- How a fight of a side's groups against some of its contacts would go, by what was seen of those.
---@field ["forecast_against"]? alife.Forecast
--- What a group has to shell or strike with, and how soon it could hit a place.
---@field ["ordnance"]? alife.OrdnanceInfo
--- The names of the commanders.
---@field ["commanders"]? (string)[]
--- What the commander of a name is doing, on what belief, and the missions that it offers.
---@field ["plan"]? alife.Plan
--- One job, until it has ended.
---@field ["job"]? alife.Job
--- The jobs on the board, or those of one side.
---@field ["jobs"]? (alife.Job)[]
--- One site.
---@field ["site"]? alife.SiteInfo
--- The sites that pass every test that is given. With `near` and `radius` the nearest come first.
---@field ["sites"]? (alife.SiteInfo)[]
--- The zones.
---@field ["zones"]? (alife.ZoneInfo)[]
--- Whether a zone forbids something to a side at a place.
---@field ["forbids"]? boolean
--- The gates.
---@field ["gates"]? (alife.Gate)[]
--- The ambient spawn points.
---@field ["spawn_points"]? (alife.SpawnPointInfo)[]
--- The kill boxes.
---@field ["kill_boxes"]? (alife.KillBoxInfo)[]
--- What the ground is like at a place, unless that is on no map with terrain.
---@field ["ground"]? alife.Ground
--- How each species of wildlife is doing.
---@field ["populations"]? (alife.Population)[]
--- The forage at a place, and within a radius of it.
---@field ["forage"]? alife.Forage
--- The edits to the ground that are in force.
---@field ["terrain_edits"]? (alife.Edit)[]
--- The nearest place within `radius` metres where a way of moving can stand and nothing is blocked.
---@field ["standing_near"]? alife.Position
--- Whether a group has a way to the very place.
---@field ["can_reach"]? boolean
--- Whether nothing hides two poses from each other. Each height is that of the eye or the target.
---@field ["line_of_sight"]? boolean
--- A route, planned at once. It is that of a `group`, from where that is unless `from` says, or of
--- anyone with a `mode` of moving.
---@field ["route"]? alife.RouteInfo
--- One layer of a map as plain shapes, or the part of it within `radius` metres of `near`. With a
--- `side` it has only what that side knows.
---@field ["overlay"]? alife.Overlay
--- The cells that slow a way of moving, as such a layer. A mark's weight is the share of speed
--- lost.
---@field ["route_grid"]? alife.Overlay
--- The hordes.
---@field ["hordes"]? (alife.HordeInfo)[]
--- The towns and supply caches of the outbreak, if it is on.
---@field ["outbreak"]? alife.OutbreakInfo

--- A circle on a map.
---@class alife.Area
--- Its centre.
---@field ["centre"] alife.Position
--- Its radius in metres.
---@field ["radius"] number

--- A section of the host's own in a save.
---@class alife.Attachment
--- The version that the host gave it.
---@field ["version"] integer
--- Its bytes.
---@field ["data"] string

--- A site's attitude to a side has passed 0.5, which is friendly, or −0.5, which is hostile.
---@class alife.AttitudeChanged
--- The site.
---@field ["site"] integer
--- The side.
---@field ["side"] string
--- The attitude now, from −1 to 1.
---@field ["attitude"] number
--- Where the site is.
---@field ["at"] alife.Position

--- What a group's side knows around it, and what its enemies know of it.
---@class alife.Awareness
--- The threat that its side believes to be where it is, if the side keeps contacts.
---@field ["threat"]? number
--- Its side's three nearest contacts within 3 km, the nearest first.
---@field ["knows_of"] (alife.ContactSummary)[]
--- Each side's contact on it.
---@field ["known_by"] (alife.ContactSummary)[]

---@alias alife.Ban
---| "fighting"
---| "spawning"
---| "entry"

--- A behaviour or a script announced an event of its own.
---@class alife.BehaviourEvent
--- Its name.
---@field ["from"] string
--- What kind of event it is, in its own words.
---@field ["kind"] string
--- The event.
---@field ["data"]? any

--- The key, data and goods that something had when it left the world.
---@class alife.Belongings
--- Its key, which is now free for another.
---@field ["key"]? string
--- The host's bytes on it.
---@field ["data"] string
--- The goods that it held.
---@field ["goods"] table<string, integer>
--- Who got those goods: a corpse, a wreck, or the group that it merged into.
---@field ["goods_holder"]? alife.Entity

--- A herd had young, out of every observer's sight.
---@class alife.Born
--- The name of its species.
---@field ["species"] string
--- The herd.
---@field ["group"] integer
--- How many were born.
---@field ["count"] integer
--- Where.
---@field ["at"] alife.Position

--- A rectangle with its sides east and north.
---@class alife.Bounds
--- Its south-west corner.
---@field ["low"] alife.Position
--- Its north-east corner.
---@field ["high"] alife.Position

--- What became of a supply cache.
---@alias alife.CacheChange
---| "hidden"
---| "found"
---| "emptied"
---| "gone"
---| alife.CacheChange.Case

---@class alife.CacheChange.Case
--- It shows on the map like this from now on.
---@field ["marked"]? alife.Marker

--- A supply cache.
---@class alife.CacheInfo
--- The site of its town.
---@field ["town"]? integer
--- Where it is.
---@field ["at"] alife.Position
--- What it was filled with.
---@field ["items"] (alife.Item)[]
--- Whether a player has found it.
---@field ["is_found"] boolean
--- Whether all has been taken.
---@field ["is_emptied"] boolean
--- How a map should show it.
---@field ["marker"] alife.Marker

--- What a group carries, and what more it could.
---@class alife.CargoInfo
--- The goods that it holds itself and in its vehicles.
---@field ["goods"] table<string, integer>
--- The weight that it can carry when empty, in kilograms.
---@field ["capacity"] number
--- How many passengers it can take.
---@field ["free_seats"] integer
--- How far it can drive before a tank is empty, in metres, if it burns fuel.
---@field ["fuel_range"]? number

--- What an edit does within its shape. Where edits overlap, the later one wins.
---@alias alife.Change
---| "block"
---| "clear"
---| "destroy-bridge"
---| "build-bridge"

--- Who claims a set.
---@alias alife.Claimant
---| "pin"
---| "policy"
---| alife.Claimant.Case

---@class alife.Claimant.Case
--- An observer.
---@field ["observer"]? alife.ClaimantObserver
--- The activator of that name.
---@field ["activator"]? string
--- The handed-in claim with that key.
---@field ["claim"]? integer

---@class alife.ClaimantObserver
--- Which.
---@field ["id"] integer
--- The metres to it at its last scan.
---@field ["distance"] number

--- A kind of member.
---@class alife.ClassDefinition
--- What commands and saves call it.
---@field ["name"] string
--- The combat unit that it fights as, if not the one of its own name.
---@field ["unit"]? string
--- Its marching speed on the best ground, in metres a second.
---@field ["speed"] number
--- Its way of moving.
---@field ["mode"] string
--- Its rank. The highest leads.
---@field ["rank"] integer
--- What the host dresses it in.
---@field ["kit"] string
--- A full load of ammunition, in rounds.
---@field ["ammunition"] integer
--- The magazine that it carries; with none it shares no ammunition.
---@field ["magazine"]? string
--- The weight of goods that it can carry, in kilograms.
---@field ["capacity"] number
--- What it adds to a group's price. Its refills and healing cost shares of this.
---@field ["price"] integer

--- The goods that an order loads or delivers, and the other party.
---@class alife.Consignment
--- Who gives or gets them: a site, group, member, vehicle or player, or a corpse or a wreck.
---@field ["holder"] alife.Entity
--- The one good to move. With none, all are moved in the order of their names.
---@field ["good"]? string
--- The most to move. With none, as many as there are and as fit.
---@field ["count"]? integer
--- How much world time to give it.
---@field ["limit"] number

--- What a side knows of one enemy group or hostile player. It may be out of date, and the target
--- may be dead.
---@class alife.Contact
--- The group or the player.
---@field ["target"] alife.Entity
--- Its side. A player may have none.
---@field ["side"]? string
--- Where it was.
---@field ["place"] alife.Position
--- How it was moving, in metres a second east and north.
---@field ["velocity"] alife.Position
--- Whether it was in the air.
---@field ["airborne"] boolean
--- When it was last seen or heard; while it is in sight, when it was last seen to change.
---@field ["seen"] number
--- Whether a group has it in sight, so that it does not age. What a friend's group sees is as old
--- as `world.knowledge.share_delay`.
---@field ["in_sight"] boolean
--- How it was last noticed.
---@field ["source"] alife.ContactSource
--- The side that noticed it: the one that holds this contact, or a friend.
---@field ["noticed_by"] string
--- How far from `place` it may have been even then, in metres.
---@field ["error"] number
--- How fast that distance grows while it is out of sight, in metres a second.
---@field ["drift"] number
--- When it is dropped if it stays out of sight. It means nothing while it is in sight.
---@field ["expires"] number
--- What was seen of its strength, unless it has only ever been heard.
---@field ["strength"]? alife.Strength

---@alias alife.ContactEnd
---| "faded"
---| "cleared"
---| "gone"
---| "peace"

--- A contact, with what time has made of it.
---@class alife.ContactInfo
--- What was seen or heard.
---@field ["contact"] alife.Contact
--- How far from its place the target may be by now, in metres.
---@field ["radius"] number
--- How much to trust it, from 1 down to a quarter.
---@field ["confidence"] number
--- Whether it is in sight or was a moment ago.
---@field ["is_current"] boolean

---@alias alife.ContactSource
---| "seen"
---| "heard"
---| "reported"

--- One contact, in brief.
---@class alife.ContactSummary
--- The name of the side that holds it.
---@field ["known_to"] string
--- Whom it is on.
---@field ["target"] alife.Entity
--- How it was last noticed.
---@field ["source"] alife.ContactSource
--- Whether it is in sight.
---@field ["in_sight"] boolean
--- For how long it has been out of sight and hearing.
---@field ["age"] number
--- How far its place is from the explained group, in metres. None is on another map.
---@field ["distance"]? number

--- Whoever gives commands: the host, a commander of its own, or stock behaviour.
---@class alife.Controller
---@field ["name"] string
---@field ["stock"] boolean

--- Work done and work waiting, for each system.
---@class alife.Counters
--- Orders, movement and meetings.
---@field ["world"] alife.WorldCounters
--- Routes.
---@field ["routes"] alife.RouteCounters
--- Routes asked for and not yet planned.
---@field ["route_backlog"] integer
--- Work units spent on beginning fights and on their rounds.
---@field ["fight_work"] integer
--- Meetings that wait their turn, and fights with a round that is overdue.
---@field ["fight_backlog"] integer
--- The spawn lifecycle.
---@field ["spawn"] alife.SpawnCounters
--- Sets in the spawn queue.
---@field ["spawn_backlog"] integer
--- Commands of behaviours that the world refused.
---@field ["commands_refused"] integer
--- Work units that were charged to behaviours' budgets.
---@field ["behaviour_work"] integer
--- Events that were dropped unread.
---@field ["events_dropped"] integer

--- The mean damage of a shot, from 0 to 1,000. A total equal to a unit's toughness kills it.
---@class alife.DamageDefinition
--- Against `Armour::Infantry`.
---@field ["infantry"]? number
--- Against `Armour::Soft`.
---@field ["soft"]? number
--- Against `Armour::Light`.
---@field ["light"]? number
--- Against `Armour::Heavy`.
---@field ["heavy"]? number
--- Against `Armour::Air`.
---@field ["air"]? number

---@alias alife.Decision
---| "distant"
---| "held"
---| "undermanned"
---| "given-up"
---| "not-hostile"
---| "attacking"
---| "scouting"
---| "too-strong"
---| "unreachable"
---| "too-costly"
---| "forbidden"

--- The last herd of a species on a map died or left.
---@class alife.DiedOut
--- The name of the species.
---@field ["species"] string
--- Where that herd was.
---@field ["at"] alife.Position

---@alias alife.Diversion
---| "rout"
---| "withdrawal"
---| "hunt"
---| "return"
---| "landing"
---| "lift"
---| "rearm"
---| "flight"
---| "pursuit"

--- Why a `Claim` ended.
---@alias alife.DropReason
---| "expired"
---| "no-slot-in-time"
---| "no-room"
---| "nobody-near"
---| "gone"
---| "dismissed"

--- What a site earns, makes, uses up and wants. Rates are by the hour of world time.
---@class alife.Economy
--- How many of each good it gains in an hour.
---@field ["income"] table<string, number>
--- How it turns goods into others.
---@field ["recipes"] (alife.Recipe)[]
--- How many of each good it uses up in an hour.
---@field ["upkeep"] table<string, number>
--- How many of each good it wants to have in stock.
---@field ["wants"] table<string, integer>
--- The stock of each good at which it stops earning and making more.
---@field ["storage"] table<string, integer>

--- A site's economy, and how it is going.
---@class alife.EconomyInfo
--- What it earns, makes, uses up and wants, as it could be set again.
---@field ["economy"] alife.Economy
--- Its condition, from 0, which is ruined, to 1.
---@field ["condition"] number
--- Whether it has failed to pay its upkeep, and has not been relieved since.
---@field ["is_short"] boolean

--- A change to part of a map.
---@class alife.Edit
--- Which map.
---@field ["map"] integer
--- What happens.
---@field ["change"] alife.Change
--- Where.
---@field ["shape"] alife.Shape
--- How many metres a block rises above the ground. It hides what is behind it up to there; at the
--- default of 0 it hides nothing.
---@field ["height"] number

--- Why a horde ends.
---@alias alife.EndReason
---| "expired"
---| "all-dead"
---| "failures"
---| "dismissed"

--- Something that happened.
---@alias alife.Event
---| "relations_changed"
---| "zones_changed"
---| "skip_ended"
---| "horde_paused"
---| "horde_resumed"
---| alife.Event.Case

---@class alife.Event.Case
--- A group was created, with its members and vehicles, or split off from another.
---@field ["group_added"]? alife.EventGroupAdded
--- A group lost its last member. `by` is who killed that member.
---@field ["group_gone"]? alife.EventGroupGone
--- A member joined a group from outside the world.
---@field ["member_added"]? alife.EventMemberAdded
--- A member changed group.
---@field ["transferred"]? alife.EventTransferred
--- A member died, aboard a vehicle or not. `force` is that of the vehicle.
---@field ["killed"]? alife.EventKilled
--- A member left the world without dying.
---@field ["member_removed"]? alife.EventMemberRemoved
--- An essential member fell where another would have died.
---@field ["downed"]? alife.EventDowned
--- A group has a new leader.
---@field ["leader_changed"]? alife.EventLeaderChanged
--- A command, or recovery, changed a group's side, stance or truce, or a member's or a vehicle's
--- state. A load that applies an edit to a site tells of it so too.
---@field ["changed"]? alife.EventChanged
--- An empty vehicle was created.
---@field ["vehicle_added"]? alife.EventVehicleAdded
--- A vehicle was destroyed or removed. `group` is who drove it.
---@field ["vehicle_gone"]? alife.EventVehicleGone
--- Some of a group, or else a player, got into or out of a vehicle.
---@field ["reseated"]? alife.EventReseated
--- A group that was riding is on foot.
---@field ["set_down"]? alife.EventSetDown
--- A vehicle's tank is empty.
---@field ["out_of_fuel"]? alife.EventOutOfFuel
--- A group was put somewhere else: by a command, or because it could not stand where it was.
---@field ["teleported"]? alife.EventTeleported
--- A group came out of a gate.
---@field ["crossed"]? alife.EventCrossed
--- A group reached where its order led, or a point of its patrol.
---@field ["arrived"]? alife.EventArrived
--- An order was completed, failed or was cancelled.
---@field ["order_ended"]? alife.EventOrderEnded
--- A group came as near as it can, and holds there with its order unfinished.
---@field ["stalled"]? alife.EventStalled
--- A real group's waypoints changed.
---@field ["rerouted"]? alife.EventRerouted
--- A group's nearest hostile within range is now `other`.
---@field ["met"]? alife.EventMet
--- A group's last hostile left its range.
---@field ["parted"]? alife.EventParted
--- A site changed hands, or was left to nobody.
---@field ["captured"]? alife.EventCaptured
--- A lease ran out.
---@field ["lease_ended"]? alife.EventLeaseEnded
--- The host took a group, which is now real.
---@field ["taken"]? alife.EventTaken
--- The host gave a group back.
---@field ["released"]? alife.EventReleased
--- A fight, or a real enemy, began to hold a group.
---@field ["engaged"]? alife.EventEngaged
--- A fight, or a real enemy, let a group go.
---@field ["disengaged"]? alife.EventDisengaged
--- A group broke off to do something that it was not told, such as run away.
---@field ["diverted"]? alife.EventDiverted
--- Something happened that groups may notice.
---@field ["stimulus"]? alife.Stimulus
--- A command added a site.
---@field ["site_added"]? alife.EventSiteAdded
--- A site was removed.
---@field ["site_removed"]? alife.EventSiteRemoved
--- The last of a site's goods were taken.
---@field ["site_emptied"]? alife.EventSiteEmptied
--- A corpse or a wreck has no goods any more. `expired` is what was left when its time ran out, and
--- is empty if all were taken.
---@field ["loot_gone"]? alife.EventLootGone
--- A job is open for anyone to take up: it is new, or all who answered it are gone.
---@field ["job_posted"]? alife.EventJobPosted
--- Someone serves a job, but for this reason cannot yet.
---@field ["job_deferred"]? alife.EventJobDeferred
--- These groups or players answer a job, and are expected at that time.
---@field ["job_accepted"]? alife.EventJobAccepted
--- A job ended, with so much of it `done` by these `answerers`.
---@field ["job_ended"]? alife.EventJobEnded
--- A side has a new contact, sees one that it had only heard, or finds one again after a minute or
--- more. `at` is where it believes the target to be.
---@field ["contact_found"]? alife.EventContactFound
--- A side no longer has a contact, which it last believed to be `at` a place.
---@field ["contact_ended"]? alife.EventContactEnded
--- A command, or a contact that faded, added to a side's memory of danger.
---@field ["danger_marked"]? alife.EventDangerMarked
--- A group took goods on board. `site` is `from`, if that is a site.
---@field ["loaded"]? alife.EventLoaded
--- A group handed cargo over. `site` is `to`, if that is a site.
---@field ["delivered"]? alife.EventDelivered
--- A site could not pay its upkeep, for lack of this good.
---@field ["site_short"]? alife.EventSiteShort
--- A site that was short pays its upkeep again.
---@field ["site_relieved"]? alife.EventSiteRelieved
--- A gun fired, or an aircraft let go. The shot `lands` at that time about the place of its `aim`,
--- with a standard deviation of `scatter` metres. `kind` is the vehicle's, as a position in
--- `World::vehicle_kinds`.
---@field ["fired"]? alife.EventFired
--- The host confirmed a spawn. `nearest_observer` is in metres, as of the request.
---@field ["spawned"]? alife.EventSpawned
--- The host confirmed the removal of a body that lives on as data.
---@field ["despawned"]? alife.EventDespawned
--- An attempt to spawn a body came to nothing. It will be made again.
---@field ["spawn_failed"]? alife.EventSpawnFailed
--- One of the host's claims ended without being released. `entity` is the first of those that spawn
--- together with the one claimed.
---@field ["claim_dropped"]? alife.EventClaimDropped
--- Two virtual groups began to fight. Others may join them.
---@field ["fight_started"]? alife.EventFightStarted
--- A virtual fight is over, passed to the host, or became part of another. `groups` is all who took
--- part, and `holders` the sides that were left on the field. `winner` is the first of those that
--- beat an enemy group. `losses` has each side that took part, and is empty for a fight that became
--- part of another, which counts them.
---@field ["fight_ended"]? alife.EventFightEnded
--- A shell or a bomb landed, on screen or off. The vehicle `by` fired it, and may be gone.
---@field ["impact"]? alife.EventImpact
--- A skip was cut short, with this much time `left`. Its end is told as that of any other.
---@field ["skip_stopped"]? alife.EventSkipStopped
--- The host said that a player died, aboard a vehicle or not. `by_group` is the killer's group.
--- Only a script hears of it.
---@field ["player_died"]? alife.EventPlayerDied
--- The host said that a dead player lives again. Only a script hears of it.
---@field ["player_respawned"]? alife.EventPlayerRespawned
--- An attempt started no horde.
---@field ["horde_skipped"]? alife.SkipReason
--- A horde has its location and its slots, and begins to form.
---@field ["horde_started"]? alife.EventHordeStarted
--- One try at adding a member came to nothing.
---@field ["horde_spawn_failed"]? alife.EventHordeSpawnFailed
--- A horde's last member was created, and its lifetime has begun.
---@field ["horde_formed"]? alife.EventHordeFormed
--- A horde is gone, and its slots are free.
---@field ["horde_ended"]? alife.EventHordeEnded
--- Something to show every player.
---@field ["horde_notice"]? alife.EventHordeNotice
--- A dead member or player has risen as a new member.
---@field ["rose"]? alife.EventRose
--- A town has fallen, for good.
---@field ["town_fell"]? alife.EventTownFell
--- Something became of a supply cache.
---@field ["cache"]? alife.EventCache
--- The game has been won, or drawn.
---@field ["victory"]? alife.GameResult
--- One of the commands of a scenario's event was refused. The rest are still given.
---@field ["event_failed"]? alife.TriggerFailed
--- A commander has begun an operation.
---@field ["operation_started"]? alife.OperationStarted
--- An operation has entered a phase, its first included.
---@field ["phase_began"]? alife.PhaseBegan
--- An operation is over.
---@field ["operation_ended"]? alife.OperationEnded
--- A commander has put a mission for players on the board of jobs. Take it up with `accept_job`.
---@field ["mission_offered"]? alife.MissionOffered
--- A mission is over, by what has really happened.
---@field ["mission_ended"]? alife.MissionEnded
--- A herd had young, out of every observer's sight.
---@field ["born"]? alife.Born
--- Some of a herd died of hunger.
---@field ["starved"]? alife.Starved
--- Predators caught up with a herd.
---@field ["prey_attacked"]? alife.PreyAttacked
--- The last herd of a species on a map died or left.
---@field ["died_out"]? alife.DiedOut
--- A herd came from beyond a map on which its species had died out.
---@field ["immigrated"]? alife.Immigrated
--- A group set off for an entry of its timetable.
---@field ["routine_changed"]? alife.RoutineChanged
--- A site's attitude to a side has passed 0.5, which is friendly, or −0.5, which is hostile.
---@field ["attitude_changed"]? alife.AttitudeChanged
--- Goods were sold for money. Either the buyer or the seller is the market.
---@field ["traded"]? alife.Traded
--- A caravan gave up its money, and as much of its cargo as the robbers could carry.
---@field ["robbed"]? alife.Robbed
--- A behaviour or a script announced an event of its own.
---@field ["behaviour"]? alife.BehaviourEvent

---@class alife.EventArrived
---@field ["group"] integer
---@field ["order"] integer
---@field ["at"] alife.Position

---@class alife.EventCache
---@field ["site"] integer
---@field ["at"] alife.Position
---@field ["change"] alife.CacheChange

---@class alife.EventCaptured
---@field ["site"] integer
---@field ["side"]? string
---@field ["from"]? string

---@class alife.EventChanged
---@field ["entity"] alife.Entity

---@class alife.EventClaimDropped
---@field ["entity"] alife.Entity
---@field ["key"] integer
---@field ["reason"] alife.DropReason
---@field ["owner"]? string

---@class alife.EventContactEnded
---@field ["side"] string
---@field ["target"] alife.Entity
---@field ["at"] alife.Position
---@field ["reason"] alife.ContactEnd

---@class alife.EventContactFound
---@field ["side"] string
---@field ["target"] alife.Entity
---@field ["at"] alife.Position
---@field ["source"] alife.ContactSource

---@class alife.EventCrossed
---@field ["group"] integer
---@field ["from"] alife.Position
---@field ["at"] alife.Position

---@class alife.EventDangerMarked
---@field ["side"] string
---@field ["at"] alife.Position
---@field ["weight"] number

---@class alife.EventDelivered
---@field ["group"] integer
---@field ["to"] alife.Entity
---@field ["site"]? integer
---@field ["good"] string
---@field ["count"] integer
---@field ["at"] alife.Position

---@class alife.EventDespawned
---@field ["body"] alife.Entity
---@field ["group"]? integer
---@field ["at"] alife.Position

---@class alife.EventDisengaged
---@field ["group"] integer

---@class alife.EventDiverted
---@field ["group"] integer
---@field ["order"] integer
---@field ["reason"] alife.Diversion

---@class alife.EventDowned
---@field ["group"] integer
---@field ["member"] integer
---@field ["by"]? alife.Entity
---@field ["by_group"]? integer
---@field ["by_side"]? string
---@field ["by_kind"]? string

---@class alife.EventEngaged
---@field ["group"] integer

---@class alife.EventFightEnded
---@field ["fight"] integer
---@field ["groups"] (integer)[]
---@field ["at"] alife.Position
---@field ["holders"] string[]
---@field ["winner"]? string
---@field ["losses"] (alife.FightLosses)[]

---@class alife.EventFightStarted
---@field ["fight"] integer
---@field ["groups"] (integer)[]
---@field ["at"] alife.Position

---@class alife.EventFired
---@field ["group"] integer
---@field ["vehicle"] integer
---@field ["side"] string
---@field ["kind"] integer
---@field ["from"] alife.Position
---@field ["aim"] alife.Position
---@field ["scatter"] number
---@field ["lands"] number

---@class alife.EventGroupAdded
---@field ["group"] integer

---@class alife.EventGroupGone
---@field ["group"] integer
---@field ["side"] string
---@field ["at"] alife.Position
---@field ["fate"] alife.Fate
---@field ["by"]? alife.Entity
---@field ["by_group"]? integer
---@field ["by_side"]? string
---@field ["by_kind"]? string
---@field ["belongings"] alife.Belongings

---@class alife.EventHordeEnded
--- Which horde.
---@field ["horde"] integer
--- Its location's name.
---@field ["location"] string
--- The members that were created.
---@field ["size"] integer
--- Why it ended.
---@field ["reason"] alife.EndReason

---@class alife.EventHordeFormed
--- Which horde.
---@field ["horde"] integer
--- Its location's name.
---@field ["location"] string
--- The members that were created.
---@field ["size"] integer

---@class alife.EventHordeNotice
--- Which horde.
---@field ["horde"] integer
--- What to say.
---@field ["notice"] alife.HordeNotice
--- The location's name, if the settings give it away.
---@field ["location"]? string

---@class alife.EventHordeSpawnFailed
--- Which horde.
---@field ["horde"] integer
--- Why. When no spot would do, this is the fault of the last one tried.
---@field ["cause"] alife.SpawnFailure

---@class alife.EventHordeStarted
--- Which horde.
---@field ["horde"] integer
--- Its location's name.
---@field ["location"] string
--- The members that it will have.
---@field ["size"] integer

---@class alife.EventImpact
---@field ["at"] alife.Position
---@field ["radius"] number
---@field ["by"] integer
---@field ["group"] integer
---@field ["side"] string

---@class alife.EventJobAccepted
---@field ["job"] integer
---@field ["answerers"] (alife.Entity)[]
---@field ["expected"] number

---@class alife.EventJobDeferred
---@field ["job"] integer
---@field ["reason"] alife.JobReason

---@class alife.EventJobEnded
---@field ["job"] integer
---@field ["side"] string
---@field ["kind"] alife.JobKind
---@field ["at"] alife.Position
---@field ["outcome"] alife.JobOutcome
---@field ["done"] integer
---@field ["answerers"] (alife.Entity)[]

---@class alife.EventJobPosted
---@field ["job"] integer
---@field ["side"] string
---@field ["kind"] alife.JobKind
---@field ["at"] alife.Position

---@class alife.EventKilled
---@field ["group"] integer
---@field ["member"] integer
---@field ["side"] string
---@field ["at"] alife.Position
---@field ["class"] string
---@field ["aboard"]? integer
---@field ["force"] alife.Force
---@field ["by"]? alife.Entity
---@field ["by_group"]? integer
---@field ["by_side"]? string
---@field ["by_kind"]? string
---@field ["belongings"] alife.Belongings

---@class alife.EventLeaderChanged
---@field ["group"] integer
---@field ["leader"] integer

---@class alife.EventLeaseEnded
---@field ["group"] integer

---@class alife.EventLoaded
---@field ["group"] integer
---@field ["from"] alife.Entity
---@field ["site"]? integer
---@field ["good"] string
---@field ["count"] integer
---@field ["at"] alife.Position

---@class alife.EventLootGone
---@field ["holder"] alife.Entity
---@field ["at"] alife.Position
---@field ["expired"] table<string, integer>

---@class alife.EventMemberAdded
---@field ["group"] integer
---@field ["member"] integer
---@field ["source"] alife.Source

---@class alife.EventMemberRemoved
---@field ["group"] integer
---@field ["member"] integer
---@field ["at"] alife.Position
---@field ["aboard"]? integer
---@field ["sink"] alife.Sink
---@field ["belongings"] alife.Belongings

---@class alife.EventMet
---@field ["group"] integer
---@field ["other"] integer
---@field ["distance"] number

---@class alife.EventOrderEnded
---@field ["group"] integer
---@field ["order"] integer
---@field ["outcome"] alife.Outcome

---@class alife.EventOutOfFuel
---@field ["vehicle"] integer

---@class alife.EventParted
---@field ["group"] integer

---@class alife.EventPlayerDied
---@field ["player"] integer
---@field ["at"]? alife.Position
---@field ["aboard"]? integer
---@field ["by"]? alife.Entity
---@field ["by_group"]? integer

---@class alife.EventPlayerRespawned
---@field ["player"] integer

---@class alife.EventReleased
---@field ["group"] integer

---@class alife.EventRerouted
---@field ["group"] integer

---@class alife.EventReseated
---@field ["vehicle"] integer
---@field ["group"]? integer

---@class alife.EventRose
---@field ["victim"] alife.Entity
---@field ["member"] integer
---@field ["group"] integer
---@field ["at"] alife.Position

---@class alife.EventSetDown
---@field ["group"] integer

---@class alife.EventSiteAdded
---@field ["site"] integer

---@class alife.EventSiteEmptied
---@field ["site"] integer

---@class alife.EventSiteRelieved
---@field ["site"] integer

---@class alife.EventSiteRemoved
---@field ["site"] integer

---@class alife.EventSiteShort
---@field ["site"] integer
---@field ["good"] string

---@class alife.EventSkipStopped
---@field ["reason"] alife.SkipStop
---@field ["left"] number

---@class alife.EventSpawnFailed
---@field ["body"] alife.Entity
---@field ["hindrance"] alife.Hindrance

---@class alife.EventSpawned
---@field ["body"] alife.Entity
---@field ["group"]? integer
---@field ["at"] alife.Position
---@field ["nearest_observer"]? number
---@field ["first"] boolean
---@field ["incarnation"] integer

---@class alife.EventStalled
---@field ["group"] integer
---@field ["order"] integer

---@class alife.EventTaken
---@field ["group"] integer

---@class alife.EventTeleported
---@field ["group"] integer
---@field ["from"] alife.Position
---@field ["at"] alife.Position

---@class alife.EventTownFell
---@field ["site"] integer
---@field ["cause"] alife.Fall

---@class alife.EventTransferred
---@field ["member"] integer
---@field ["from"] integer
---@field ["to"] integer

---@class alife.EventVehicleAdded
---@field ["vehicle"] integer

---@class alife.EventVehicleGone
---@field ["vehicle"] integer
---@field ["kind"] string
---@field ["group"]? integer
---@field ["side"]? string
---@field ["at"] alife.Position
---@field ["fate"] alife.Fate
---@field ["by"]? alife.Entity
---@field ["by_group"]? integer
---@field ["by_side"]? string
---@field ["by_kind"]? string
---@field ["belongings"] alife.Belongings

--- Why a group is where it is, and in the state that it is in. It prints as a few lines of text.
---@class alife.Explanation
--- Which group.
---@field ["group"] integer
--- Its template, faction and size, in words.
---@field ["description"] string
--- Where it is.
---@field ["place"] alife.Position
--- What it is doing.
---@field ["activity"] alife.Activity
--- Its orders, the one in hand first.
---@field ["orders"] (alife.Order)[]
--- What it does about an enemy.
---@field ["stance"] alife.Stance
--- How far it has dug in, from 0 to 1.
---@field ["dug_in"] number
--- Why it took up the order in hand, if nobody gave it that.
---@field ["diversion"]? alife.Diversion
--- The goods that it, its members and its vehicles hold, by name.
---@field ["goods"] table<string, integer>
--- What each behaviour has it doing, in words.
---@field ["errands"] (string)[]
--- The jobs that it asked for, answers or is the subject of.
---@field ["jobs"] (alife.Job)[]
--- The shells or bombs that it has left, if it can carry any.
---@field ["shots"]? integer
--- Whether it circles, since it has no route and cannot hover.
---@field ["is_circling"] boolean
--- The metres of route left to its next goal.
---@field ["route_left"] number
--- The virtual fight that it is in.
---@field ["fight"]? integer
--- The real enemy that it has halted before.
---@field ["faces"]? integer
--- The group that carries it.
---@field ["carrier"]? integer
--- Who has leased it.
---@field ["controller"]? string
--- For how much longer it is kept out of virtual fights.
---@field ["truce"]? number
--- The enemy in range that a wall or water keeps it from fighting.
---@field ["kept_from"]? integer
--- What its side knows around it, and what its enemies know of it.
---@field ["awareness"] alife.Awareness
--- Its stage in the spawn lifecycle, who claims it and what it waits for.
---@field ["spawn"] alife.SpawnExplanation

--- A body of groups within a side, with rules of its own.
---@class alife.FactionDefinition
--- What commands and saves call it.
---@field ["name"] string
--- Its side.
---@field ["side"] string
--- Whether its infantry can find a boat for a crossing.
---@field ["boats"] boolean
--- Whether its members are civilians.
---@field ["civilian"] boolean
--- The combat unit that all its members fight as, whatever their class.
---@field ["unit"]? string

---@alias alife.Failure
---| "unreachable"
---| "no-boat"
---| "target-gone"
---| "timed-out"
---| "forbidden"
---| "stranded"
---| "no-seat"
---| "cannot-board"
---| "no-ground"
---| "no-goods"
---| "no-room"
---| "hostile"
---| "unarmed"
---| "no-ammunition"
---| "out-of-range"
---| "no-target"
---| "out-of-action"
---| "no-base"

--- The rule by which a town fell.
---@alias alife.Fall
---| "depopulated"
---| "besieged"
---| "entered"

---@alias alife.Fate
---| "destroyed"
---| "removed"
---| "merged"

--- A virtual fight.
---@class alife.FightInfo
--- Its id.
---@field ["id"] integer
--- Where it began.
---@field ["at"] alife.Position
--- When.
---@field ["started"] number
--- The groups that are in it.
---@field ["groups"] (integer)[]
--- How many fired in its last round.
---@field ["firing"] integer

--- What one side lost in a virtual fight.
---@class alife.FightLosses
--- Which side.
---@field ["side"] string
--- Its members who were killed.
---@field ["killed"] integer
--- Its vehicles that were destroyed.
---@field ["wrecked"] integer
--- Its groups that broke or were left with nobody standing.
---@field ["groups_beaten"] integer

--- A shape on a map, in metres.
---@alias alife.Figure
---| alife.Figure.Case

---@class alife.Figure.Case
--- A point, to draw at any size.
---@field ["dot"]? alife.Position
--- A circle.
---@field ["circle"]? alife.FigureCircle
--- A straight line.
---@field ["line"]? alife.FigureLine
--- A rectangle with its sides east and north.
---@field ["rectangle"]? alife.FigureRectangle

---@class alife.FigureCircle
--- Its middle.
---@field ["centre"] alife.Position
--- Its radius.
---@field ["radius"] number

---@class alife.FigureLine
--- Where it starts.
---@field ["from"] alife.Position
--- Where it ends.
---@field ["to"] alife.Position

---@class alife.FigureRectangle
--- Its south-west corner.
---@field ["low"] alife.Position
--- Its north-east corner.
---@field ["high"] alife.Position

--- The forage in an area.
---@class alife.Forage
--- What grows mostly on open ground.
---@field ["grass"] alife.ForageStock
--- What grows mostly in woods.
---@field ["browse"] alife.ForageStock

--- One kind of forage in an area.
---@class alife.ForageStock
--- The rations that stand now.
---@field ["standing"] number
--- The rations that would stand if nothing grazed.
---@field ["capacity"] number
--- The rations that it yields in a day under steady grazing, and so how many animals with an
--- appetite of 1 it bears.
---@field ["daily_yield"] number

---@alias alife.Force
---| "infantry"
---| "motorised"
---| "armour"
---| "artillery"
---| "naval"
---| "air"
---| "static"

--- What to expect of a fight.
---@class alife.Forecast
--- The chance that we alone hold the field.
---@field ["win"] number
--- The chance that they do.
---@field ["loss"] number
--- How many of our members and vehicles are expected to fall.
---@field ["our_losses"] number
--- How many of theirs.
---@field ["their_losses"] number
--- How long it is expected to last.
---@field ["duration"] number

--- One straight piece of a front line. The side's own ground is on its left.
---@class alife.FrontSegment
--- Where it starts.
---@field ["from"] alife.Position
--- Where it ends.
---@field ["to"] alife.Position

--- The game has been won, or drawn.
---@class alife.GameResult
--- The sides that have won. With none, it is a draw.
---@field ["winners"] (string)[]
--- How.
---@field ["reason"] alife.VictoryReason
--- When.
---@field ["time"] number

--- A way between two places, on one map or on two, that takes a fixed time.
---@class alife.Gate
--- One end.
---@field ["from"] alife.Position
--- The other.
---@field ["to"] alife.Position
--- How long it takes, in world time.
---@field ["time"] number
--- The names of the modes that may pass. If there are none, all may.
---@field ["modes"] (string)[]
--- Whether it leads only from its first end to its second.
---@field ["one_way"] boolean

--- The totals of one good. `created` is always `used + destroyed + held`.
---@class alife.GoodsTotal
--- Given by a command, or a site's first stock, income or recipes.
---@field ["created"] integer
--- Taken away by a command, or spent on upkeep, recipes, refills and new groups.
---@field ["used"] integer
--- Removed from the world with their holder, or expired.
---@field ["destroyed"] integer
--- The part of `destroyed` that lay with a corpse or a wreck until its time ran out.
---@field ["expired"] integer
--- In the world now, loot included.
---@field ["held"] integer

--- What the ground is like at one place.
---@class alife.Ground
--- Its height in metres.
---@field ["height"] number
--- The metres that it rises for each metre in the steepest direction.
---@field ["slope"] number
--- The metres of water over it, under a bridge too.
---@field ["depth"] number
--- Whether trees cover it.
---@field ["is_wooded"] boolean
--- Whether houses and yards cover it.
---@field ["is_built_up"] boolean
--- Whether a road, a bridge, a tunnel or a ford is there.
---@field ["is_road"] boolean

--- Why a group is where it is, and in the state that it is in.
---@class alife.GroupExplanation
--- In a few lines for people, with places in the map's metres.
---@field ["text"] string
--- As data.
---@field ["facts"] alife.Explanation

--- A group.
---@class alife.GroupInfo
--- Its id.
---@field ["id"] integer
--- Its key.
---@field ["key"]? string
--- Its template.
---@field ["template"] string
--- Its side.
---@field ["side"] string
--- Its faction.
---@field ["faction"] string
--- What behaviours should do with it.
---@field ["role"]? string
--- What kind of force it is.
---@field ["force"] alife.Force
--- Its way of moving.
---@field ["mode"] string
--- How it meets an enemy now.
---@field ["stance"] alife.Stance
--- Where it is.
---@field ["pose"] alife.Position
--- How it is moving.
---@field ["velocity"] alife.Position
--- Its speed on the best ground, in metres a second.
---@field ["speed"] number
--- What it is doing.
---@field ["activity"] alife.Activity
--- Where it is in the spawn lifecycle.
---@field ["stage"] alife.Stage
--- Whether the host owns it.
---@field ["is_real"] boolean
--- Whether a fight, or a real enemy, holds it.
---@field ["is_engaged"] boolean
--- Whether it is in the air.
---@field ["is_airborne"] boolean
--- Whether any of it is on its feet.
---@field ["can_act"] boolean
--- Its leader.
---@field ["leader"] integer
--- Its members.
---@field ["members"] (integer)[]
--- The vehicles that it drives.
---@field ["vehicles"] (integer)[]
--- The group that carries it.
---@field ["carrier"]? integer
--- The groups that it carries.
---@field ["passengers"] (integer)[]
--- Its orders, the one in hand first.
---@field ["orders"] (alife.QueuedOrder)[]
--- Why it took up the order in hand, if nobody gave it that.
---@field ["diversion"]? alife.Diversion
--- Where that order leads.
---@field ["goal"]? alife.Position
--- The rest of the way there.
---@field ["waypoints"] (alife.Waypoint)[]
--- Its nearest hostile within its meeting range.
---@field ["nearest_enemy"]? integer
--- Who has leased it.
---@field ["controller"]? string
--- When that lease ends.
---@field ["lease_ends"]? number
--- Until when it is kept out of virtual fights.
---@field ["truce_ends"]? number
--- How thirsty it is, from 0 to 1.
---@field ["thirst"] number

--- A body that the host already has.
---@class alife.HandedOver
--- The member or the vehicle.
---@field ["body"] alife.Entity
--- What the host's reports on it must name.
---@field ["incarnation"] integer

--- Why a spawn is held back.
---@alias alife.Hindrance
---| "pop-in"
---| "too-near"
---| "in-sight"
---| "vetoed"
---| "forbidden"
---| "no-spot"
---| "host-failed"
---| "timed-out"
---| "no-room"
---| "too-large"
---| "retired"

--- What keeps an unclaimed set real.
---@alias alife.Hold
---| "player-aboard"
---| "airborne"
---| "active"
---| "minimum"
---| "recent-claim"
---| "player-got-out"
---| "player-died"
---| "still-fighting"

--- A horde.
---@class alife.HordeInfo
--- Its id.
---@field ["id"] integer
--- The name of the location where it formed.
---@field ["location"] string
--- The ground that it covers.
---@field ["area"] alife.Area
--- How many members it is to have.
---@field ["size"] integer
--- Those that it has.
---@field ["members"] (integer)[]
--- How far it has got.
---@field ["phase"] alife.HordePhase
--- Whether it moves as data, out of every player's range.
---@field ["is_roaming"] boolean

--- What a notice says.
---@alias alife.HordeNotice
---| "appeared"
---| "leaving"

--- How far through its life a horde is.
---@alias alife.HordePhase
---| "forming"
---| alife.HordePhase.Case

---@class alife.HordePhase.Case
--- All have been created.
---@field ["formed"]? alife.HordePhaseFormed
--- Its members are being removed.
---@field ["ending"]? alife.EndReason

---@class alife.HordePhaseFormed
--- When its lifetime runs out, unless it lasts until all are dead.
---@field ["expires"]? number

--- A herd came from beyond a map on which its species had died out.
---@class alife.Immigrated
--- The name of the species.
---@field ["species"] string
--- How many came.
---@field ["count"] integer
--- Where they are.
---@field ["at"] alife.Position

---@alias alife.Importance
---| "low"
---| "normal"
---| "high"
---| "critical"

--- The people of a site.
---@class alife.Inhabitants
--- How many are at home.
---@field ["population"] integer
--- How many more have been drawn out for observers, and will return.
---@field ["drawn"] integer
--- What they think of each side, by its name, from −1 to 1.
---@field ["attitudes"] table<string, number>

--- Some of one thing.
---@class alife.Item
--- The game's name for it.
---@field ["class"] string
--- How many, or 0 for as many as its class has by default.
---@field ["quantity"] integer
--- From 0, ruined, to 100, new.
---@field ["condition"] number

--- A job on the board. It prints as one line of text.
---@class alife.Job
--- Its id.
---@field ["id"] integer
--- The side that asks.
---@field ["side"] string
--- Where it is wanted.
---@field ["at"] alife.Position
--- What is wanted.
---@field ["work"] alife.Work
--- The group, player or site that asked, for as long as that is in the world.
---@field ["asked_by"]? alife.Entity
--- How urgent it is.
---@field ["priority"] integer
--- The host or the behaviour that posted it.
---@field ["posted_by"] alife.Controller
--- When it was posted.
---@field ["posted_at"] number
--- How long it waits for an answer, each time that it is open.
---@field ["answer_within"] number
--- When it ends if nothing more is heard. That is the deadline, unless it is open.
---@field ["lapses_at"] number
--- When it ends at the latest.
---@field ["deadline"] number
--- How far it has got.
---@field ["stage"] alife.JobStage
--- The host or the behaviour that has accepted or deferred it.
---@field ["taken_by"]? alife.Controller
--- The groups and players that are doing it.
---@field ["answerers"] (alife.Entity)[]
--- When they are expected at the place, or their first shell is.
---@field ["expected"]? number
--- How much is done: rounds, passes, goods or groups.
---@field ["done"] integer
--- Why nobody is doing it, if anyone has said.
---@field ["reason"]? alife.JobReason

---@alias alife.JobKind
---| "shelling"
---| "air-strike"
---| "lift"
---| "goods"
---| "reinforcements"
---| "mission"

--- How a job ended.
---@alias alife.JobOutcome
---| "completed"
---| "cancelled"
---| alife.JobOutcome.Case

---@class alife.JobOutcome.Case
--- Nobody could do it, or finish it.
---@field ["failed"]? alife.JobReason

---@alias alife.JobReason
---| "unanswered"
---| "none-suitable"
---| "busy"
---| "out-of-range"
---| "no-ammunition"
---| "no-stock"
---| "no-route"
---| "too-dangerous"
---| "friends-near"
---| "not-needed"
---| "forbidden"
---| "no-target"
---| "target-gone"
---| "lost"
---| "interrupted"
---| "timed-out"
---| "no-room"

---@alias alife.JobStage
---| "open"
---| "deferred"
---| "accepted"

--- An area kept real for aircraft to attack, while a player is in range of it.
---@class alife.KillBox
--- Its centre.
---@field ["place"] alife.Position
--- Its radius in metres, up to the settings' greatest; with none, the spawn radius.
---@field ["radius"]? number

--- A kill box, with its key.
---@class alife.KillBoxInfo
--- Its key.
---@field ["key"] integer
--- The kill box, as it could be set again.
---@field ["kill_box"] alife.KillBox

--- Who a side believes holds a site.
---@class alife.KnownOwner
--- The site.
---@field ["site"] integer
--- Its owner, when the side last knew.
---@field ["owner"]? string

--- The group that an order transports, and where to.
---@class alife.Lift
--- The group to fetch, which must be on foot.
---@field ["group"] integer
--- Where to set it down.
---@field ["to"] alife.Position
--- How much world time to give it.
---@field ["limit"] number

--- So many groups and members.
---@class alife.Load
--- Groups. A vehicle is none.
---@field ["groups"] integer
--- Members.
---@field ["members"] integer

--- Goods that lie with a corpse or a wreck. They stay under the id that it had, so `World::goods`
--- reads them and `move_goods` takes them.
---@class alife.Loot
--- The dead member or the destroyed vehicle.
---@field ["holder"] alife.Entity
--- Where it fell.
---@field ["at"] alife.Position
--- When the goods that are still there expire.
---@field ["until"] number

--- A map.
---@class alife.MapInfo
--- Its number.
---@field ["id"] integer
--- Its name.
---@field ["name"] string
--- Its extent from west to east, in metres.
---@field ["width"] number
--- Its extent from south to north.
---@field ["height"] number

--- A figure, and what to colour it by.
---@class alife.Mark
--- What to draw.
---@field ["figure"] alife.Figure
--- Whose it is.
---@field ["side"]? string
--- The group, site or player that it stands for.
---@field ["subject"]? alife.Entity
--- How strongly to draw it, from 0 to 1.
---@field ["weight"] number

--- How a cache shows on the map.
---@alias alife.Marker
---| "hidden"
---| "stocked"
---| "emptied"

--- A member.
---@class alife.MemberInfo
--- Its id.
---@field ["id"] integer
--- Its key.
---@field ["key"]? string
--- Its group.
---@field ["group"] integer
--- Its class.
---@field ["class"] string
--- Its rank.
---@field ["rank"] integer
--- Its kit.
---@field ["kit"] string
--- Its health, from 0 to 1.
---@field ["health"] number
--- The rounds that it carries.
---@field ["ammunition"] integer
--- Whether it is a named character, who is downed where another would die.
---@field ["is_essential"] boolean
--- Where it is.
---@field ["pose"] alife.Position
--- The vehicle that it is in.
---@field ["aboard"]? integer
--- Its appearance in the host, if it is real.
---@field ["incarnation"]? integer

--- A message to or from a behaviour.
---@class alife.Message
--- What kind of message it is.
---@field ["kind"] string
--- What it says.
---@field ["data"]? any

--- A mission is over, by what has really happened.
---@class alife.MissionEnded
--- The commander's side.
---@field ["side"] string
--- What it asked for.
---@field ["kind"] alife.MissionKind
--- The site or the group that it was about.
---@field ["about"] alife.Entity
--- How it ended.
---@field ["outcome"] alife.JobOutcome
--- The players and groups that had accepted it, if any had.
---@field ["answerers"] (alife.Entity)[]
--- Its job.
---@field ["job"] integer
--- The commander's name.
---@field ["commander"] string

--- A mission that is on offer or under way. Its job says who has accepted it, and until when it
--- lasts.
---@class alife.MissionInfo
--- Its job.
---@field ["job"] integer
--- What it asks for.
---@field ["kind"] alife.MissionKind
--- The site or the group that it is about.
---@field ["about"] alife.Entity
--- Where the side now believes that to be.
---@field ["at"] alife.Position
--- What it asks for, in a few words.
---@field ["text"] string

---@alias alife.MissionKind
---| "take"
---| "hold"
---| "escort"
---| "destroy"
---| "silence"
---| "scout"

--- A commander has put a mission for players on the board of jobs. Take it up with `accept_job`.
---@class alife.MissionOffered
--- The commander's side.
---@field ["side"] string
--- What it asks for.
---@field ["kind"] alife.MissionKind
--- The site or the group that it is about.
---@field ["about"] alife.Entity
--- Where that is believed to be.
---@field ["at"] alife.Position
--- Its job.
---@field ["job"] integer
--- The commander's name.
---@field ["commander"] string

--- Whatever makes sets real: a player's body, a drone, a camera. One player can be several.
---@class alife.Observer
--- Its id.
---@field ["id"] integer
--- Whose share of a pool the sets nearest to it count towards.
---@field ["player"]? integer
--- What it is.
---@field ["kind"] alife.ObserverKind
--- Where it is.
---@field ["pose"] alife.Position
--- Metres a second, east and north.
---@field ["velocity"] alife.Position
--- The vehicle that it is in, or the unit that it controls, if that is a body of your world.
---@field ["aboard"]? alife.Entity

---@alias alife.ObserverKind
---| "foot"
---| "vehicle"
---| "boat"
---| "helicopter"
---| "plane"
---| "drone"
---| "camera"
---| "controlled"
---| "beacon"

--- An operation is over.
---@class alife.OperationEnded
--- The commander's side.
---@field ["side"] string
--- What it was for.
---@field ["kind"] alife.OperationKind
--- The site that it was at or near.
---@field ["site"] integer
--- Those who were still in it.
---@field ["groups"] (integer)[]
--- How it ended.
---@field ["outcome"] alife.OperationOutcome
--- The commander's name.
---@field ["commander"] string
--- Its number among that commander's operations.
---@field ["operation"] integer
--- Its goal.
---@field ["at"] alife.Position
--- How many of its members were killed.
---@field ["killed"] integer

--- An operation that is under way.
---@class alife.OperationInfo
--- Its number among its commander's operations.
---@field ["operation"] integer
--- What it is for.
---@field ["kind"] alife.OperationKind
--- The site that it is at or near.
---@field ["site"] integer
--- Its goal.
---@field ["at"] alife.Position
--- How far it has got.
---@field ["phase"] alife.Phase
--- When that phase ends at the latest.
---@field ["deadline"] number
--- Who takes part.
---@field ["groups"] (integer)[]
--- The enemy that it was planned against, in squads of eight.
---@field ["enemy"] number
--- Why it is under way, and on what belief, in words.
---@field ["reason"] string

---@alias alife.OperationKind
---| "assault"
---| "counter-attack"
---| "raid"
---| "scout"
---| "ambush"
---| "strike"
---| "patrol"
---| "roadblock"
---| "withdrawal"

---@alias alife.OperationOutcome
---| "succeeded"
---| "repulsed"
---| "called-off"
---| "timed-out"

--- A commander has begun an operation.
---@class alife.OperationStarted
--- The commander's side.
---@field ["side"] string
--- What it is for.
---@field ["kind"] alife.OperationKind
--- The site that it is at or near.
---@field ["site"] integer
--- Who takes part.
---@field ["groups"] (integer)[]
--- The commander's name.
---@field ["commander"] string
--- Its number among that commander's operations.
---@field ["operation"] integer
--- Its goal.
---@field ["at"] alife.Position

--- A task, and the manner of doing it.
---@class alife.Order
--- What to do.
---@field ["task"] alife.Task
--- How fast.
---@field ["pace"] alife.Pace
--- How the group fights while this is the order in hand, if not as it otherwise does.
---@field ["stance"]? alife.Stance
--- How near is near enough, in metres.
---@field ["radius"] number
--- Whether it goes to the back of the queue when it is done, which makes a routine.
---@field ["repeats"] boolean
--- Whether it is dropped when the group next goes from real to virtual.
---@field ["temporary"] boolean
--- Whether its route goes round what the side remembers as dangerous, even with `routes.memory`
--- off.
---@field ["cautious"] boolean
--- Whether a chase goes to where the side last saw or heard its target, and not to where that is.
--- It fails once the side has no contact.
---@field ["by_contact"] boolean

--- The shells that a gun fires, or the bombs or rockets that an aircraft strikes with. The default
--- is a howitzer's.
---@class alife.OrdnanceDefinition
--- The nearest that a gun can hit, in metres.
---@field ["least_range"] number
--- The farthest that a gun can hit, or how far from its target an aircraft lets go, in metres.
---@field ["range"] number
--- The mean speed of a shot over the ground, in metres a second.
---@field ["speed"] number
--- The time from one round to the next, or about that from one pass to the next.
---@field ["interval"] number
--- The standard deviation of a shot at its greatest range, east and north, in metres. It falls to
--- half of that at no range, and to 0.6 of either when the target is in someone's sight.
---@field ["scatter"] number
--- How far from its burst a shot does harm, in metres.
---@field ["radius"] number
--- The damage at the burst, by armour. `air` is for aircraft on the ground.
---@field ["damage"] alife.DamageDefinition
--- The vehicle's ammunition that one shot uses.
---@field ["cost"] integer
--- How long it takes to rearm.
---@field ["rearm"] number

--- What a group has to shell or strike with.
---@class alife.OrdnanceInfo
--- The shells or bombs that it has left.
---@field ["shots_left"] integer
--- How many it can carry.
---@field ["most_shots"] integer
--- The nearest site at which it can rearm.
---@field ["base"]? integer
--- The speed below which it cannot stay in the air, in metres a second; 0 if there is none.
---@field ["least_speed"] number
--- How long after an order its first shot would land at the place, if one would.
---@field ["time_to_hit"]? number
--- Why none would.
---@field ["cannot_hit"]? alife.Failure

--- The outbreak.
---@class alife.OutbreakInfo
--- The towns that can fall to it.
---@field ["towns"] (alife.TownInfo)[]
--- The supply caches.
---@field ["caches"] (alife.CacheInfo)[]

--- How an order ended.
---@alias alife.Outcome
---| "completed"
---| "closest"
---| "cancelled"
---| alife.Outcome.Case

---@class alife.Outcome.Case
--- It could not be done.
---@field ["failed"]? alife.Failure

--- What one member is, wears and carries.
---@class alife.Outfit
--- What it is.
---@field ["class"] string
--- What it wears.
---@field ["attachments"] (alife.Item)[]
--- What it carries.
---@field ["loot"] (alife.Item)[]

--- One layer of a map, as plain shapes.
---@class alife.Overlay
--- The map.
---@field ["map"] integer
--- What to draw.
---@field ["marks"] (alife.Mark)[]

---@alias alife.Pace
---| "slow"
---| "normal"
---| "fast"

---@alias alife.Phase
---| "scout"
---| "gather"
---| "prepare"
---| "assault"
---| "consolidate"
---| "withdraw"
---| "wait"

--- An operation has entered a phase, its first included.
---@class alife.PhaseBegan
--- The commander's side.
---@field ["side"] string
--- What the operation is for.
---@field ["kind"] alife.OperationKind
--- The site that it is at or near.
---@field ["site"] integer
--- The phase.
---@field ["phase"] alife.Phase
--- When that ends at the latest.
---@field ["deadline"] number
--- The commander's name.
---@field ["commander"] string
--- Its number among that commander's operations.
---@field ["operation"] integer

--- What a commander is doing, and on what belief. It prints as its `text`.
---@class alife.Plan
--- The commander's name.
---@field ["commander"] string
--- Its side.
---@field ["side"] string
--- How it makes war.
---@field ["style"] alife.Style
--- How many groups it has.
---@field ["groups"] integer
--- The strength of those that fight on land, in squads of eight.
---@field ["strength"] number
--- How much of that no garrison or operation needs.
---@field ["spare"] number
--- The sites of its area.
---@field ["sites"] (alife.SiteAssessment)[]
--- Its operations.
---@field ["operations"] (alife.OperationInfo)[]
--- Its missions for players.
---@field ["missions"] (alife.MissionInfo)[]
--- All of that in words.
---@field ["text"] string

--- A player.
---@class alife.PlayerInfo
--- Their id.
---@field ["id"] integer
--- The name that they joined under.
---@field ["name"] string
--- Their side.
---@field ["side"]? string
--- Whether they are in the game now.
---@field ["is_online"] boolean
--- Whether the host has said that they died, and not yet that they respawned.
---@field ["is_dead"] boolean
--- Where they were last said to be.
---@field ["place"]? alife.Position
--- The vehicle that they are in.
---@field ["aboard"]? integer
--- How each side regards them, from −1 to 1.
---@field ["standings"] table<string, number>

--- How one species is doing, on all maps.
---@class alife.Population
--- The name of the species.
---@field ["species"] string
--- Its herds.
---@field ["herds"] integer
--- The animals in them.
---@field ["animals"] integer
--- Their mean condition, from 0 to 1. They starve below 0.3, and multiply above 0.5.
---@field ["condition"] number
--- How many have been born.
---@field ["born"] integer
--- How many have come from beyond the map.
---@field ["immigrated"] integer
--- How many have died of hunger.
---@field ["starved"] integer
--- How many have died of old age.
---@field ["died_of_age"] integer
--- How many have been killed by other wildlife.
---@field ["preyed_on"] integer
--- How many have been killed by anything else.
---@field ["killed"] integer

--- Predators caught up with a herd.
---@class alife.PreyAttacked
--- The name of the predators' species.
---@field ["species"] string
--- The predators.
---@field ["group"] integer
--- The herd.
---@field ["prey"] integer
--- How many they killed. It is 0 if either group is real, since the host then decides.
---@field ["count"] integer
--- Where.
---@field ["at"] alife.Position

--- What a market asks and offers for one good.
---@class alife.Price
--- The good.
---@field ["good"] string
--- How many the market has.
---@field ["stock"] integer
--- The stock at which it has the good's usual price.
---@field ["usual_stock"] number
--- What a customer pays for one. Each that is bought raises it.
---@field ["buying"] number
--- What a customer gets for one. Each that is sold lowers it.
---@field ["selling"] number

--- An order that a group has.
---@class alife.QueuedOrder
--- Its id.
---@field ["id"] integer
--- The order, as it could be given again.
---@field ["order"] alife.Order

--- What a market asks and offers for some number of one good, in whole money.
---@class alife.Quote
--- What a customer pays for them, unless the market has too few.
---@field ["buying"]? integer
--- What a customer gets for them, unless the market has too little money.
---@field ["selling"]? integer

--- A way to turn some goods into others, a whole batch at a time.
---@class alife.Recipe
--- The goods that one batch uses up.
---@field ["takes"] table<string, integer>
--- The goods that one batch makes.
---@field ["gives"] table<string, integer>
--- The most batches in an hour.
---@field ["rate"] number

--- A corpse or a wreck left off screen. `World::goods` gives what lies with its `body`.
---@class alife.Remains
--- Who or what it was.
---@field ["body"] alife.Entity
--- Its class, or its kind of vehicle.
---@field ["class"] string
--- The name of its side.
---@field ["side"] string
--- Where it fell.
---@field ["at"] alife.Position
--- When it stops being listed.
---@field ["until"] number

--- What a command gave back.
---@class alife.Reply
--- The id of what it made, or of the order that it gave. For a batch, the first of those.
---@field ["id"]? integer
--- For each command of a batch, such an id, or 0.
---@field ["ids"] (integer)[]
--- The bodies that were handed over.
---@field ["bodies"] (alife.HandedOver)[]

--- Something that the host must do. Those with a ticket need an answer, which may come late, and
--- may be `Answer::Failed`.
---@alias alife.Request
---| alife.Request.Case

---@class alife.Request.Case
--- Make the body as the world describes it, and answer `Answer::Done`. Keep its `incarnation` for
--- reports. It goes `aboard` a vehicle that is already real; if `ferried`, it is crossing water and
--- needs some boat. `first` marks its first spawn ever. A vehicle must take no damage for as long
--- as it is `invulnerable`.
---@field ["spawn"]? alife.RequestSpawn
--- Report the body's last state, delete it, and answer `Answer::Done`. If there is no such
--- incarnation, cancel any spawn of it that is under way, and give the same answer.
---@field ["remove"]? alife.RequestRemove
--- Say whether the body can appear here: `Answer::Done`, `Answer::Moved` or `Answer::Blocked`.
--- Asked only with the setting `host.checks_spots`.
---@field ["check_spot"]? alife.RequestCheckSpot
--- Say whether a player within `range` metres sees this spot: `Answer::Blocked` if so, or else
--- `Answer::Done`. Asked only with the setting `host.checks_sight`.
---@field ["check_sight"]? alife.RequestCheckSight
--- Say how a new vehicle came to rest: `Answer::Settled`, or `Answer::Done` if it is fine.
---@field ["inspect"]? alife.RequestInspect
--- Stop simulating a vehicle that settled badly, and answer `Answer::Done`.
---@field ["freeze"]? alife.RequestFreeze
--- Send a real group along the waypoints that it has now, which may be none.
---@field ["follow"]? alife.RequestFollow
--- A command changed a real body's seat, health, kit or the like: make yours match the world's.
---@field ["update"]? alife.RequestUpdate
--- Land a shell or a bomb `at` a place at this world `time`, and report what it does to real bodies
--- within about `radius` metres. The vehicle `by` fired it, and may be virtual or gone; `kind` is
--- its position among the world's kinds of vehicle.
---@field ["impact"]? alife.RequestImpact

---@class alife.RequestCheckSight
---@field ["ticket"] integer
---@field ["body"] alife.Entity
---@field ["pose"] alife.Position
---@field ["range"] number

---@class alife.RequestCheckSpot
---@field ["ticket"] integer
---@field ["body"] alife.Entity
---@field ["pose"] alife.Position

---@class alife.RequestFollow
---@field ["group"] integer

---@class alife.RequestFreeze
---@field ["ticket"] integer
---@field ["body"] alife.Entity
---@field ["incarnation"] integer

---@class alife.RequestImpact
---@field ["at"] alife.Position
---@field ["time"] number
---@field ["radius"] number
---@field ["by"] integer
---@field ["side"] string
---@field ["kind"] integer

---@class alife.RequestInspect
---@field ["ticket"] integer
---@field ["body"] alife.Entity
---@field ["incarnation"] integer

---@class alife.RequestRemove
---@field ["ticket"] integer
---@field ["body"] alife.Entity
---@field ["incarnation"] integer

---@class alife.RequestSpawn
---@field ["ticket"] integer
---@field ["body"] alife.Entity
---@field ["incarnation"] integer
---@field ["pose"] alife.Position
---@field ["aboard"]? integer
---@field ["ferried"] boolean
---@field ["first"] boolean
---@field ["invulnerable"] number

---@class alife.RequestUpdate
---@field ["body"] alife.Entity

--- A caravan gave up its money, and as much of its cargo as the robbers could carry.
---@class alife.Robbed
--- The caravan.
---@field ["group"] integer
--- The robbers.
---@field ["by"] integer
--- What they took, the money included.
---@field ["goods"] table<string, integer>
--- Where.
---@field ["at"] alife.Position

--- What the queue has done so far.
---@class alife.RouteCounters
--- Requests taken.
---@field ["requested"] integer
--- Routes finished.
---@field ["planned"] integer
--- Those of them that fell short of their goal.
---@field ["fell_short"] integer
--- Requests cancelled.
---@field ["cancelled"] integer
--- Work units spent.
---@field ["work"] integer
--- The longest that a route asked for after the first minute of world time has waited, or is still
--- waiting. It is counted from the last `advance` before the request.
---@field ["longest_wait"] number

--- A route.
---@class alife.RouteInfo
--- Whether it gets there, and if not, why.
---@field ["outcome"] alife.RouteOutcome
--- Its length in metres, gates left out.
---@field ["metres"] number
--- How long a group would take at its normal pace, with nothing in the way.
---@field ["time"]? number
--- The end of each leg.
---@field ["waypoints"] (alife.RouteWaypoint)[]

--- Where a route ends.
---@alias alife.RouteOutcome
---| "reached"
---| "shore"
---| alife.RouteOutcome.Case

---@class alife.RouteOutcome.Case
--- As near as the mover can get. On land the order moves there; a boat holds there, and its order
--- does not complete.
---@field ["closest"]? alife.RouteReason
--- At the start, with no waypoints.
---@field ["stayed"]? alife.RouteReason

--- Why a route falls short of its goal.
---@alias alife.RouteReason
---| "no-way"
---| "no-boat"
---| "no-land-near-goal"
---| "no-gate"
---| "not-afloat"
---| "stranded"

--- The threat that a side believes to lie along a route.
---@class alife.RouteThreat
--- The greatest threat at any point.
---@field ["peak"] number
--- Where that is first met, unless there is no threat at all.
---@field ["worst"]? alife.Position
--- The threat summed along the way, in threat times kilometres.
---@field ["exposure"] number

--- How a leg is travelled.
---@alias alife.RouteTravel
---| alife.RouteTravel.Case

---@class alife.RouteTravel.Case
--- In the mover's own element, where `can_stand` holds all along the leg.
---@field ["own"]? alife.RouteTravelOwn
--- Through the shallows, between land and a crossing boat or out of water that it was left in.
---@field ["wade"]? alife.RouteTravelWade
--- In a crossing boat.
---@field ["ferry"]? alife.RouteTravelFerry
--- Through a gate.
---@field ["gate"]? alife.RouteTravelGate

---@class alife.RouteTravelFerry
--- In metres a second.
---@field ["speed"] number

---@class alife.RouteTravelGate
--- The gate's position among the gates.
---@field ["gate"] integer
--- How long it takes.
---@field ["time"] number

---@class alife.RouteTravelOwn
--- The share of its top speed that it makes, over 0 and at most 1.
---@field ["factor"] number

---@class alife.RouteTravelWade
--- The share of its top speed that it makes.
---@field ["factor"] number

--- The end of one leg.
---@class alife.RouteWaypoint
--- Where it is.
---@field ["place"] alife.Position
--- How the leg to it is travelled.
---@field ["travel"] alife.RouteTravel

--- A group's part in its timetable.
---@class alife.Routine
--- The name of its timetable.
---@field ["timetable"] string
--- Whether it is keeping to it.
---@field ["stage"] alife.RoutineStage
--- What the entry that it is at, or is going to, has it do.
---@field ["doing"] string
--- Where it is going or staying, unless it is away.
---@field ["goal"]? alife.Position
--- Its home.
---@field ["home"] alife.Position
--- The site whose population it was drawn from.
---@field ["town"]? integer

--- A group set off for an entry of its timetable.
---@class alife.RoutineChanged
--- The group.
---@field ["group"] integer
--- The name of its timetable.
---@field ["timetable"] string
--- What it does once it is there.
---@field ["doing"] string
--- Where that is.
---@field ["at"] alife.Position

---@alias alife.RoutineStage
---| "there"
---| "on-the-way"
---| "held-up"
---| "hiding"
---| "away"

--- A seat of a vehicle.
---@class alife.SeatInfo
--- The member or the player who is in it.
---@field ["occupant"]? alife.Entity

--- A setting.
---@class alife.SettingInfo
--- Its dotted key.
---@field ["key"] string
--- Its value, as `set` takes it.
---@field ["value"] string
--- What it does.
---@field ["description"] string
--- Its unit; for a duration, its clock.
---@field ["unit"]? string
--- Its least value; for a duration, in seconds.
---@field ["least"]? number
--- Its greatest.
---@field ["greatest"]? number
--- Whether it can be changed on a running world.
---@field ["is_live"] boolean

--- A patch of a map, in metres.
---@alias alife.Shape
---| alife.Shape.Case

---@class alife.Shape.Case
--- A disc.
---@field ["circle"]? alife.ShapeCircle
--- A strip with round ends, such as a wall or a bridge.
---@field ["line"]? alife.ShapeLine
--- A rectangle.
---@field ["rectangle"]? alife.Bounds

---@class alife.ShapeCircle
--- Its middle.
---@field ["centre"] alife.Position
--- Its radius.
---@field ["radius"] number

---@class alife.ShapeLine
--- One end of its middle.
---@field ["from"] alife.Position
--- The other.
---@field ["to"] alife.Position
--- From edge to edge.
---@field ["width"] number

--- A side.
---@class alife.SideInfo
--- Its name.
---@field ["name"] string
--- How many groups it has.
---@field ["groups"] integer
--- How many members are alive.
---@field ["members"] integer
--- The sides that it regards as hostile.
---@field ["enemies"] string[]
--- Those that it regards as friendly.
---@field ["friends"] string[]
--- How it regards each side, from −1 to 1.
---@field ["relations"] table<string, number>

---@alias alife.Sink
---| "deleted"
---| "retired"
---| "expired"
---| "population"

--- What a commander believes of a site. Strengths are in squads of eight.
---@class alife.SiteAssessment
--- The site.
---@field ["site"] integer
--- Who is believed to hold it.
---@field ["owner"]? string
--- What was decided.
---@field ["decision"] alife.Decision
--- The enemy that is believed to defend it, or to threaten it if it is the commander's.
---@field ["enemy"] number
--- When someone last looked into it, unless that is a guess or the site is the commander's.
---@field ["looked"]? number
--- The garrison that it needs.
---@field ["needs"] number
--- The garrison that it has, with those on their way.
---@field ["has"] number
--- What has been lost there, which fades.
---@field ["lost"] number

--- A site.
---@class alife.SiteInfo
--- Its id.
---@field ["id"] integer
--- Its name.
---@field ["name"] string
--- Its key.
---@field ["key"]? string
--- What it is, in the host's words.
---@field ["kind"] string
--- Its centre.
---@field ["at"] alife.Position
--- Its radius in metres.
---@field ["radius"] number
--- The side that holds it.
---@field ["owner"]? string
--- When it last changed hands.
---@field ["owned_since"] number
--- The goods in it.
---@field ["stock"] table<string, integer>

--- The first check that an attempt failed, in the order that they are made.
---@alias alife.SkipReason
---| "too-many-hordes"
---| "too-few-players"
---| "no-exposed-player"
---| "unlucky"
---| "no-room"
---| "no-location"

--- Why a skip ended before its time was up.
---@alias alife.SkipStop
---| alife.SkipStop.Case

---@class alife.SkipStop.Case
--- The event happened that is at this `position`, from 0, among those to stop at.
---@field ["event"]? alife.SkipStopEvent
--- A hostile `group` came near `player`.
---@field ["enemy"]? alife.SkipStopEnemy

---@class alife.SkipStopEnemy
---@field ["player"] integer
---@field ["group"] integer

---@class alife.SkipStopEvent
---@field ["position"] integer

---@alias alife.Source
---| "placed"
---| "handed-over"
---| "replacement"
---| "spawn-point"
---| "horde"
---| "risen"
---| "born"
---| "immigrated"
---| "population"

--- Running totals since the spawner was made or restarted.
---@class alife.SpawnCounters
--- Spawns that the host confirmed.
---@field ["spawned"] integer
--- Removals of spawned bodies that the host confirmed.
---@field ["despawned"] integer
--- Sets that were given their slots by the queue.
---@field ["admitted"] integer
--- Times that a set took slots past the cap, being pinned, always real or boarded by a player.
---@field ["forced"] integer
--- Sets despawned to make room.
---@field ["evicted"] integer
--- Requests that the host answered with a failure.
---@field ["failed"] integer
--- Requests that the host did not answer in time.
---@field ["timed_out"] integer
--- Spawns that succeeded after they were withdrawn.
---@field ["late_spawns"] integer
--- Sets looked at by scans, reviews and the queue: the measure of work.
---@field ["work"] integer

--- A set's state, who claims it and what it waits for. It prints as one line.
---@class alife.SpawnExplanation
--- Where it is in its lifecycle.
---@field ["stage"] alife.Stage
--- Its own importance, or that of its highest claim.
---@field ["importance"] alife.Importance
--- Who claims it.
---@field ["claimants"] (alife.Claimant)[]
--- What it waits for, if anything.
---@field ["waits_for"]? alife.Wait
--- How many of its bodies are real.
---@field ["real_bodies"] integer

--- Why a member was not added.
---@alias alife.SpawnFailure
---| "near-player"
---| "crowded"
---| "seen"
---| "bad-ground"
---| "refused"
---| "timed-out"
---| "no-loadout"

--- An ambient spawn point.
---@class alife.SpawnPointInfo
--- Its key.
---@field ["key"] integer
--- Where it is.
---@field ["at"] alife.Position
--- Whether it has made its group.
---@field ["is_spent"] boolean

---@alias alife.Stage
---| "virtual"
---| "claimed"
---| "waiting"
---| "spawning"
---| "real"
---| "lingering"
---| "despawning"
---| "gone"

---@alias alife.Stance
---| "engage"
---| "hold-fire"
---| "ambush"
---| "push-through"
---| "flee"

--- Some of a herd died of hunger.
---@class alife.Starved
--- The name of its species.
---@field ["species"] string
--- The herd.
---@field ["group"] integer
--- How many died.
---@field ["count"] integer
--- Where.
---@field ["at"] alife.Position

--- Something that groups may notice.
---@class alife.Stimulus
--- What sort of thing.
---@field ["kind"] alife.StimulusKind
--- Where.
---@field ["at"] alife.Position
--- How far it carries, in metres, through gates too.
---@field ["range"] number
--- Who caused it.
---@field ["by"]? alife.Entity

---@alias alife.StimulusKind
---| "noise"
---| "gunfire"
---| "pickup"

--- What could be seen of an enemy's strength. Wounds, ammunition, morale and the groups that it
--- carries cannot be seen.
---@class alife.Strength
--- Its members who were not down, crews included.
---@field ["members"] integer
--- Its vehicles.
---@field ["vehicles"] integer
--- Its kind of force.
---@field ["force"] alife.Force
--- A rough measure of the threat that it is, in which a squad of eight counts 1. It is 0 for
--- civilians, and for a group that is all down.
---@field ["power"] number
--- Its faction, as a position in `World::factions`. A player has none.
---@field ["faction"]? integer
--- Its vehicles, and its members who were not their crews.
---@field ["units"] (alife.UnitCount)[]

---@alias alife.Style
---| "invade"
---| "occupy"
---| "insurgent"

--- The clocks, and how many there are and have been.
---@class alife.Summary
--- The seed, as text since a double cannot hold every one.
---@field ["seed"] string
--- The world's time.
---@field ["time"] number
--- The host's.
---@field ["host_time"] number
--- The time on the calendar since the midnight before the start.
---@field ["calendar"] number
--- The time of day.
---@field ["time_of_day"] number
--- Whether it is between dusk and dawn.
---@field ["is_night"] boolean
--- The world time that a skip has yet to run.
---@field ["time_owed"] number
--- How many groups there are.
---@field ["groups"] integer
--- How many of them are real.
---@field ["real_groups"] integer
--- How many members are alive.
---@field ["members"] integer
--- How many have ever been created, which is those alive, dead and removed together.
---@field ["members_created"] integer
--- How many have been killed.
---@field ["members_dead"] integer
--- How many have left the world without dying.
---@field ["members_removed"] integer
--- How much has happened.
---@field ["totals"] alife.Totals

--- What to shell or strike. A place, a point or an entity converts to it.
---@alias alife.Target
---| alife.Target.Case

---@class alife.Target.Case
--- A place, whoever is there.
---@field ["place"]? alife.Position
--- An enemy, wherever the side believes it to be at each shot.
---@field ["contact"]? alife.Entity

--- What a group is to do. The functions of `Order` make each.
---@alias alife.Task
---| "unload"
---| alife.Task.Case

---@class alife.Task.Case
--- Go to a place.
---@field ["move"]? alife.TaskMove
--- Stay put for so much world time.
---@field ["hold"]? alife.TaskHold
--- Stay put until this time of day.
---@field ["hold_until"]? alife.TaskHoldUntil
--- Go round these places. It ends only with a lap that finds another order queued behind it.
---@field ["patrol"]? alife.TaskPatrol
--- Go to a site and stay there, until another order is queued behind this one.
---@field ["garrison"]? alife.TaskGarrison
--- Go to a vehicle and get in.
---@field ["board"]? alife.TaskBoard
--- Follow a group, member, vehicle or player until it is caught.
---@field ["chase"]? alife.TaskChase
--- Keep near a group, member, vehicle or player, as a recruit or an escort does.
---@field ["follow"]? alife.TaskFollow
--- Go to a holder and take as many of its goods as fit.
---@field ["load"]? alife.Consignment
--- Go to a holder and give it cargo.
---@field ["deliver"]? alife.Consignment
--- Fetch a group, wait until it is aboard, carry it to a place and set it down.
---@field ["transport"]? alife.Lift
--- Fire shells at a place or a contact, from where the group stands.
---@field ["shell"]? alife.TaskShell
--- Fly to a place or a contact and make passes over it, and then go to rearm.
---@field ["strike"]? alife.TaskStrike
--- Go to a base and take on shells or bombs.
---@field ["rearm"]? alife.TaskRearm

---@class alife.TaskBoard
---@field ["vehicle"] integer

---@class alife.TaskChase
--- Whom to follow.
---@field ["target"] alife.Entity
--- How much world time to give it.
---@field ["limit"] number

---@class alife.TaskFollow
--- Whom to keep near.
---@field ["target"] alife.Entity
--- For how much world time.
---@field ["limit"] number

---@class alife.TaskGarrison
---@field ["site"] integer

---@class alife.TaskHold
--- For how long.
---@field ["span"] number

---@class alife.TaskHoldUntil
---@field ["time"] number

---@class alife.TaskMove
---@field ["to"] alife.Position

---@class alife.TaskPatrol
---@field ["places"] (alife.Position)[]

---@class alife.TaskRearm
--- The base.
---@field ["site"] integer

---@class alife.TaskShell
--- What to hit.
---@field ["target"] alife.Target
--- How many in all. With 0, six from each gun.
---@field ["rounds"] integer

---@class alife.TaskStrike
--- What to hit.
---@field ["target"] alife.Target
--- How many. With 0, as many as it has ordnance for.
---@field ["passes"] integer

--- A kind of group.
---@class alife.TemplateDefinition
--- What commands and saves call it.
---@field ["name"] string
--- Its members' classes, as `rifleman` or `rifleman:6`.
---@field ["members"] (string)[]
--- Its vehicles, written the same way. Members fill the crews' seats first, in order.
---@field ["vehicles"] (string)[]
--- How near a hostile must be for it to meet, in metres, if not the world's own range.
---@field ["meeting_range"]? number
--- What its groups do about an enemy, unless they or their orders say otherwise.
---@field ["stance"] alife.Stance
--- How far it sees a moving vehicle on open ground by day, in metres, if not the world's own range.
---@field ["sight"]? number
--- What a new group costs, if not the sum of its members' and vehicles' prices.
---@field ["price"]? integer

--- How much has happened since the world began, through every save.
---@class alife.Totals
--- Virtual fights begun.
---@field ["fights_started"] integer
--- Times that a side took a site.
---@field ["sites_captured"] integer
--- Groups that were wiped out.
---@field ["groups_lost"] integer
--- Members spawned.
---@field ["members_spawned"] integer
--- Members despawned.
---@field ["members_despawned"] integer
--- The most groups that were real at once.
---@field ["peak_real_groups"] integer

--- A town that can fall to the outbreak.
---@class alife.TownInfo
--- Its site.
---@field ["site"]? integer
--- How many people it has.
---@field ["people"] integer
--- How it fell, if it has.
---@field ["fallen"]? alife.Fall

--- Goods were sold for money. Either the buyer or the seller is the market.
---@class alife.Traded
--- The market.
---@field ["site"] integer
--- Who got the goods.
---@field ["buyer"] alife.Entity
--- Who got the money.
---@field ["seller"] alife.Entity
--- The good.
---@field ["good"] string
--- How many.
---@field ["count"] integer
--- The money for them all.
---@field ["paid"] integer
--- Where the market is.
---@field ["at"] alife.Position

--- How the leg to a waypoint is travelled.
---@alias alife.Travel
---| alife.Travel.Case

---@class alife.Travel.Case
--- By the group's own means, at this share of its best speed.
---@field ["own"]? alife.TravelOwn
--- Through the shallows between land and a boat, at this share of its best speed.
---@field ["wade"]? alife.TravelWade
--- In a borrowed boat, at so many metres a second.
---@field ["ferry"]? alife.TravelFerry
--- Through a gate, in so many seconds. The group waits at the near end meanwhile.
---@field ["gate"]? alife.TravelGate

---@class alife.TravelFerry
---@field ["speed"] number

---@class alife.TravelGate
---@field ["seconds"] number

---@class alife.TravelOwn
---@field ["factor"] number

---@class alife.TravelWade
---@field ["factor"] number

--- One of the commands of a scenario's event was refused. The rest are still given.
---@class alife.TriggerFailed
--- The event's name.
---@field ["name"] string
--- Which command, from 1.
---@field ["command"] integer
--- Why.
---@field ["cause"] string

--- What a script is told at the start of its turn.
---@class alife.Turn
--- Whose turn it is.
---@field ["script"] string
--- The world's time.
---@field ["time"] number
--- Whether this is its first turn in this world, or the first after a restart. It has not seen the
--- events from before.
---@field ["is_first"] boolean
--- Whether its `every` or its `wake_in` has come round.
---@field ["is_due"] boolean
--- The events that it asked for, since its last turn.
---@field ["events"] (alife.TurnEvent)[]
--- The messages that it has been sent.
---@field ["messages"] (alife.TurnMessage)[]
--- The `state` that it last left, from a save too.
---@field ["state"]? any
--- What it last claimed.
---@field ["claimed"] (alife.Entity)[]

--- An event that a script asked for.
---@class alife.TurnEvent
--- When it happened.
---@field ["time"] number
--- What happened.
---@field ["event"] alife.Event

--- A message to a script.
---@class alife.TurnMessage
--- The behaviour that sent it. With none, the host, a script or the scenario did.
---@field ["from"]? string
--- What it says.
---@field ["message"] alife.Message

--- So many members of one class, or vehicles of one kind.
---@class alife.UnitCount
--- The class, or the kind of vehicle.
---@field ["kind"] string
--- How many.
---@field ["count"] integer

--- How full a pool is.
---@class alife.Usage
--- The slots held, by sets from their admission to their last removal.
---@field ["used"] alife.Load
--- The cap on groups.
---@field ["max_groups"]? integer
--- The cap on members.
---@field ["max_members"]? integer
--- The sets in its queue.
---@field ["waiting"] integer

--- A kind of vehicle.
---@class alife.VehicleDefinition
--- What commands and saves call it.
---@field ["name"] string
--- The combat unit that it fights as, if not the one of its own name.
---@field ["unit"]? string
--- The kind of force that it makes a group. `static` never moves.
---@field ["force"] alife.Force
--- Its way of moving.
---@field ["mode"] string
--- Its cruising speed on the best ground, in metres a second.
---@field ["speed"] number
--- Its seats, the crew's included.
---@field ["seats"] integer
--- How many of the first seats are the crew's.
---@field ["crew"] integer
--- How far a full tank takes it, in metres.
---@field ["range"] number
--- A full load of ammunition, in rounds.
---@field ["ammunition"] integer
--- What hangs on each pylon when it is new.
---@field ["pylons"] (string)[]
--- Its height on the move, in metres.
---@field ["altitude"] number
--- Whether it shoots at aircraft.
---@field ["anti_air"] boolean
--- Whether it is unmanned. Its crew stand for its controls, and never get out.
---@field ["drone"] boolean
--- The weight of goods that it can carry, in kilograms.
---@field ["capacity"] number
--- What it adds to a group's price. Its refills and repairs cost shares of this.
---@field ["price"] integer
--- The speed below which an aircraft cannot stay up, in metres a second; 0 if it can hover. With
--- none, it is 0.4 of `speed` for the mode `plane`, and 0 for any other.
---@field ["least_speed"]? number
--- The shells that it fires, or the bombs that it strikes with.
---@field ["ordnance"]? alife.OrdnanceDefinition
--- The kinds of site at which it rearms. With none, `airfield` for an aircraft, `helipad` too if it
--- can hover, and any site for a gun.
---@field ["bases"] (string)[]

--- A vehicle.
---@class alife.VehicleInfo
--- Its id.
---@field ["id"] integer
--- Its key.
---@field ["key"]? string
--- Its kind.
---@field ["kind"] string
--- The group that drives it.
---@field ["group"]? integer
--- Its side.
---@field ["side"]? string
--- Where it is.
---@field ["pose"] alife.Position
--- Its seats, the driver's first.
---@field ["seats"] (alife.SeatInfo)[]
--- How full its tank is, from 0 to 1.
---@field ["fuel"] number
--- The damage to each part, from 0 to 1.
---@field ["damage"] table<string, number>
--- The rounds that it carries.
---@field ["ammunition"] integer
--- What hangs on each of its pylons.
---@field ["pylons"] (string)[]
--- Whether it refuses to be boarded.
---@field ["is_locked"] boolean
--- Whether it is in the air.
---@field ["is_airborne"] boolean
--- Its appearance in the host, if it is real.
---@field ["incarnation"]? integer

---@alias alife.VictoryReason
---| "last-standing"
---| "sites"
---| "time-limit"
---| "declared"

--- What a set waits for.
---@alias alife.Wait
---| "claim"
---| "pacing"
---| "frame_rate"
---| "suspension"
---| alife.Wait.Case

---@class alife.Wait.Case
--- An observer to come near.
---@field ["observer"]? alife.WaitObserver
--- Its turn in the queue.
---@field ["turn"]? alife.WaitTurn
--- Room for bodies that were added to it.
---@field ["room"]? alife.Usage
--- Another try.
---@field ["retry"]? alife.WaitRetry
--- The host to answer, or to do what it failed to.
---@field ["host"]? alife.WaitHost
--- The end of its linger.
---@field ["linger"]? alife.WaitLinger

---@class alife.WaitHost
--- How many of its requests are open.
---@field ["open_tickets"] integer

---@class alife.WaitLinger
--- What keeps it.
---@field ["hold"] alife.Hold
--- For how much longer, if that is known.
---@field ["left"]? number

---@class alife.WaitObserver
--- The metres to the nearest, if any can reach it.
---@field ["nearest"]? number

---@class alife.WaitRetry
--- What stopped the last.
---@field ["hindrance"] alife.Hindrance
--- How long until the next.
---@field ["after"] number

---@class alife.WaitTurn
--- Its place in its pool's queue, from 1.
---@field ["position"] integer
--- How full the pool is.
---@field ["usage"] alife.Usage

--- The end of one leg of a route.
---@class alife.Waypoint
--- Where.
---@field ["place"] alife.Position
--- How it is reached from the one before.
---@field ["travel"] alife.Travel
--- Whether it is a goal of the order, rather than a bend on the way.
---@field ["stop"] boolean

--- What a job asks for at its place. A function of the same name makes each.
---@alias alife.Work
---| alife.Work.Case

---@class alife.Work.Case
--- Shell the place.
---@field ["shelling"]? alife.WorkShelling
--- Strike the place from the air.
---@field ["air_strike"]? alife.WorkAirStrike
--- Fetch a group, and carry it to the place.
---@field ["lift"]? alife.WorkLift
--- Bring goods to the place.
---@field ["goods"]? alife.WorkGoods
--- Send more groups to the place.
---@field ["reinforcements"]? alife.WorkReinforcements
--- Anything else, such as a mission for a player. Whoever posts it says when it is done.
---@field ["mission"]? alife.WorkMission

---@class alife.WorkAirStrike
--- How many passes. With 0, whoever answers chooses.
---@field ["passes"] integer
--- An enemy to hit in place of the place, wherever the side believes it to be. It names the side's
--- contact, which may outlast the enemy itself.
---@field ["contact"]? alife.Entity

---@class alife.WorkGoods
--- The good's name.
---@field ["good"] string
--- How many.
---@field ["count"] integer
--- Who is to have them, if not the site at the place.
---@field ["holder"]? alife.Entity

---@class alife.WorkLift
--- Who is to ride.
---@field ["group"] integer

---@class alife.WorkMission
--- What is to be done, in the poster's words: `take`, `escort`, `scout`.
---@field ["name"] string
--- What it concerns. It becomes none when that is gone, and the job goes on.
---@field ["about"]? alife.Entity

---@class alife.WorkReinforcements
--- Their template. With none, whoever answers chooses.
---@field ["template"]? string
--- How many groups.
---@field ["groups"] integer

---@class alife.WorkShelling
--- How many rounds in all. With 0, whoever answers chooses.
---@field ["rounds"] integer
--- An enemy to hit in place of the place, wherever the side believes it to be. It names the side's
--- contact, which may outlast the enemy itself.
---@field ["contact"]? alife.Entity

--- Work done since the world was built or loaded.
---@class alife.WorldCounters
--- Orders begun or taken up again.
---@field ["orders"] integer
--- Legs finished.
---@field ["legs"] integer
--- Checks of when a hostile could first come in range.
---@field ["watches"] integer
--- Exact looks for a hostile.
---@field ["looks"] integer
--- Times that a site was settled.
---@field ["settlings"] integer
--- Groups waiting now for their turn to begin an order.
---@field ["order_backlog"] integer
--- Searches for the enemies that could come into sight of a group.
---@field ["sight_surveys"] integer
--- Checks of who sees a group.
---@field ["sight_glances"] integer
--- Work units spent on keeping contacts.
---@field ["sight_work"] integer
--- Surveys and glances that wait their turn now.
---@field ["sight_backlog"] integer

--- A circle that forbids something.
---@class alife.Zone
--- Its centre.
---@field ["centre"] alife.Position
--- Its radius in metres.
---@field ["radius"] number
--- What it forbids.
---@field ["bans"] (alife.Ban)[]
--- The sides that it binds; all of them if empty.
---@field ["sides"] (string)[]

--- A zone, with its id.
---@class alife.ZoneInfo
--- Its id.
---@field ["id"] integer
--- The zone, as it could be added again.
---@field ["zone"] alife.Zone

---@class alife.World
local World = {}

---@overload fun(self, name: "add_group", fields?: alife.given.CommandAddGroup|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "remove_group", fields?: alife.given.CommandRemoveGroup|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "split", fields?: alife.given.CommandSplit|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "merge", fields?: alife.given.CommandMerge|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "teleport", fields?: alife.given.CommandTeleport|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_faction", fields?: alife.given.CommandSetFaction|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_role", fields?: alife.given.CommandSetRole|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_truce", fields?: alife.given.CommandSetTruce|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "resupply", fields?: alife.given.CommandResupply|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "pool_ammunition", fields?: alife.given.CommandPoolAmmunition|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "order", fields?: alife.given.CommandOrder|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "insert_order", fields?: alife.given.CommandInsertOrder|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "replace_orders", fields?: alife.given.CommandReplaceOrders|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "clear_orders", fields?: alife.given.CommandClearOrders|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "end_order", fields?: alife.given.CommandEndOrder|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "lease", fields?: alife.given.CommandLease|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "end_lease", fields?: alife.given.CommandEndLease|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "add_member", fields?: alife.given.CommandAddMember|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "remove_member", fields?: alife.given.CommandRemoveMember|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "kill", fields?: alife.given.CommandKill|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "transfer", fields?: alife.given.CommandTransfer|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_leader", fields?: alife.given.CommandSetLeader|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_health", fields?: alife.given.CommandSetHealth|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_rank", fields?: alife.given.CommandSetRank|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_kit", fields?: alife.given.CommandSetKit|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_essential", fields?: alife.given.CommandSetEssential|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_ammunition", fields?: alife.given.CommandSetAmmunition|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "add_vehicle", fields?: alife.given.CommandAddVehicle|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "remove_vehicle", fields?: alife.given.CommandRemoveVehicle|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "destroy", fields?: alife.given.CommandDestroy|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_damage", fields?: alife.given.CommandSetDamage|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_fuel", fields?: alife.given.CommandSetFuel|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_pylons", fields?: alife.given.CommandSetPylons|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_locked", fields?: alife.given.CommandSetLocked|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "mount", fields?: alife.given.CommandMount|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "dismount", fields?: alife.given.CommandDismount|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "seat_member", fields?: alife.given.CommandSeatMember|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "join_player", fields?: alife.given.CommandJoinPlayer|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "disconnect_player", fields?: alife.given.CommandDisconnectPlayer|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "remove_player", fields?: alife.given.CommandRemovePlayer|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_player_side", fields?: alife.given.CommandSetPlayerSide|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "place_player", fields?: alife.given.CommandPlacePlayer|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "seat_player", fields?: alife.given.CommandSeatPlayer|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_standing", fields?: alife.given.CommandSetStanding|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_relation", fields?: alife.given.CommandSetRelation|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "add_site", fields?: alife.given.CommandAddSite|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "remove_site", fields?: alife.given.CommandRemoveSite|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_owner", fields?: alife.given.CommandSetOwner|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "add_zone", fields?: alife.given.CommandAddZone|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "remove_zone", fields?: alife.given.CommandRemoveZone|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_key", fields?: alife.given.CommandSetKey|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_data", fields?: alife.given.CommandSetData|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "add_goods", fields?: alife.given.CommandAddGoods|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "move_goods", fields?: alife.given.CommandMoveGoods|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_time_of_day", fields?: alife.given.CommandSetTimeOfDay|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "stimulate", fields?: alife.given.CommandStimulate|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "divert", fields?: alife.given.CommandDivert|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_stance", fields?: alife.given.CommandSetStance|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "post_job", fields?: alife.given.CommandPostJob|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "accept_job", fields?: alife.given.CommandAcceptJob|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "defer_job", fields?: alife.given.CommandDeferJob|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "decline_job", fields?: alife.given.CommandDeclineJob|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "report_job", fields?: alife.given.CommandReportJob|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "end_job", fields?: alife.given.CommandEndJob|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "keep_contacts", fields?: alife.given.CommandKeepContacts|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "report_sighting", fields?: alife.given.CommandReportSighting|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "report_clear", fields?: alife.given.CommandReportClear|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "mark_danger", fields?: alife.given.CommandMarkDanger|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_economy", fields?: alife.given.CommandSetEconomy|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_condition", fields?: alife.given.CommandSetCondition|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "buy_group", fields?: alife.given.CommandBuyGroup|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "draw_supplies", fields?: alife.given.CommandDrawSupplies|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "load_goods", fields?: alife.given.CommandLoadGoods|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "deliver_goods", fields?: alife.given.CommandDeliverGoods|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_population", fields?: alife.given.CommandSetPopulation|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_attitude", fields?: alife.given.CommandSetAttitude|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "draw_people", fields?: alife.given.CommandDrawPeople|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "return_people", fields?: alife.given.CommandReturnPeople|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "observe", fields?: alife.given.CommandObserve|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "observer_teleported", fields?: alife.given.CommandObserverTeleported|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "observer_died", fields?: alife.given.CommandObserverDied|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "remove_observer", fields?: alife.given.CommandRemoveObserver|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_frame_rate", fields?: alife.given.CommandSetFrameRate|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "answer", fields?: alife.given.CommandAnswer|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "report", fields?: alife.given.CommandReport|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "claim", fields?: alife.given.CommandClaim|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "release", fields?: alife.given.CommandRelease|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "pin", fields?: alife.given.CommandPin|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "dismiss", fields?: alife.given.CommandDismiss|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "hand_over", fields?: alife.given.CommandHandOver|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_terms", fields?: alife.given.CommandSetTerms|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_spawn_point", fields?: alife.given.CommandSetSpawnPoint|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_marker", fields?: alife.given.CommandSetMarker|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_kill_box", fields?: alife.given.CommandSetKillBox|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "edit_terrain", fields?: alife.given.CommandEditTerrain|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set", fields?: alife.given.CommandSet|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_all", fields?: alife.given.CommandSetAll|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "skip", fields?: alife.given.CommandSkip|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "skip_until", fields?: alife.given.CommandSkipUntil|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "add_gate", fields?: alife.given.CommandAddGate|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "remove_gate", fields?: alife.given.CommandRemoveGate|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "attach", fields?: alife.given.CommandAttach|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "player_died", fields?: alife.given.CommandPlayerDied|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "player_respawned", fields?: alife.given.CommandPlayerRespawned|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_shelter", fields?: alife.given.CommandSetShelter|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "set_event_area", fields?: alife.given.CommandSetEventArea|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "dismiss_horde", fields?: alife.given.CommandDismissHorde|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "tell", fields?: alife.given.CommandTell|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "advance", fields?: alife.given.CommandAdvance|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "batch", fields?: alife.given.CommandBatch|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "add_script", fields?: alife.given.CommandAddScript|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "end_turn", fields?: alife.given.CommandEndTurn|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "declare_winner", fields?: alife.given.CommandDeclareWinner|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "start_replay", fields?: alife.given.CommandStartReplay|string|number, controller?: string): integer|true?, string?, string?
---@overload fun(self, name: "stop_replay", fields?: alife.given.CommandStopReplay|string|number, controller?: string): integer|true?, string?, string?
function World:command(name, fields, controller) end

---@overload fun(self, name: "summary", fields?: alife.given.QuestionSummary|string|number): alife.Summary?, string?, string?
---@overload fun(self, name: "state_hash", fields?: alife.given.QuestionStateHash|string|number): string?, string?, string?
---@overload fun(self, name: "counters", fields?: alife.given.QuestionCounters|string|number): alife.AllCounters?, string?, string?
---@overload fun(self, name: "settings", fields?: alife.given.QuestionSettings|string|number): (alife.SettingInfo)[]?, string?, string?
---@overload fun(self, name: "attachment", fields?: alife.given.QuestionAttachment|string|number): alife.Attachment?, string?, string?
---@overload fun(self, name: "attachments", fields?: alife.given.QuestionAttachments|string|number): (string)[]?, string?, string?
---@overload fun(self, name: "victory", fields?: alife.given.QuestionVictory|string|number): alife.GameResult?, string?, string?
---@overload fun(self, name: "turn", fields?: alife.given.QuestionTurn|string|number): alife.Turn?, string?, string?
---@overload fun(self, name: "roll", fields?: alife.given.QuestionRoll|string|number): number?, string?, string?
---@overload fun(self, name: "replay", fields?: alife.given.QuestionReplay|string|number): string?, string?, string?
---@overload fun(self, name: "maps", fields?: alife.given.QuestionMaps|string|number): (alife.MapInfo)[]?, string?, string?
---@overload fun(self, name: "sides", fields?: alife.given.QuestionSides|string|number): (alife.SideInfo)[]?, string?, string?
---@overload fun(self, name: "factions", fields?: alife.given.QuestionFactions|string|number): (alife.FactionDefinition)[]?, string?, string?
---@overload fun(self, name: "classes", fields?: alife.given.QuestionClasses|string|number): (alife.ClassDefinition)[]?, string?, string?
---@overload fun(self, name: "vehicle_kinds", fields?: alife.given.QuestionVehicleKinds|string|number): (alife.VehicleDefinition)[]?, string?, string?
---@overload fun(self, name: "templates", fields?: alife.given.QuestionTemplates|string|number): (alife.TemplateDefinition)[]?, string?, string?
---@overload fun(self, name: "group", fields?: alife.given.QuestionGroup|string|number): alife.GroupInfo?, string?, string?
---@overload fun(self, name: "groups", fields?: alife.given.QuestionGroups|string|number): (integer)[]?, string?, string?
---@overload fun(self, name: "member", fields?: alife.given.QuestionMember|string|number): alife.MemberInfo?, string?, string?
---@overload fun(self, name: "vehicle", fields?: alife.given.QuestionVehicle|string|number): alife.VehicleInfo?, string?, string?
---@overload fun(self, name: "vehicles", fields?: alife.given.QuestionVehicles|string|number): (integer)[]?, string?, string?
---@overload fun(self, name: "player", fields?: alife.given.QuestionPlayer|string|number): alife.PlayerInfo?, string?, string?
---@overload fun(self, name: "players", fields?: alife.given.QuestionPlayers|string|number): (alife.PlayerInfo)[]?, string?, string?
---@overload fun(self, name: "observers", fields?: alife.given.QuestionObservers|string|number): (alife.Observer)[]?, string?, string?
---@overload fun(self, name: "explain", fields?: alife.given.QuestionExplain|string|number): alife.GroupExplanation?, string?, string?
---@overload fun(self, name: "outfit", fields?: alife.given.QuestionOutfit|string|number): alife.Outfit?, string?, string?
---@overload fun(self, name: "key", fields?: alife.given.QuestionKey|string|number): string?, string?, string?
---@overload fun(self, name: "find", fields?: alife.given.QuestionFind|string|number): alife.Entity?, string?, string?
---@overload fun(self, name: "data", fields?: alife.given.QuestionData|string|number): string?, string?, string?
---@overload fun(self, name: "goods", fields?: alife.given.QuestionGoods|string|number): table<string, integer>?, string?, string?
---@overload fun(self, name: "goods_totals", fields?: alife.given.QuestionGoodsTotals|string|number): table<string, alife.GoodsTotal>?, string?, string?
---@overload fun(self, name: "weight", fields?: alife.given.QuestionWeight|string|number): number?, string?, string?
---@overload fun(self, name: "price", fields?: alife.given.QuestionPrice|string|number): integer?, string?, string?
---@overload fun(self, name: "economy", fields?: alife.given.QuestionEconomy|string|number): alife.EconomyInfo?, string?, string?
---@overload fun(self, name: "inhabitants", fields?: alife.given.QuestionInhabitants|string|number): alife.Inhabitants?, string?, string?
---@overload fun(self, name: "routine", fields?: alife.given.QuestionRoutine|string|number): alife.Routine?, string?, string?
---@overload fun(self, name: "prices", fields?: alife.given.QuestionPrices|string|number): (alife.Price)[]?, string?, string?
---@overload fun(self, name: "quote", fields?: alife.given.QuestionQuote|string|number): alife.Quote?, string?, string?
---@overload fun(self, name: "cargo", fields?: alife.given.QuestionCargo|string|number): alife.CargoInfo?, string?, string?
---@overload fun(self, name: "room_for", fields?: alife.given.QuestionRoomFor|string|number): integer?, string?, string?
---@overload fun(self, name: "loot", fields?: alife.given.QuestionLoot|string|number): (alife.Loot)[]?, string?, string?
---@overload fun(self, name: "remains", fields?: alife.given.QuestionRemains|string|number): (alife.Remains)[]?, string?, string?
---@overload fun(self, name: "fights", fields?: alife.given.QuestionFights|string|number): (alife.FightInfo)[]?, string?, string?
---@overload fun(self, name: "forecast", fields?: alife.given.QuestionForecast|string|number): alife.Forecast?, string?, string?
---@overload fun(self, name: "contact", fields?: alife.given.QuestionContact|string|number): alife.ContactInfo?, string?, string?
---@overload fun(self, name: "contacts", fields?: alife.given.QuestionContacts|string|number): (alife.ContactInfo)[]?, string?, string?
---@overload fun(self, name: "threat", fields?: alife.given.QuestionThreat|string|number): number?, string?, string?
---@overload fun(self, name: "threat_along", fields?: alife.given.QuestionThreatAlong|string|number): alife.RouteThreat?, string?, string?
---@overload fun(self, name: "control", fields?: alife.given.QuestionControl|string|number): string?, string?, string?
---@overload fun(self, name: "front_line", fields?: alife.given.QuestionFrontLine|string|number): (alife.FrontSegment)[]?, string?, string?
---@overload fun(self, name: "known_sites", fields?: alife.given.QuestionKnownSites|string|number): (alife.KnownOwner)[]?, string?, string?
---@overload fun(self, name: "forecast_against", fields?: alife.given.QuestionForecastAgainst|string|number): alife.Forecast?, string?, string?
---@overload fun(self, name: "ordnance", fields?: alife.given.QuestionOrdnance|string|number): alife.OrdnanceInfo?, string?, string?
---@overload fun(self, name: "commanders", fields?: alife.given.QuestionCommanders|string|number): (string)[]?, string?, string?
---@overload fun(self, name: "plan", fields?: alife.given.QuestionPlan|string|number): alife.Plan?, string?, string?
---@overload fun(self, name: "job", fields?: alife.given.QuestionJob|string|number): alife.Job?, string?, string?
---@overload fun(self, name: "jobs", fields?: alife.given.QuestionJobs|string|number): (alife.Job)[]?, string?, string?
---@overload fun(self, name: "site", fields?: alife.given.QuestionSite|string|number): alife.SiteInfo?, string?, string?
---@overload fun(self, name: "sites", fields?: alife.given.QuestionSites|string|number): (alife.SiteInfo)[]?, string?, string?
---@overload fun(self, name: "zones", fields?: alife.given.QuestionZones|string|number): (alife.ZoneInfo)[]?, string?, string?
---@overload fun(self, name: "forbids", fields?: alife.given.QuestionForbids|string|number): boolean?, string?, string?
---@overload fun(self, name: "gates", fields?: alife.given.QuestionGates|string|number): (alife.Gate)[]?, string?, string?
---@overload fun(self, name: "spawn_points", fields?: alife.given.QuestionSpawnPoints|string|number): (alife.SpawnPointInfo)[]?, string?, string?
---@overload fun(self, name: "kill_boxes", fields?: alife.given.QuestionKillBoxes|string|number): (alife.KillBoxInfo)[]?, string?, string?
---@overload fun(self, name: "ground", fields?: alife.given.QuestionGround|string|number): alife.Ground?, string?, string?
---@overload fun(self, name: "populations", fields?: alife.given.QuestionPopulations|string|number): (alife.Population)[]?, string?, string?
---@overload fun(self, name: "forage", fields?: alife.given.QuestionForage|string|number): alife.Forage?, string?, string?
---@overload fun(self, name: "terrain_edits", fields?: alife.given.QuestionTerrainEdits|string|number): (alife.Edit)[]?, string?, string?
---@overload fun(self, name: "standing_near", fields?: alife.given.QuestionStandingNear|string|number): alife.Position?, string?, string?
---@overload fun(self, name: "can_reach", fields?: alife.given.QuestionCanReach|string|number): boolean?, string?, string?
---@overload fun(self, name: "line_of_sight", fields?: alife.given.QuestionLineOfSight|string|number): boolean?, string?, string?
---@overload fun(self, name: "route", fields?: alife.given.QuestionRoute|string|number): alife.RouteInfo?, string?, string?
---@overload fun(self, name: "overlay", fields?: alife.given.QuestionOverlay|string|number): alife.Overlay?, string?, string?
---@overload fun(self, name: "route_grid", fields?: alife.given.QuestionRouteGrid|string|number): alife.Overlay?, string?, string?
---@overload fun(self, name: "hordes", fields?: alife.given.QuestionHordes|string|number): (alife.HordeInfo)[]?, string?, string?
---@overload fun(self, name: "outbreak", fields?: alife.given.QuestionOutbreak|string|number): alife.OutbreakInfo?, string?, string?
function World:ask(name, fields) end
