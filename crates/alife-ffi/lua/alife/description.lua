-- Generated from the protocol's description.
local structs = {
    AllCounters = {
        { name = "runtime", layout = "struct", of = "Counters" },
        { name = "behaviours", layout = "table", item = { layout = "unsigned" } },
    },
    Answer = {
        is_union = true,
        { name = "summary", layout = "struct", of = "Summary" },
        { name = "state_hash", layout = "text" },
        { name = "counters", layout = "struct", of = "AllCounters" },
        { name = "settings", layout = "list", item = { layout = "struct", of = "SettingInfo" } },
        { name = "attachment", layout = "struct", of = "Attachment" },
        { name = "attachments", layout = "list", item = { layout = "text" } },
        { name = "victory", layout = "struct", of = "GameResult" },
        { name = "turn", layout = "struct", of = "Turn" },
        { name = "roll", layout = "number", is_behind_pointer = true },
        { name = "maps", layout = "list", item = { layout = "struct", of = "MapInfo" } },
        { name = "sides", layout = "list", item = { layout = "struct", of = "SideInfo" } },
        { name = "factions", layout = "list", item = { layout = "struct", of = "FactionDefinition" } },
        { name = "classes", layout = "list", item = { layout = "struct", of = "ClassDefinition" } },
        { name = "vehicle_kinds", layout = "list", item = { layout = "struct", of = "VehicleDefinition" } },
        { name = "templates", layout = "list", item = { layout = "struct", of = "TemplateDefinition" } },
        { name = "group", layout = "struct", of = "GroupInfo" },
        { name = "groups", layout = "list", item = { layout = "id" } },
        { name = "member", layout = "struct", of = "MemberInfo" },
        { name = "vehicle", layout = "struct", of = "VehicleInfo" },
        { name = "vehicles", layout = "list", item = { layout = "id" } },
        { name = "player", layout = "struct", of = "PlayerInfo" },
        { name = "players", layout = "list", item = { layout = "struct", of = "PlayerInfo" } },
        { name = "observers", layout = "list", item = { layout = "struct", of = "Observer" } },
        { name = "explain", layout = "struct", of = "GroupExplanation" },
        { name = "outfit", layout = "struct", of = "Outfit" },
        { name = "key", layout = "text" },
        { name = "find", layout = "entity" },
        { name = "data", layout = "bytes" },
        { name = "goods", layout = "table", item = { layout = "unsigned" } },
        { name = "goods_totals", layout = "table", item = { layout = "struct", of = "GoodsTotal" } },
        { name = "weight", layout = "number", is_behind_pointer = true },
        { name = "price", layout = "unsigned", is_behind_pointer = true },
        { name = "economy", layout = "struct", of = "EconomyInfo" },
        { name = "cargo", layout = "struct", of = "CargoInfo" },
        { name = "room_for", layout = "unsigned", is_behind_pointer = true },
        { name = "loot", layout = "list", item = { layout = "struct", of = "Loot" } },
        { name = "remains", layout = "list", item = { layout = "struct", of = "Remains" } },
        { name = "fights", layout = "list", item = { layout = "struct", of = "FightInfo" } },
        { name = "forecast", layout = "struct", of = "Forecast" },
        { name = "contact", layout = "struct", of = "ContactInfo" },
        { name = "contacts", layout = "list", item = { layout = "struct", of = "ContactInfo" } },
        { name = "threat", layout = "number", is_behind_pointer = true },
        { name = "threat_along", layout = "struct", of = "RouteThreat" },
        { name = "control", layout = "text" },
        { name = "front_line", layout = "list", item = { layout = "struct", of = "FrontSegment" } },
        { name = "known_sites", layout = "list", item = { layout = "struct", of = "KnownOwner" } },
        { name = "forecast_against", layout = "struct", of = "Forecast" },
        { name = "ordnance", layout = "struct", of = "OrdnanceInfo" },
        { name = "job", layout = "struct", of = "Job" },
        { name = "jobs", layout = "list", item = { layout = "struct", of = "Job" } },
        { name = "site", layout = "struct", of = "SiteInfo" },
        { name = "sites", layout = "list", item = { layout = "struct", of = "SiteInfo" } },
        { name = "zones", layout = "list", item = { layout = "struct", of = "ZoneInfo" } },
        { name = "forbids", layout = "bool", is_behind_pointer = true },
        { name = "gates", layout = "list", item = { layout = "struct", of = "Gate" } },
        { name = "spawn_points", layout = "list", item = { layout = "struct", of = "SpawnPointInfo" } },
        { name = "kill_boxes", layout = "list", item = { layout = "struct", of = "KillBoxInfo" } },
        { name = "ground", layout = "struct", of = "Ground" },
        { name = "terrain_edits", layout = "list", item = { layout = "struct", of = "Edit" } },
        { name = "standing_near", layout = "place" },
        { name = "can_reach", layout = "bool", is_behind_pointer = true },
        { name = "line_of_sight", layout = "bool", is_behind_pointer = true },
        { name = "route", layout = "struct", of = "RouteInfo" },
        { name = "overlay", layout = "struct", of = "Overlay" },
        { name = "route_grid", layout = "struct", of = "Overlay" },
        { name = "hordes", layout = "list", item = { layout = "struct", of = "HordeInfo" } },
        { name = "outbreak", layout = "struct", of = "OutbreakInfo" },
        { name = "commanders", layout = "list", item = { layout = "text" } },
        { name = "plan", layout = "struct", of = "Plan" },
        { name = "populations", layout = "list", item = { layout = "struct", of = "Population" } },
        { name = "forage", layout = "struct", of = "Forage" },
        { name = "inhabitants", layout = "struct", of = "Inhabitants" },
        { name = "routine", layout = "struct", of = "Routine" },
        { name = "prices", layout = "list", item = { layout = "struct", of = "Price" } },
        { name = "quote", layout = "struct", of = "Quote" },
        { name = "replay", layout = "text" },
    },
    Area = {
        { name = "centre", layout = "place" },
        { name = "radius", layout = "number" },
    },
    Attachment = {
        { name = "version", layout = "unsigned" },
        { name = "data", layout = "bytes" },
    },
    AttitudeChanged = {
        { name = "site", layout = "id" },
        { name = "side", layout = "text" },
        { name = "attitude", layout = "number" },
        { name = "at", layout = "place" },
    },
    Awareness = {
        { name = "threat", layout = "number", is_behind_pointer = true },
        { name = "knows_of", layout = "list", item = { layout = "struct", of = "ContactSummary" } },
        { name = "known_by", layout = "list", item = { layout = "struct", of = "ContactSummary" } },
    },
    BehaviourEvent = {
        { name = "from", layout = "text" },
        { name = "kind", layout = "text" },
        { name = "data", layout = "any" },
    },
    Belongings = {
        { name = "key", layout = "text" },
        { name = "data", layout = "bytes" },
        { name = "goods", layout = "table", item = { layout = "unsigned" } },
        { name = "goods_holder", layout = "entity" },
    },
    Born = {
        { name = "species", layout = "text" },
        { name = "group", layout = "id" },
        { name = "count", layout = "unsigned" },
        { name = "at", layout = "place" },
    },
    Bounds = {
        { name = "low", layout = "place" },
        { name = "high", layout = "place" },
    },
    CacheChange = {
        is_union = true,
        { name = "marked", layout = "text" },
    },
    CacheInfo = {
        { name = "town", layout = "id" },
        { name = "at", layout = "place" },
        { name = "items", layout = "list", item = { layout = "struct", of = "Item" } },
        { name = "is_found", layout = "bool" },
        { name = "is_emptied", layout = "bool" },
        { name = "marker", layout = "text" },
    },
    CargoInfo = {
        { name = "goods", layout = "table", item = { layout = "unsigned" } },
        { name = "capacity", layout = "number" },
        { name = "free_seats", layout = "unsigned" },
        { name = "fuel_range", layout = "number", is_behind_pointer = true },
    },
    Claimant = {
        is_union = true,
        { name = "observer", layout = "struct", of = "ClaimantObserver" },
        { name = "activator", layout = "text" },
        { name = "claim", layout = "unsigned", is_behind_pointer = true },
    },
    ClaimantObserver = {
        { name = "id", layout = "id" },
        { name = "distance", layout = "number" },
    },
    ClassDefinition = {
        { name = "name", layout = "text" },
        { name = "unit", layout = "text" },
        { name = "speed", layout = "number" },
        { name = "mode", layout = "text" },
        { name = "rank", layout = "unsigned" },
        { name = "kit", layout = "text" },
        { name = "ammunition", layout = "unsigned" },
        { name = "magazine", layout = "text" },
        { name = "capacity", layout = "number" },
        { name = "price", layout = "unsigned" },
    },
    Consignment = {
        { name = "holder", layout = "entity" },
        { name = "good", layout = "text" },
        { name = "count", layout = "unsigned", is_behind_pointer = true },
        { name = "limit", layout = "number" },
    },
    Contact = {
        { name = "target", layout = "entity" },
        { name = "side", layout = "text" },
        { name = "place", layout = "place" },
        { name = "velocity", layout = "velocity" },
        { name = "airborne", layout = "bool" },
        { name = "seen", layout = "number" },
        { name = "in_sight", layout = "bool" },
        { name = "source", layout = "text" },
        { name = "noticed_by", layout = "text" },
        { name = "error", layout = "number" },
        { name = "drift", layout = "number" },
        { name = "expires", layout = "number" },
        { name = "strength", layout = "struct", of = "Strength" },
    },
    ContactInfo = {
        { name = "contact", layout = "struct", of = "Contact" },
        { name = "radius", layout = "number" },
        { name = "confidence", layout = "number" },
        { name = "is_current", layout = "bool" },
    },
    ContactSummary = {
        { name = "known_to", layout = "text" },
        { name = "target", layout = "entity" },
        { name = "source", layout = "text" },
        { name = "in_sight", layout = "bool" },
        { name = "age", layout = "number" },
        { name = "distance", layout = "number", is_behind_pointer = true },
    },
    Controller = {
        { name = "name", layout = "text" },
        { name = "stock", layout = "bool" },
    },
    Counters = {
        { name = "world", layout = "struct", of = "WorldCounters" },
        { name = "routes", layout = "struct", of = "RouteCounters" },
        { name = "route_backlog", layout = "unsigned" },
        { name = "fight_work", layout = "unsigned" },
        { name = "fight_backlog", layout = "unsigned" },
        { name = "spawn", layout = "struct", of = "SpawnCounters" },
        { name = "spawn_backlog", layout = "unsigned" },
        { name = "commands_refused", layout = "unsigned" },
        { name = "behaviour_work", layout = "unsigned" },
        { name = "events_dropped", layout = "unsigned" },
    },
    DamageDefinition = {
        { name = "infantry", layout = "number", is_behind_pointer = true },
        { name = "soft", layout = "number", is_behind_pointer = true },
        { name = "light", layout = "number", is_behind_pointer = true },
        { name = "heavy", layout = "number", is_behind_pointer = true },
        { name = "air", layout = "number", is_behind_pointer = true },
    },
    DiedOut = {
        { name = "species", layout = "text" },
        { name = "at", layout = "place" },
    },
    Economy = {
        { name = "income", layout = "table", item = { layout = "number" } },
        { name = "recipes", layout = "list", item = { layout = "struct", of = "Recipe" } },
        { name = "upkeep", layout = "table", item = { layout = "number" } },
        { name = "wants", layout = "table", item = { layout = "unsigned" } },
        { name = "storage", layout = "table", item = { layout = "unsigned" } },
    },
    EconomyInfo = {
        { name = "economy", layout = "struct", of = "Economy" },
        { name = "condition", layout = "number" },
        { name = "is_short", layout = "bool" },
    },
    Edit = {
        { name = "map", layout = "id" },
        { name = "change", layout = "text" },
        { name = "shape", layout = "struct", of = "Shape" },
        { name = "height", layout = "number" },
    },
    Event = {
        is_union = true,
        { name = "group_added", layout = "struct", of = "EventGroupAdded" },
        { name = "group_gone", layout = "struct", of = "EventGroupGone" },
        { name = "member_added", layout = "struct", of = "EventMemberAdded" },
        { name = "transferred", layout = "struct", of = "EventTransferred" },
        { name = "killed", layout = "struct", of = "EventKilled" },
        { name = "member_removed", layout = "struct", of = "EventMemberRemoved" },
        { name = "downed", layout = "struct", of = "EventDowned" },
        { name = "leader_changed", layout = "struct", of = "EventLeaderChanged" },
        { name = "changed", layout = "struct", of = "EventChanged" },
        { name = "vehicle_added", layout = "struct", of = "EventVehicleAdded" },
        { name = "vehicle_gone", layout = "struct", of = "EventVehicleGone" },
        { name = "reseated", layout = "struct", of = "EventReseated" },
        { name = "set_down", layout = "struct", of = "EventSetDown" },
        { name = "out_of_fuel", layout = "struct", of = "EventOutOfFuel" },
        { name = "teleported", layout = "struct", of = "EventTeleported" },
        { name = "crossed", layout = "struct", of = "EventCrossed" },
        { name = "arrived", layout = "struct", of = "EventArrived" },
        { name = "order_ended", layout = "struct", of = "EventOrderEnded" },
        { name = "stalled", layout = "struct", of = "EventStalled" },
        { name = "rerouted", layout = "struct", of = "EventRerouted" },
        { name = "met", layout = "struct", of = "EventMet" },
        { name = "parted", layout = "struct", of = "EventParted" },
        { name = "captured", layout = "struct", of = "EventCaptured" },
        { name = "lease_ended", layout = "struct", of = "EventLeaseEnded" },
        { name = "taken", layout = "struct", of = "EventTaken" },
        { name = "released", layout = "struct", of = "EventReleased" },
        { name = "engaged", layout = "struct", of = "EventEngaged" },
        { name = "disengaged", layout = "struct", of = "EventDisengaged" },
        { name = "diverted", layout = "struct", of = "EventDiverted" },
        { name = "stimulus", layout = "struct", of = "Stimulus" },
        { name = "site_added", layout = "struct", of = "EventSiteAdded" },
        { name = "site_removed", layout = "struct", of = "EventSiteRemoved" },
        { name = "site_emptied", layout = "struct", of = "EventSiteEmptied" },
        { name = "loot_gone", layout = "struct", of = "EventLootGone" },
        { name = "job_posted", layout = "struct", of = "EventJobPosted" },
        { name = "job_deferred", layout = "struct", of = "EventJobDeferred" },
        { name = "job_accepted", layout = "struct", of = "EventJobAccepted" },
        { name = "job_ended", layout = "struct", of = "EventJobEnded" },
        { name = "contact_found", layout = "struct", of = "EventContactFound" },
        { name = "contact_ended", layout = "struct", of = "EventContactEnded" },
        { name = "danger_marked", layout = "struct", of = "EventDangerMarked" },
        { name = "loaded", layout = "struct", of = "EventLoaded" },
        { name = "delivered", layout = "struct", of = "EventDelivered" },
        { name = "site_short", layout = "struct", of = "EventSiteShort" },
        { name = "site_relieved", layout = "struct", of = "EventSiteRelieved" },
        { name = "fired", layout = "struct", of = "EventFired" },
        { name = "spawned", layout = "struct", of = "EventSpawned" },
        { name = "despawned", layout = "struct", of = "EventDespawned" },
        { name = "spawn_failed", layout = "struct", of = "EventSpawnFailed" },
        { name = "claim_dropped", layout = "struct", of = "EventClaimDropped" },
        { name = "fight_started", layout = "struct", of = "EventFightStarted" },
        { name = "fight_ended", layout = "struct", of = "EventFightEnded" },
        { name = "impact", layout = "struct", of = "EventImpact" },
        { name = "skip_stopped", layout = "struct", of = "EventSkipStopped" },
        { name = "player_died", layout = "struct", of = "EventPlayerDied" },
        { name = "player_respawned", layout = "struct", of = "EventPlayerRespawned" },
        { name = "horde_skipped", layout = "text" },
        { name = "horde_started", layout = "struct", of = "EventHordeStarted" },
        { name = "horde_spawn_failed", layout = "struct", of = "EventHordeSpawnFailed" },
        { name = "horde_formed", layout = "struct", of = "EventHordeFormed" },
        { name = "horde_ended", layout = "struct", of = "EventHordeEnded" },
        { name = "horde_notice", layout = "struct", of = "EventHordeNotice" },
        { name = "rose", layout = "struct", of = "EventRose" },
        { name = "town_fell", layout = "struct", of = "EventTownFell" },
        { name = "cache", layout = "struct", of = "EventCache" },
        { name = "victory", layout = "struct", of = "GameResult" },
        { name = "event_failed", layout = "struct", of = "TriggerFailed" },
        { name = "behaviour", layout = "struct", of = "BehaviourEvent" },
        { name = "operation_started", layout = "struct", of = "OperationStarted" },
        { name = "phase_began", layout = "struct", of = "PhaseBegan" },
        { name = "operation_ended", layout = "struct", of = "OperationEnded" },
        { name = "mission_offered", layout = "struct", of = "MissionOffered" },
        { name = "mission_ended", layout = "struct", of = "MissionEnded" },
        { name = "born", layout = "struct", of = "Born" },
        { name = "starved", layout = "struct", of = "Starved" },
        { name = "prey_attacked", layout = "struct", of = "PreyAttacked" },
        { name = "died_out", layout = "struct", of = "DiedOut" },
        { name = "immigrated", layout = "struct", of = "Immigrated" },
        { name = "routine_changed", layout = "struct", of = "RoutineChanged" },
        { name = "attitude_changed", layout = "struct", of = "AttitudeChanged" },
        { name = "traded", layout = "struct", of = "Traded" },
        { name = "robbed", layout = "struct", of = "Robbed" },
    },
    EventArrived = {
        { name = "group", layout = "id" },
        { name = "order", layout = "id" },
        { name = "at", layout = "place" },
    },
    EventCache = {
        { name = "site", layout = "id" },
        { name = "at", layout = "place" },
        { name = "change", layout = "struct", of = "CacheChange" },
    },
    EventCaptured = {
        { name = "site", layout = "id" },
        { name = "side", layout = "text" },
        { name = "from", layout = "text" },
    },
    EventChanged = {
        { name = "entity", layout = "entity" },
    },
    EventClaimDropped = {
        { name = "entity", layout = "entity" },
        { name = "key", layout = "unsigned" },
        { name = "reason", layout = "text" },
        { name = "owner", layout = "text" },
    },
    EventContactEnded = {
        { name = "side", layout = "text" },
        { name = "target", layout = "entity" },
        { name = "at", layout = "place" },
        { name = "reason", layout = "text" },
    },
    EventContactFound = {
        { name = "side", layout = "text" },
        { name = "target", layout = "entity" },
        { name = "at", layout = "place" },
        { name = "source", layout = "text" },
    },
    EventCrossed = {
        { name = "group", layout = "id" },
        { name = "from", layout = "place" },
        { name = "at", layout = "place" },
    },
    EventDangerMarked = {
        { name = "side", layout = "text" },
        { name = "at", layout = "place" },
        { name = "weight", layout = "number" },
    },
    EventDelivered = {
        { name = "group", layout = "id" },
        { name = "to", layout = "entity" },
        { name = "site", layout = "id" },
        { name = "good", layout = "text" },
        { name = "count", layout = "unsigned" },
        { name = "at", layout = "place" },
    },
    EventDespawned = {
        { name = "body", layout = "entity" },
        { name = "group", layout = "id" },
        { name = "at", layout = "place" },
    },
    EventDisengaged = {
        { name = "group", layout = "id" },
    },
    EventDiverted = {
        { name = "group", layout = "id" },
        { name = "order", layout = "id" },
        { name = "reason", layout = "text" },
    },
    EventDowned = {
        { name = "group", layout = "id" },
        { name = "member", layout = "id" },
        { name = "by", layout = "entity" },
        { name = "by_group", layout = "id" },
        { name = "by_side", layout = "text" },
        { name = "by_kind", layout = "text" },
    },
    EventEngaged = {
        { name = "group", layout = "id" },
    },
    EventFightEnded = {
        { name = "fight", layout = "id" },
        { name = "groups", layout = "list", item = { layout = "id" } },
        { name = "at", layout = "place" },
        { name = "holders", layout = "list", item = { layout = "text" } },
        { name = "winner", layout = "text" },
        { name = "losses", layout = "list", item = { layout = "struct", of = "FightLosses" } },
    },
    EventFightStarted = {
        { name = "fight", layout = "id" },
        { name = "groups", layout = "list", item = { layout = "id" } },
        { name = "at", layout = "place" },
    },
    EventFired = {
        { name = "group", layout = "id" },
        { name = "vehicle", layout = "id" },
        { name = "side", layout = "text" },
        { name = "kind", layout = "unsigned" },
        { name = "from", layout = "place" },
        { name = "aim", layout = "place" },
        { name = "scatter", layout = "number" },
        { name = "lands", layout = "number" },
    },
    EventGroupAdded = {
        { name = "group", layout = "id" },
    },
    EventGroupGone = {
        { name = "group", layout = "id" },
        { name = "side", layout = "text" },
        { name = "at", layout = "place" },
        { name = "fate", layout = "text" },
        { name = "by", layout = "entity" },
        { name = "by_group", layout = "id" },
        { name = "by_side", layout = "text" },
        { name = "by_kind", layout = "text" },
        { name = "belongings", layout = "struct", of = "Belongings" },
    },
    EventHordeEnded = {
        { name = "horde", layout = "id" },
        { name = "location", layout = "text" },
        { name = "size", layout = "unsigned" },
        { name = "reason", layout = "text" },
    },
    EventHordeFormed = {
        { name = "horde", layout = "id" },
        { name = "location", layout = "text" },
        { name = "size", layout = "unsigned" },
    },
    EventHordeNotice = {
        { name = "horde", layout = "id" },
        { name = "notice", layout = "text" },
        { name = "location", layout = "text" },
    },
    EventHordeSpawnFailed = {
        { name = "horde", layout = "id" },
        { name = "cause", layout = "text" },
    },
    EventHordeStarted = {
        { name = "horde", layout = "id" },
        { name = "location", layout = "text" },
        { name = "size", layout = "unsigned" },
    },
    EventImpact = {
        { name = "at", layout = "place" },
        { name = "radius", layout = "number" },
        { name = "by", layout = "id" },
        { name = "group", layout = "id" },
        { name = "side", layout = "text" },
    },
    EventJobAccepted = {
        { name = "job", layout = "id" },
        { name = "answerers", layout = "list", item = { layout = "entity" } },
        { name = "expected", layout = "number" },
    },
    EventJobDeferred = {
        { name = "job", layout = "id" },
        { name = "reason", layout = "text" },
    },
    EventJobEnded = {
        { name = "job", layout = "id" },
        { name = "side", layout = "text" },
        { name = "kind", layout = "text" },
        { name = "at", layout = "place" },
        { name = "outcome", layout = "struct", of = "JobOutcome" },
        { name = "done", layout = "unsigned" },
        { name = "answerers", layout = "list", item = { layout = "entity" } },
    },
    EventJobPosted = {
        { name = "job", layout = "id" },
        { name = "side", layout = "text" },
        { name = "kind", layout = "text" },
        { name = "at", layout = "place" },
    },
    EventKilled = {
        { name = "group", layout = "id" },
        { name = "member", layout = "id" },
        { name = "side", layout = "text" },
        { name = "at", layout = "place" },
        { name = "class", c_name = "class_", layout = "text" },
        { name = "aboard", layout = "id" },
        { name = "force", layout = "text" },
        { name = "by", layout = "entity" },
        { name = "by_group", layout = "id" },
        { name = "by_side", layout = "text" },
        { name = "by_kind", layout = "text" },
        { name = "belongings", layout = "struct", of = "Belongings" },
    },
    EventLeaderChanged = {
        { name = "group", layout = "id" },
        { name = "leader", layout = "id" },
    },
    EventLeaseEnded = {
        { name = "group", layout = "id" },
    },
    EventLoaded = {
        { name = "group", layout = "id" },
        { name = "from", layout = "entity" },
        { name = "site", layout = "id" },
        { name = "good", layout = "text" },
        { name = "count", layout = "unsigned" },
        { name = "at", layout = "place" },
    },
    EventLootGone = {
        { name = "holder", layout = "entity" },
        { name = "at", layout = "place" },
        { name = "expired", layout = "table", item = { layout = "unsigned" } },
    },
    EventMemberAdded = {
        { name = "group", layout = "id" },
        { name = "member", layout = "id" },
        { name = "source", layout = "text" },
    },
    EventMemberRemoved = {
        { name = "group", layout = "id" },
        { name = "member", layout = "id" },
        { name = "at", layout = "place" },
        { name = "aboard", layout = "id" },
        { name = "sink", layout = "text" },
        { name = "belongings", layout = "struct", of = "Belongings" },
    },
    EventMet = {
        { name = "group", layout = "id" },
        { name = "other", layout = "id" },
        { name = "distance", layout = "number" },
    },
    EventOrderEnded = {
        { name = "group", layout = "id" },
        { name = "order", layout = "id" },
        { name = "outcome", layout = "struct", of = "Outcome" },
    },
    EventOutOfFuel = {
        { name = "vehicle", layout = "id" },
    },
    EventParted = {
        { name = "group", layout = "id" },
    },
    EventPlayerDied = {
        { name = "player", layout = "id" },
        { name = "at", layout = "place" },
        { name = "aboard", layout = "id" },
        { name = "by", layout = "entity" },
        { name = "by_group", layout = "id" },
    },
    EventPlayerRespawned = {
        { name = "player", layout = "id" },
    },
    EventReleased = {
        { name = "group", layout = "id" },
    },
    EventRerouted = {
        { name = "group", layout = "id" },
    },
    EventReseated = {
        { name = "vehicle", layout = "id" },
        { name = "group", layout = "id" },
    },
    EventRose = {
        { name = "victim", layout = "entity" },
        { name = "member", layout = "id" },
        { name = "group", layout = "id" },
        { name = "at", layout = "place" },
    },
    EventSetDown = {
        { name = "group", layout = "id" },
    },
    EventSiteAdded = {
        { name = "site", layout = "id" },
    },
    EventSiteEmptied = {
        { name = "site", layout = "id" },
    },
    EventSiteRelieved = {
        { name = "site", layout = "id" },
    },
    EventSiteRemoved = {
        { name = "site", layout = "id" },
    },
    EventSiteShort = {
        { name = "site", layout = "id" },
        { name = "good", layout = "text" },
    },
    EventSkipStopped = {
        { name = "reason", layout = "struct", of = "SkipStop" },
        { name = "left", layout = "number" },
    },
    EventSpawnFailed = {
        { name = "body", layout = "entity" },
        { name = "hindrance", layout = "text" },
    },
    EventSpawned = {
        { name = "body", layout = "entity" },
        { name = "group", layout = "id" },
        { name = "at", layout = "place" },
        { name = "nearest_observer", layout = "number", is_behind_pointer = true },
        { name = "first", layout = "bool" },
        { name = "incarnation", layout = "id" },
    },
    EventStalled = {
        { name = "group", layout = "id" },
        { name = "order", layout = "id" },
    },
    EventTaken = {
        { name = "group", layout = "id" },
    },
    EventTeleported = {
        { name = "group", layout = "id" },
        { name = "from", layout = "place" },
        { name = "at", layout = "place" },
    },
    EventTownFell = {
        { name = "site", layout = "id" },
        { name = "cause", layout = "text" },
    },
    EventTransferred = {
        { name = "member", layout = "id" },
        { name = "from", layout = "id" },
        { name = "to", layout = "id" },
    },
    EventVehicleAdded = {
        { name = "vehicle", layout = "id" },
    },
    EventVehicleGone = {
        { name = "vehicle", layout = "id" },
        { name = "kind", layout = "text" },
        { name = "group", layout = "id" },
        { name = "side", layout = "text" },
        { name = "at", layout = "place" },
        { name = "fate", layout = "text" },
        { name = "by", layout = "entity" },
        { name = "by_group", layout = "id" },
        { name = "by_side", layout = "text" },
        { name = "by_kind", layout = "text" },
        { name = "belongings", layout = "struct", of = "Belongings" },
    },
    Explanation = {
        { name = "group", layout = "id" },
        { name = "description", layout = "text" },
        { name = "place", layout = "place" },
        { name = "activity", layout = "text" },
        { name = "orders", layout = "list", item = { layout = "struct", of = "Order" } },
        { name = "stance", layout = "text" },
        { name = "dug_in", layout = "number" },
        { name = "diversion", layout = "text" },
        { name = "goods", layout = "table", item = { layout = "unsigned" } },
        { name = "errands", layout = "list", item = { layout = "text" } },
        { name = "jobs", layout = "list", item = { layout = "struct", of = "Job" } },
        { name = "shots", layout = "unsigned", is_behind_pointer = true },
        { name = "is_circling", layout = "bool" },
        { name = "route_left", layout = "number" },
        { name = "fight", layout = "id" },
        { name = "faces", layout = "id" },
        { name = "carrier", layout = "id" },
        { name = "controller", layout = "text" },
        { name = "truce", layout = "number", is_behind_pointer = true },
        { name = "kept_from", layout = "id" },
        { name = "awareness", layout = "struct", of = "Awareness" },
        { name = "spawn", layout = "struct", of = "SpawnExplanation" },
    },
    FactionDefinition = {
        { name = "name", layout = "text" },
        { name = "side", layout = "text" },
        { name = "boats", layout = "bool" },
        { name = "civilian", layout = "bool" },
        { name = "unit", layout = "text" },
    },
    FightInfo = {
        { name = "id", layout = "id" },
        { name = "at", layout = "place" },
        { name = "started", layout = "number" },
        { name = "groups", layout = "list", item = { layout = "id" } },
        { name = "firing", layout = "unsigned" },
    },
    FightLosses = {
        { name = "side", layout = "text" },
        { name = "killed", layout = "unsigned" },
        { name = "wrecked", layout = "unsigned" },
        { name = "groups_beaten", layout = "unsigned" },
    },
    Figure = {
        is_union = true,
        { name = "dot", layout = "place" },
        { name = "circle", layout = "struct", of = "FigureCircle" },
        { name = "line", layout = "struct", of = "FigureLine" },
        { name = "rectangle", layout = "struct", of = "FigureRectangle" },
    },
    FigureCircle = {
        { name = "centre", layout = "place" },
        { name = "radius", layout = "number" },
    },
    FigureLine = {
        { name = "from", layout = "place" },
        { name = "to", layout = "place" },
    },
    FigureRectangle = {
        { name = "low", layout = "place" },
        { name = "high", layout = "place" },
    },
    Forage = {
        { name = "grass", layout = "struct", of = "ForageStock" },
        { name = "browse", layout = "struct", of = "ForageStock" },
    },
    ForageStock = {
        { name = "standing", layout = "number" },
        { name = "capacity", layout = "number" },
        { name = "daily_yield", layout = "number" },
    },
    Forecast = {
        { name = "win", layout = "number" },
        { name = "loss", layout = "number" },
        { name = "our_losses", layout = "number" },
        { name = "their_losses", layout = "number" },
        { name = "duration", layout = "number" },
    },
    FrontSegment = {
        { name = "from", layout = "place" },
        { name = "to", layout = "place" },
    },
    GameResult = {
        { name = "winners", layout = "list", item = { layout = "text" } },
        { name = "reason", layout = "text" },
        { name = "time", layout = "number" },
    },
    Gate = {
        { name = "from", layout = "place" },
        { name = "to", layout = "place" },
        { name = "time", layout = "number" },
        { name = "modes", layout = "list", item = { layout = "text" } },
        { name = "one_way", layout = "bool" },
    },
    GoodsTotal = {
        { name = "created", layout = "unsigned" },
        { name = "used", layout = "unsigned" },
        { name = "destroyed", layout = "unsigned" },
        { name = "expired", layout = "unsigned" },
        { name = "held", layout = "unsigned" },
    },
    Ground = {
        { name = "height", layout = "number" },
        { name = "slope", layout = "number" },
        { name = "depth", layout = "number" },
        { name = "is_wooded", layout = "bool" },
        { name = "is_built_up", layout = "bool" },
        { name = "is_road", layout = "bool" },
    },
    GroupExplanation = {
        { name = "text", layout = "text" },
        { name = "facts", layout = "struct", of = "Explanation" },
    },
    GroupInfo = {
        { name = "id", layout = "id" },
        { name = "key", layout = "text" },
        { name = "template", c_name = "template_", layout = "text" },
        { name = "side", layout = "text" },
        { name = "faction", layout = "text" },
        { name = "role", layout = "text" },
        { name = "force", layout = "text" },
        { name = "mode", layout = "text" },
        { name = "stance", layout = "text" },
        { name = "pose", layout = "pose" },
        { name = "velocity", layout = "velocity" },
        { name = "speed", layout = "number" },
        { name = "activity", layout = "text" },
        { name = "stage", layout = "text" },
        { name = "is_real", layout = "bool" },
        { name = "is_engaged", layout = "bool" },
        { name = "is_airborne", layout = "bool" },
        { name = "can_act", layout = "bool" },
        { name = "leader", layout = "id" },
        { name = "members", layout = "list", item = { layout = "id" } },
        { name = "vehicles", layout = "list", item = { layout = "id" } },
        { name = "carrier", layout = "id" },
        { name = "passengers", layout = "list", item = { layout = "id" } },
        { name = "orders", layout = "list", item = { layout = "struct", of = "QueuedOrder" } },
        { name = "diversion", layout = "text" },
        { name = "goal", layout = "place" },
        { name = "waypoints", layout = "list", item = { layout = "struct", of = "Waypoint" } },
        { name = "nearest_enemy", layout = "id" },
        { name = "controller", layout = "text" },
        { name = "lease_ends", layout = "number", is_behind_pointer = true },
        { name = "truce_ends", layout = "number", is_behind_pointer = true },
        { name = "thirst", layout = "number" },
    },
    HandedOver = {
        { name = "body", layout = "entity" },
        { name = "incarnation", layout = "id" },
    },
    HordeInfo = {
        { name = "id", layout = "id" },
        { name = "location", layout = "text" },
        { name = "area", layout = "struct", of = "Area" },
        { name = "size", layout = "unsigned" },
        { name = "members", layout = "list", item = { layout = "id" } },
        { name = "phase", layout = "struct", of = "HordePhase" },
        { name = "is_roaming", layout = "bool" },
    },
    HordePhase = {
        is_union = true,
        { name = "formed", layout = "struct", of = "HordePhaseFormed" },
        { name = "ending", layout = "text" },
    },
    HordePhaseFormed = {
        { name = "expires", layout = "number", is_behind_pointer = true },
    },
    Immigrated = {
        { name = "species", layout = "text" },
        { name = "count", layout = "unsigned" },
        { name = "at", layout = "place" },
    },
    Inhabitants = {
        { name = "population", layout = "unsigned" },
        { name = "drawn", layout = "unsigned" },
        { name = "attitudes", layout = "table", item = { layout = "number" } },
    },
    Item = {
        { name = "class", c_name = "class_", layout = "text" },
        { name = "quantity", layout = "unsigned" },
        { name = "condition", layout = "number" },
    },
    Job = {
        { name = "id", layout = "id" },
        { name = "side", layout = "text" },
        { name = "at", layout = "place" },
        { name = "work", layout = "struct", of = "Work" },
        { name = "asked_by", layout = "entity" },
        { name = "priority", layout = "unsigned" },
        { name = "posted_by", layout = "struct", of = "Controller" },
        { name = "posted_at", layout = "number" },
        { name = "answer_within", layout = "number" },
        { name = "lapses_at", layout = "number" },
        { name = "deadline", layout = "number" },
        { name = "stage", layout = "text" },
        { name = "taken_by", layout = "struct", of = "Controller" },
        { name = "answerers", layout = "list", item = { layout = "entity" } },
        { name = "expected", layout = "number", is_behind_pointer = true },
        { name = "done", layout = "unsigned" },
        { name = "reason", layout = "text" },
    },
    JobOutcome = {
        is_union = true,
        { name = "failed", layout = "text" },
    },
    KillBox = {
        { name = "place", layout = "place" },
        { name = "radius", layout = "number", is_behind_pointer = true },
    },
    KillBoxInfo = {
        { name = "key", layout = "unsigned" },
        { name = "kill_box", layout = "struct", of = "KillBox" },
    },
    KnownOwner = {
        { name = "site", layout = "id" },
        { name = "owner", layout = "text" },
    },
    Lift = {
        { name = "group", layout = "id" },
        { name = "to", layout = "place" },
        { name = "limit", layout = "number" },
    },
    Load = {
        { name = "groups", layout = "unsigned" },
        { name = "members", layout = "unsigned" },
    },
    Loot = {
        { name = "holder", layout = "entity" },
        { name = "at", layout = "place" },
        { name = "until", layout = "number" },
    },
    MapInfo = {
        { name = "id", layout = "id" },
        { name = "name", layout = "text" },
        { name = "width", layout = "number" },
        { name = "height", layout = "number" },
    },
    Mark = {
        { name = "figure", layout = "struct", of = "Figure" },
        { name = "side", layout = "text" },
        { name = "subject", layout = "entity" },
        { name = "weight", layout = "number" },
    },
    MemberInfo = {
        { name = "id", layout = "id" },
        { name = "key", layout = "text" },
        { name = "group", layout = "id" },
        { name = "class", c_name = "class_", layout = "text" },
        { name = "rank", layout = "unsigned" },
        { name = "kit", layout = "text" },
        { name = "health", layout = "number" },
        { name = "ammunition", layout = "unsigned" },
        { name = "is_essential", layout = "bool" },
        { name = "pose", layout = "pose" },
        { name = "aboard", layout = "id" },
        { name = "incarnation", layout = "id" },
    },
    Message = {
        { name = "kind", layout = "text" },
        { name = "data", layout = "any" },
    },
    MissionEnded = {
        { name = "side", layout = "text" },
        { name = "kind", layout = "text" },
        { name = "about", layout = "entity" },
        { name = "outcome", layout = "struct", of = "JobOutcome" },
        { name = "answerers", layout = "list", item = { layout = "entity" } },
        { name = "job", layout = "id" },
        { name = "commander", layout = "text" },
    },
    MissionInfo = {
        { name = "job", layout = "id" },
        { name = "kind", layout = "text" },
        { name = "about", layout = "entity" },
        { name = "at", layout = "place" },
        { name = "text", layout = "text" },
    },
    MissionOffered = {
        { name = "side", layout = "text" },
        { name = "kind", layout = "text" },
        { name = "about", layout = "entity" },
        { name = "at", layout = "place" },
        { name = "job", layout = "id" },
        { name = "commander", layout = "text" },
    },
    Observer = {
        { name = "id", layout = "id" },
        { name = "player", layout = "id" },
        { name = "kind", layout = "text" },
        { name = "pose", layout = "pose" },
        { name = "velocity", layout = "velocity" },
        { name = "aboard", layout = "entity" },
    },
    OperationEnded = {
        { name = "side", layout = "text" },
        { name = "kind", layout = "text" },
        { name = "site", layout = "id" },
        { name = "groups", layout = "list", item = { layout = "id" } },
        { name = "outcome", layout = "text" },
        { name = "commander", layout = "text" },
        { name = "operation", layout = "unsigned" },
        { name = "at", layout = "place" },
        { name = "killed", layout = "unsigned" },
    },
    OperationInfo = {
        { name = "operation", layout = "unsigned" },
        { name = "kind", layout = "text" },
        { name = "site", layout = "id" },
        { name = "at", layout = "place" },
        { name = "phase", layout = "text" },
        { name = "deadline", layout = "number" },
        { name = "groups", layout = "list", item = { layout = "id" } },
        { name = "enemy", layout = "number" },
        { name = "reason", layout = "text" },
    },
    OperationStarted = {
        { name = "side", layout = "text" },
        { name = "kind", layout = "text" },
        { name = "site", layout = "id" },
        { name = "groups", layout = "list", item = { layout = "id" } },
        { name = "commander", layout = "text" },
        { name = "operation", layout = "unsigned" },
        { name = "at", layout = "place" },
    },
    Order = {
        { name = "task", layout = "struct", of = "Task" },
        { name = "pace", layout = "text" },
        { name = "stance", layout = "text" },
        { name = "radius", layout = "number" },
        { name = "repeats", layout = "bool" },
        { name = "temporary", layout = "bool" },
        { name = "cautious", layout = "bool" },
        { name = "by_contact", layout = "bool" },
    },
    OrdnanceDefinition = {
        { name = "least_range", layout = "number" },
        { name = "range", layout = "number" },
        { name = "speed", layout = "number" },
        { name = "interval", layout = "number" },
        { name = "scatter", layout = "number" },
        { name = "radius", layout = "number" },
        { name = "damage", layout = "struct", of = "DamageDefinition" },
        { name = "cost", layout = "unsigned" },
        { name = "rearm", layout = "number" },
    },
    OrdnanceInfo = {
        { name = "shots_left", layout = "unsigned" },
        { name = "most_shots", layout = "unsigned" },
        { name = "base", layout = "id" },
        { name = "least_speed", layout = "number" },
        { name = "time_to_hit", layout = "number", is_behind_pointer = true },
        { name = "cannot_hit", layout = "text" },
    },
    OutbreakInfo = {
        { name = "towns", layout = "list", item = { layout = "struct", of = "TownInfo" } },
        { name = "caches", layout = "list", item = { layout = "struct", of = "CacheInfo" } },
    },
    Outcome = {
        is_union = true,
        { name = "failed", layout = "text" },
    },
    Outfit = {
        { name = "class", c_name = "class_", layout = "text" },
        { name = "attachments", layout = "list", item = { layout = "struct", of = "Item" } },
        { name = "loot", layout = "list", item = { layout = "struct", of = "Item" } },
    },
    Overlay = {
        { name = "map", layout = "id" },
        { name = "marks", layout = "list", item = { layout = "struct", of = "Mark" } },
    },
    PhaseBegan = {
        { name = "side", layout = "text" },
        { name = "kind", layout = "text" },
        { name = "site", layout = "id" },
        { name = "phase", layout = "text" },
        { name = "deadline", layout = "number" },
        { name = "commander", layout = "text" },
        { name = "operation", layout = "unsigned" },
    },
    Plan = {
        { name = "commander", layout = "text" },
        { name = "side", layout = "text" },
        { name = "style", layout = "text" },
        { name = "groups", layout = "unsigned" },
        { name = "strength", layout = "number" },
        { name = "spare", layout = "number" },
        { name = "sites", layout = "list", item = { layout = "struct", of = "SiteAssessment" } },
        { name = "operations", layout = "list", item = { layout = "struct", of = "OperationInfo" } },
        { name = "missions", layout = "list", item = { layout = "struct", of = "MissionInfo" } },
        { name = "text", layout = "text" },
    },
    PlayerInfo = {
        { name = "id", layout = "id" },
        { name = "name", layout = "text" },
        { name = "side", layout = "text" },
        { name = "is_online", layout = "bool" },
        { name = "is_dead", layout = "bool" },
        { name = "place", layout = "place" },
        { name = "aboard", layout = "id" },
        { name = "standings", layout = "table", item = { layout = "number" } },
    },
    Population = {
        { name = "species", layout = "text" },
        { name = "herds", layout = "unsigned" },
        { name = "animals", layout = "unsigned" },
        { name = "condition", layout = "number" },
        { name = "born", layout = "unsigned" },
        { name = "immigrated", layout = "unsigned" },
        { name = "starved", layout = "unsigned" },
        { name = "died_of_age", layout = "unsigned" },
        { name = "preyed_on", layout = "unsigned" },
        { name = "killed", layout = "unsigned" },
    },
    PreyAttacked = {
        { name = "species", layout = "text" },
        { name = "group", layout = "id" },
        { name = "prey", layout = "id" },
        { name = "count", layout = "unsigned" },
        { name = "at", layout = "place" },
    },
    Price = {
        { name = "good", layout = "text" },
        { name = "stock", layout = "unsigned" },
        { name = "usual_stock", layout = "number" },
        { name = "buying", layout = "number" },
        { name = "selling", layout = "number" },
    },
    QueuedOrder = {
        { name = "id", layout = "id" },
        { name = "order", layout = "struct", of = "Order" },
    },
    Quote = {
        { name = "buying", layout = "unsigned", is_behind_pointer = true },
        { name = "selling", layout = "unsigned", is_behind_pointer = true },
    },
    Recipe = {
        { name = "takes", layout = "table", item = { layout = "unsigned" } },
        { name = "gives", layout = "table", item = { layout = "unsigned" } },
        { name = "rate", layout = "number" },
    },
    Remains = {
        { name = "body", layout = "entity" },
        { name = "class", c_name = "class_", layout = "text" },
        { name = "side", layout = "text" },
        { name = "at", layout = "place" },
        { name = "until", layout = "number" },
    },
    Reply = {
        { name = "id", layout = "unsigned", is_behind_pointer = true },
        { name = "ids", layout = "list", item = { layout = "unsigned" } },
        { name = "bodies", layout = "list", item = { layout = "struct", of = "HandedOver" } },
    },
    Request = {
        is_union = true,
        { name = "spawn", layout = "struct", of = "RequestSpawn" },
        { name = "remove", layout = "struct", of = "RequestRemove" },
        { name = "check_spot", layout = "struct", of = "RequestCheckSpot" },
        { name = "check_sight", layout = "struct", of = "RequestCheckSight" },
        { name = "inspect", layout = "struct", of = "RequestInspect" },
        { name = "freeze", layout = "struct", of = "RequestFreeze" },
        { name = "follow", layout = "struct", of = "RequestFollow" },
        { name = "update", layout = "struct", of = "RequestUpdate" },
        { name = "impact", layout = "struct", of = "RequestImpact" },
    },
    RequestCheckSight = {
        { name = "ticket", layout = "id" },
        { name = "body", layout = "entity" },
        { name = "pose", layout = "pose" },
        { name = "range", layout = "number" },
    },
    RequestCheckSpot = {
        { name = "ticket", layout = "id" },
        { name = "body", layout = "entity" },
        { name = "pose", layout = "pose" },
    },
    RequestFollow = {
        { name = "group", layout = "id" },
    },
    RequestFreeze = {
        { name = "ticket", layout = "id" },
        { name = "body", layout = "entity" },
        { name = "incarnation", layout = "id" },
    },
    RequestImpact = {
        { name = "at", layout = "place" },
        { name = "time", layout = "number" },
        { name = "radius", layout = "number" },
        { name = "by", layout = "id" },
        { name = "side", layout = "text" },
        { name = "kind", layout = "unsigned" },
    },
    RequestInspect = {
        { name = "ticket", layout = "id" },
        { name = "body", layout = "entity" },
        { name = "incarnation", layout = "id" },
    },
    RequestRemove = {
        { name = "ticket", layout = "id" },
        { name = "body", layout = "entity" },
        { name = "incarnation", layout = "id" },
    },
    RequestSpawn = {
        { name = "ticket", layout = "id" },
        { name = "body", layout = "entity" },
        { name = "incarnation", layout = "id" },
        { name = "pose", layout = "pose" },
        { name = "aboard", layout = "id" },
        { name = "ferried", layout = "bool" },
        { name = "first", layout = "bool" },
        { name = "invulnerable", layout = "number" },
    },
    RequestUpdate = {
        { name = "body", layout = "entity" },
    },
    Robbed = {
        { name = "group", layout = "id" },
        { name = "by", layout = "id" },
        { name = "goods", layout = "table", item = { layout = "unsigned" } },
        { name = "at", layout = "place" },
    },
    RouteCounters = {
        { name = "requested", layout = "unsigned" },
        { name = "planned", layout = "unsigned" },
        { name = "fell_short", layout = "unsigned" },
        { name = "cancelled", layout = "unsigned" },
        { name = "work", layout = "unsigned" },
        { name = "longest_wait", layout = "number" },
    },
    RouteInfo = {
        { name = "outcome", layout = "struct", of = "RouteOutcome" },
        { name = "metres", layout = "number" },
        { name = "time", layout = "number", is_behind_pointer = true },
        { name = "waypoints", layout = "list", item = { layout = "struct", of = "RouteWaypoint" } },
    },
    RouteOutcome = {
        is_union = true,
        { name = "closest", layout = "text" },
        { name = "stayed", layout = "text" },
    },
    RouteThreat = {
        { name = "peak", layout = "number" },
        { name = "worst", layout = "place" },
        { name = "exposure", layout = "number" },
    },
    RouteTravel = {
        is_union = true,
        { name = "own", layout = "struct", of = "RouteTravelOwn" },
        { name = "wade", layout = "struct", of = "RouteTravelWade" },
        { name = "ferry", layout = "struct", of = "RouteTravelFerry" },
        { name = "gate", layout = "struct", of = "RouteTravelGate" },
    },
    RouteTravelFerry = {
        { name = "speed", layout = "number" },
    },
    RouteTravelGate = {
        { name = "gate", layout = "unsigned" },
        { name = "time", layout = "number" },
    },
    RouteTravelOwn = {
        { name = "factor", layout = "number" },
    },
    RouteTravelWade = {
        { name = "factor", layout = "number" },
    },
    RouteWaypoint = {
        { name = "place", layout = "place" },
        { name = "travel", layout = "struct", of = "RouteTravel" },
    },
    Routine = {
        { name = "timetable", layout = "text" },
        { name = "stage", layout = "text" },
        { name = "doing", layout = "text" },
        { name = "goal", layout = "place" },
        { name = "home", layout = "place" },
        { name = "town", layout = "id" },
    },
    RoutineChanged = {
        { name = "group", layout = "id" },
        { name = "timetable", layout = "text" },
        { name = "doing", layout = "text" },
        { name = "at", layout = "place" },
    },
    SeatInfo = {
        { name = "occupant", layout = "entity" },
    },
    SettingInfo = {
        { name = "key", layout = "text" },
        { name = "value", layout = "text" },
        { name = "description", layout = "text" },
        { name = "unit", layout = "text" },
        { name = "least", layout = "number", is_behind_pointer = true },
        { name = "greatest", layout = "number", is_behind_pointer = true },
        { name = "is_live", layout = "bool" },
    },
    Shape = {
        is_union = true,
        { name = "circle", layout = "struct", of = "ShapeCircle" },
        { name = "line", layout = "struct", of = "ShapeLine" },
        { name = "rectangle", layout = "struct", of = "Bounds" },
    },
    ShapeCircle = {
        { name = "centre", layout = "place" },
        { name = "radius", layout = "number" },
    },
    ShapeLine = {
        { name = "from", layout = "place" },
        { name = "to", layout = "place" },
        { name = "width", layout = "number" },
    },
    SideInfo = {
        { name = "name", layout = "text" },
        { name = "groups", layout = "unsigned" },
        { name = "members", layout = "unsigned" },
        { name = "enemies", layout = "list", item = { layout = "text" } },
        { name = "friends", layout = "list", item = { layout = "text" } },
        { name = "relations", layout = "table", item = { layout = "number" } },
    },
    SiteAssessment = {
        { name = "site", layout = "id" },
        { name = "owner", layout = "text" },
        { name = "decision", layout = "text" },
        { name = "enemy", layout = "number" },
        { name = "looked", layout = "number", is_behind_pointer = true },
        { name = "needs", layout = "number" },
        { name = "has", layout = "number" },
        { name = "lost", layout = "number" },
    },
    SiteInfo = {
        { name = "id", layout = "id" },
        { name = "name", layout = "text" },
        { name = "key", layout = "text" },
        { name = "kind", layout = "text" },
        { name = "at", layout = "place" },
        { name = "radius", layout = "number" },
        { name = "owner", layout = "text" },
        { name = "owned_since", layout = "number" },
        { name = "stock", layout = "table", item = { layout = "unsigned" } },
    },
    SkipStop = {
        is_union = true,
        { name = "event", layout = "struct", of = "SkipStopEvent" },
        { name = "enemy", layout = "struct", of = "SkipStopEnemy" },
    },
    SkipStopEnemy = {
        { name = "player", layout = "id" },
        { name = "group", layout = "id" },
    },
    SkipStopEvent = {
        { name = "position", layout = "unsigned" },
    },
    SpawnCounters = {
        { name = "spawned", layout = "unsigned" },
        { name = "despawned", layout = "unsigned" },
        { name = "admitted", layout = "unsigned" },
        { name = "forced", layout = "unsigned" },
        { name = "evicted", layout = "unsigned" },
        { name = "failed", layout = "unsigned" },
        { name = "timed_out", layout = "unsigned" },
        { name = "late_spawns", layout = "unsigned" },
        { name = "work", layout = "unsigned" },
    },
    SpawnExplanation = {
        { name = "stage", layout = "text" },
        { name = "importance", layout = "text" },
        { name = "claimants", layout = "list", item = { layout = "struct", of = "Claimant" } },
        { name = "waits_for", layout = "struct", of = "Wait" },
        { name = "real_bodies", layout = "unsigned" },
    },
    SpawnPointInfo = {
        { name = "key", layout = "unsigned" },
        { name = "at", layout = "place" },
        { name = "is_spent", layout = "bool" },
    },
    Starved = {
        { name = "species", layout = "text" },
        { name = "group", layout = "id" },
        { name = "count", layout = "unsigned" },
        { name = "at", layout = "place" },
    },
    Stimulus = {
        { name = "kind", layout = "text" },
        { name = "at", layout = "place" },
        { name = "range", layout = "number" },
        { name = "by", layout = "entity" },
    },
    Strength = {
        { name = "members", layout = "unsigned" },
        { name = "vehicles", layout = "unsigned" },
        { name = "force", layout = "text" },
        { name = "power", layout = "number" },
        { name = "faction", layout = "unsigned", is_behind_pointer = true },
        { name = "units", layout = "list", item = { layout = "struct", of = "UnitCount" } },
    },
    Summary = {
        { name = "seed", layout = "text" },
        { name = "time", layout = "number" },
        { name = "host_time", layout = "number" },
        { name = "calendar", layout = "number" },
        { name = "time_of_day", layout = "number" },
        { name = "is_night", layout = "bool" },
        { name = "time_owed", layout = "number" },
        { name = "groups", layout = "unsigned" },
        { name = "real_groups", layout = "unsigned" },
        { name = "members", layout = "unsigned" },
        { name = "members_created", layout = "unsigned" },
        { name = "members_dead", layout = "unsigned" },
        { name = "members_removed", layout = "unsigned" },
        { name = "totals", layout = "struct", of = "Totals" },
    },
    Target = {
        is_union = true,
        { name = "place", layout = "place" },
        { name = "contact", layout = "entity" },
    },
    Task = {
        is_union = true,
        { name = "move", layout = "struct", of = "TaskMove" },
        { name = "hold", layout = "struct", of = "TaskHold" },
        { name = "hold_until", layout = "struct", of = "TaskHoldUntil" },
        { name = "patrol", layout = "struct", of = "TaskPatrol" },
        { name = "garrison", layout = "struct", of = "TaskGarrison" },
        { name = "board", layout = "struct", of = "TaskBoard" },
        { name = "chase", layout = "struct", of = "TaskChase" },
        { name = "follow", layout = "struct", of = "TaskFollow" },
        { name = "load", layout = "struct", of = "Consignment" },
        { name = "deliver", layout = "struct", of = "Consignment" },
        { name = "transport", layout = "struct", of = "Lift" },
        { name = "shell", layout = "struct", of = "TaskShell" },
        { name = "strike", layout = "struct", of = "TaskStrike" },
        { name = "rearm", layout = "struct", of = "TaskRearm" },
    },
    TaskBoard = {
        { name = "vehicle", layout = "id" },
    },
    TaskChase = {
        { name = "target", layout = "entity" },
        { name = "limit", layout = "number" },
    },
    TaskFollow = {
        { name = "target", layout = "entity" },
        { name = "limit", layout = "number" },
    },
    TaskGarrison = {
        { name = "site", layout = "id" },
    },
    TaskHold = {
        { name = "span", layout = "number" },
    },
    TaskHoldUntil = {
        { name = "time", layout = "number" },
    },
    TaskMove = {
        { name = "to", layout = "place" },
    },
    TaskPatrol = {
        { name = "places", layout = "list", item = { layout = "place" } },
    },
    TaskRearm = {
        { name = "site", layout = "id" },
    },
    TaskShell = {
        { name = "target", layout = "struct", of = "Target" },
        { name = "rounds", layout = "unsigned" },
    },
    TaskStrike = {
        { name = "target", layout = "struct", of = "Target" },
        { name = "passes", layout = "unsigned" },
    },
    TemplateDefinition = {
        { name = "name", layout = "text" },
        { name = "members", layout = "list", item = { layout = "text" } },
        { name = "vehicles", layout = "list", item = { layout = "text" } },
        { name = "meeting_range", layout = "number", is_behind_pointer = true },
        { name = "stance", layout = "text" },
        { name = "sight", layout = "number", is_behind_pointer = true },
        { name = "price", layout = "unsigned", is_behind_pointer = true },
    },
    Totals = {
        { name = "fights_started", layout = "unsigned" },
        { name = "sites_captured", layout = "unsigned" },
        { name = "groups_lost", layout = "unsigned" },
        { name = "members_spawned", layout = "unsigned" },
        { name = "members_despawned", layout = "unsigned" },
        { name = "peak_real_groups", layout = "unsigned" },
    },
    TownInfo = {
        { name = "site", layout = "id" },
        { name = "people", layout = "unsigned" },
        { name = "fallen", layout = "text" },
    },
    Traded = {
        { name = "site", layout = "id" },
        { name = "buyer", layout = "entity" },
        { name = "seller", layout = "entity" },
        { name = "good", layout = "text" },
        { name = "count", layout = "unsigned" },
        { name = "paid", layout = "unsigned" },
        { name = "at", layout = "place" },
    },
    Travel = {
        is_union = true,
        { name = "own", layout = "struct", of = "TravelOwn" },
        { name = "wade", layout = "struct", of = "TravelWade" },
        { name = "ferry", layout = "struct", of = "TravelFerry" },
        { name = "gate", layout = "struct", of = "TravelGate" },
    },
    TravelFerry = {
        { name = "speed", layout = "number" },
    },
    TravelGate = {
        { name = "seconds", layout = "number" },
    },
    TravelOwn = {
        { name = "factor", layout = "number" },
    },
    TravelWade = {
        { name = "factor", layout = "number" },
    },
    TriggerFailed = {
        { name = "name", layout = "text" },
        { name = "command", layout = "unsigned" },
        { name = "cause", layout = "text" },
    },
    Turn = {
        { name = "script", layout = "text" },
        { name = "time", layout = "number" },
        { name = "is_first", layout = "bool" },
        { name = "is_due", layout = "bool" },
        { name = "events", layout = "list", item = { layout = "struct", of = "TurnEvent" } },
        { name = "messages", layout = "list", item = { layout = "struct", of = "TurnMessage" } },
        { name = "state", layout = "any" },
        { name = "claimed", layout = "list", item = { layout = "entity" } },
    },
    TurnEvent = {
        { name = "time", layout = "number" },
        { name = "event", layout = "struct", of = "Event" },
    },
    TurnMessage = {
        { name = "from", layout = "text" },
        { name = "message", layout = "struct", of = "Message" },
    },
    UnitCount = {
        { name = "kind", layout = "text" },
        { name = "count", layout = "unsigned" },
    },
    Usage = {
        { name = "used", layout = "struct", of = "Load" },
        { name = "max_groups", layout = "unsigned", is_behind_pointer = true },
        { name = "max_members", layout = "unsigned", is_behind_pointer = true },
        { name = "waiting", layout = "unsigned" },
    },
    VehicleDefinition = {
        { name = "name", layout = "text" },
        { name = "unit", layout = "text" },
        { name = "force", layout = "text" },
        { name = "mode", layout = "text" },
        { name = "speed", layout = "number" },
        { name = "seats", layout = "unsigned" },
        { name = "crew", layout = "unsigned" },
        { name = "range", layout = "number" },
        { name = "ammunition", layout = "unsigned" },
        { name = "pylons", layout = "list", item = { layout = "text" } },
        { name = "altitude", layout = "number" },
        { name = "anti_air", layout = "bool" },
        { name = "drone", layout = "bool" },
        { name = "capacity", layout = "number" },
        { name = "price", layout = "unsigned" },
        { name = "least_speed", layout = "number", is_behind_pointer = true },
        { name = "ordnance", layout = "struct", of = "OrdnanceDefinition" },
        { name = "bases", layout = "list", item = { layout = "text" } },
    },
    VehicleInfo = {
        { name = "id", layout = "id" },
        { name = "key", layout = "text" },
        { name = "kind", layout = "text" },
        { name = "group", layout = "id" },
        { name = "side", layout = "text" },
        { name = "pose", layout = "pose" },
        { name = "seats", layout = "list", item = { layout = "struct", of = "SeatInfo" } },
        { name = "fuel", layout = "number" },
        { name = "damage", layout = "table", item = { layout = "number" } },
        { name = "ammunition", layout = "unsigned" },
        { name = "pylons", layout = "list", item = { layout = "text" } },
        { name = "is_locked", layout = "bool" },
        { name = "is_airborne", layout = "bool" },
        { name = "incarnation", layout = "id" },
    },
    Wait = {
        is_union = true,
        { name = "observer", layout = "struct", of = "WaitObserver" },
        { name = "turn", layout = "struct", of = "WaitTurn" },
        { name = "room", layout = "struct", of = "Usage" },
        { name = "retry", layout = "struct", of = "WaitRetry" },
        { name = "host", layout = "struct", of = "WaitHost" },
        { name = "linger", layout = "struct", of = "WaitLinger" },
    },
    WaitHost = {
        { name = "open_tickets", layout = "unsigned" },
    },
    WaitLinger = {
        { name = "hold", layout = "text" },
        { name = "left", layout = "number", is_behind_pointer = true },
    },
    WaitObserver = {
        { name = "nearest", layout = "number", is_behind_pointer = true },
    },
    WaitRetry = {
        { name = "hindrance", layout = "text" },
        { name = "after", layout = "number" },
    },
    WaitTurn = {
        { name = "position", layout = "unsigned" },
        { name = "usage", layout = "struct", of = "Usage" },
    },
    Waypoint = {
        { name = "place", layout = "place" },
        { name = "travel", layout = "struct", of = "Travel" },
        { name = "stop", layout = "bool" },
    },
    Work = {
        is_union = true,
        { name = "shelling", layout = "struct", of = "WorkShelling" },
        { name = "air_strike", layout = "struct", of = "WorkAirStrike" },
        { name = "lift", layout = "struct", of = "WorkLift" },
        { name = "goods", layout = "struct", of = "WorkGoods" },
        { name = "reinforcements", layout = "struct", of = "WorkReinforcements" },
        { name = "mission", layout = "struct", of = "WorkMission" },
    },
    WorkAirStrike = {
        { name = "passes", layout = "unsigned" },
        { name = "contact", layout = "entity" },
    },
    WorkGoods = {
        { name = "good", layout = "text" },
        { name = "count", layout = "unsigned" },
        { name = "holder", layout = "entity" },
    },
    WorkLift = {
        { name = "group", layout = "id" },
    },
    WorkMission = {
        { name = "name", layout = "text" },
        { name = "about", layout = "entity" },
    },
    WorkReinforcements = {
        { name = "template", c_name = "template_", layout = "text" },
        { name = "groups", layout = "unsigned" },
    },
    WorkShelling = {
        { name = "rounds", layout = "unsigned" },
        { name = "contact", layout = "entity" },
    },
    WorldCounters = {
        { name = "orders", layout = "unsigned" },
        { name = "legs", layout = "unsigned" },
        { name = "watches", layout = "unsigned" },
        { name = "looks", layout = "unsigned" },
        { name = "settlings", layout = "unsigned" },
        { name = "order_backlog", layout = "unsigned" },
        { name = "sight_surveys", layout = "unsigned" },
        { name = "sight_glances", layout = "unsigned" },
        { name = "sight_work", layout = "unsigned" },
        { name = "sight_backlog", layout = "unsigned" },
    },
    Zone = {
        { name = "centre", layout = "place" },
        { name = "radius", layout = "number" },
        { name = "bans", layout = "list", item = { layout = "text" } },
        { name = "sides", layout = "list", item = { layout = "text" } },
    },
    ZoneInfo = {
        { name = "id", layout = "id" },
        { name = "zone", layout = "struct", of = "Zone" },
    },
}
local kinds = {
    { type = "AlifeEventKind", word = "job_posted", number = 1567 },
    { type = "AlifeEventKind", word = "job_deferred", number = 1568 },
    { type = "AlifeEventKind", word = "job_accepted", number = 1569 },
    { type = "AlifeEventKind", word = "job_ended", number = 1570 },
    { type = "AlifeEventKind", word = "contact_found", number = 1571 },
    { type = "AlifeEventKind", word = "contact_ended", number = 1572 },
    { type = "AlifeEventKind", word = "danger_marked", number = 1573 },
    { type = "AlifeEventKind", word = "loaded", number = 1574 },
    { type = "AlifeEventKind", word = "delivered", number = 1575 },
    { type = "AlifeEventKind", word = "site_short", number = 1576 },
    { type = "AlifeEventKind", word = "site_relieved", number = 1577 },
    { type = "AlifeEventKind", word = "fired", number = 1578 },
    { type = "AlifeEventKind", word = "impact", number = 1586 },
    { type = "AlifeEventKind", word = "skip_stopped", number = 1587 },
    { type = "AlifeEventKind", word = "player_died", number = 1588 },
    { type = "AlifeEventKind", word = "player_respawned", number = 1589 },
    { type = "AlifeEventKind", word = "victory", number = 1601 },
    { type = "AlifeEventKind", word = "event_failed", number = 1602 },
    { type = "AlifeEventKind", word = "operation_started", number = 2794 },
    { type = "AlifeEventKind", word = "phase_began", number = 2795 },
    { type = "AlifeEventKind", word = "operation_ended", number = 2796 },
    { type = "AlifeEventKind", word = "mission_offered", number = 2797 },
    { type = "AlifeEventKind", word = "mission_ended", number = 2798 },
    { type = "AlifeEventKind", word = "born", number = 2912 },
    { type = "AlifeEventKind", word = "starved", number = 2913 },
    { type = "AlifeEventKind", word = "prey_attacked", number = 2914 },
    { type = "AlifeEventKind", word = "died_out", number = 2915 },
    { type = "AlifeEventKind", word = "immigrated", number = 2916 },
    { type = "AlifeEventKind", word = "routine_changed", number = 2976 },
    { type = "AlifeEventKind", word = "attitude_changed", number = 2977 },
    { type = "AlifeEventKind", word = "traded", number = 2978 },
    { type = "AlifeEventKind", word = "robbed", number = 2979 },
    { type = "AlifeEventKind", word = "behaviour", number = 1603 },
    { type = "AlifeRequestKind", word = "impact", number = 2376 },
}
return {
    size = 2044,
    fingerprint = 2597791994,
    structs = structs,
    kinds = kinds,
    declarations = [[
typedef struct AlifeDataAllCounters AlifeDataAllCounters;
typedef struct AlifeDataArea AlifeDataArea;
typedef struct AlifeDataAttachment AlifeDataAttachment;
typedef struct AlifeDataAttitudeChanged AlifeDataAttitudeChanged;
typedef struct AlifeDataAwareness AlifeDataAwareness;
typedef struct AlifeDataBehaviourEvent AlifeDataBehaviourEvent;
typedef struct AlifeDataBelongings AlifeDataBelongings;
typedef struct AlifeDataBorn AlifeDataBorn;
typedef struct AlifeDataBounds AlifeDataBounds;
typedef struct AlifeDataCacheChange AlifeDataCacheChange;
typedef struct AlifeDataCacheInfo AlifeDataCacheInfo;
typedef struct AlifeDataCargoInfo AlifeDataCargoInfo;
typedef struct AlifeDataClaimant AlifeDataClaimant;
typedef struct AlifeDataClaimantObserver AlifeDataClaimantObserver;
typedef struct AlifeDataClassDefinition AlifeDataClassDefinition;
typedef struct AlifeDataConsignment AlifeDataConsignment;
typedef struct AlifeDataContact AlifeDataContact;
typedef struct AlifeDataContactInfo AlifeDataContactInfo;
typedef struct AlifeDataContactSummary AlifeDataContactSummary;
typedef struct AlifeDataController AlifeDataController;
typedef struct AlifeDataCounters AlifeDataCounters;
typedef struct AlifeDataDamageDefinition AlifeDataDamageDefinition;
typedef struct AlifeDataDiedOut AlifeDataDiedOut;
typedef struct AlifeDataEconomy AlifeDataEconomy;
typedef struct AlifeDataEconomyInfo AlifeDataEconomyInfo;
typedef struct AlifeDataEdit AlifeDataEdit;
typedef struct AlifeDataEventArrived AlifeDataEventArrived;
typedef struct AlifeDataEventCache AlifeDataEventCache;
typedef struct AlifeDataEventCaptured AlifeDataEventCaptured;
typedef struct AlifeDataEventChanged AlifeDataEventChanged;
typedef struct AlifeDataEventClaimDropped AlifeDataEventClaimDropped;
typedef struct AlifeDataEventContactEnded AlifeDataEventContactEnded;
typedef struct AlifeDataEventContactFound AlifeDataEventContactFound;
typedef struct AlifeDataEventCrossed AlifeDataEventCrossed;
typedef struct AlifeDataEventDangerMarked AlifeDataEventDangerMarked;
typedef struct AlifeDataEventDelivered AlifeDataEventDelivered;
typedef struct AlifeDataEventDespawned AlifeDataEventDespawned;
typedef struct AlifeDataEventDisengaged AlifeDataEventDisengaged;
typedef struct AlifeDataEventDiverted AlifeDataEventDiverted;
typedef struct AlifeDataEventDowned AlifeDataEventDowned;
typedef struct AlifeDataEventEngaged AlifeDataEventEngaged;
typedef struct AlifeDataEventFightEnded AlifeDataEventFightEnded;
typedef struct AlifeDataEventFightStarted AlifeDataEventFightStarted;
typedef struct AlifeDataEventFired AlifeDataEventFired;
typedef struct AlifeDataEventGroupAdded AlifeDataEventGroupAdded;
typedef struct AlifeDataEventGroupGone AlifeDataEventGroupGone;
typedef struct AlifeDataEventHordeEnded AlifeDataEventHordeEnded;
typedef struct AlifeDataEventHordeFormed AlifeDataEventHordeFormed;
typedef struct AlifeDataEventHordeNotice AlifeDataEventHordeNotice;
typedef struct AlifeDataEventHordeSpawnFailed AlifeDataEventHordeSpawnFailed;
typedef struct AlifeDataEventHordeStarted AlifeDataEventHordeStarted;
typedef struct AlifeDataEventImpact AlifeDataEventImpact;
typedef struct AlifeDataEventJobAccepted AlifeDataEventJobAccepted;
typedef struct AlifeDataEventJobDeferred AlifeDataEventJobDeferred;
typedef struct AlifeDataEventJobEnded AlifeDataEventJobEnded;
typedef struct AlifeDataEventJobPosted AlifeDataEventJobPosted;
typedef struct AlifeDataEventKilled AlifeDataEventKilled;
typedef struct AlifeDataEventLeaderChanged AlifeDataEventLeaderChanged;
typedef struct AlifeDataEventLeaseEnded AlifeDataEventLeaseEnded;
typedef struct AlifeDataEventLoaded AlifeDataEventLoaded;
typedef struct AlifeDataEventLootGone AlifeDataEventLootGone;
typedef struct AlifeDataEventMemberAdded AlifeDataEventMemberAdded;
typedef struct AlifeDataEventMemberRemoved AlifeDataEventMemberRemoved;
typedef struct AlifeDataEventMet AlifeDataEventMet;
typedef struct AlifeDataEventOrderEnded AlifeDataEventOrderEnded;
typedef struct AlifeDataEventOutOfFuel AlifeDataEventOutOfFuel;
typedef struct AlifeDataEventParted AlifeDataEventParted;
typedef struct AlifeDataEventPlayerDied AlifeDataEventPlayerDied;
typedef struct AlifeDataEventPlayerRespawned AlifeDataEventPlayerRespawned;
typedef struct AlifeDataEventReleased AlifeDataEventReleased;
typedef struct AlifeDataEventRerouted AlifeDataEventRerouted;
typedef struct AlifeDataEventReseated AlifeDataEventReseated;
typedef struct AlifeDataEventRose AlifeDataEventRose;
typedef struct AlifeDataEventSetDown AlifeDataEventSetDown;
typedef struct AlifeDataEventSiteAdded AlifeDataEventSiteAdded;
typedef struct AlifeDataEventSiteEmptied AlifeDataEventSiteEmptied;
typedef struct AlifeDataEventSiteRelieved AlifeDataEventSiteRelieved;
typedef struct AlifeDataEventSiteRemoved AlifeDataEventSiteRemoved;
typedef struct AlifeDataEventSiteShort AlifeDataEventSiteShort;
typedef struct AlifeDataEventSkipStopped AlifeDataEventSkipStopped;
typedef struct AlifeDataEventSpawnFailed AlifeDataEventSpawnFailed;
typedef struct AlifeDataEventSpawned AlifeDataEventSpawned;
typedef struct AlifeDataEventStalled AlifeDataEventStalled;
typedef struct AlifeDataEventTaken AlifeDataEventTaken;
typedef struct AlifeDataEventTeleported AlifeDataEventTeleported;
typedef struct AlifeDataEventTownFell AlifeDataEventTownFell;
typedef struct AlifeDataEventTransferred AlifeDataEventTransferred;
typedef struct AlifeDataEventVehicleAdded AlifeDataEventVehicleAdded;
typedef struct AlifeDataEventVehicleGone AlifeDataEventVehicleGone;
typedef struct AlifeDataExplanation AlifeDataExplanation;
typedef struct AlifeDataFactionDefinition AlifeDataFactionDefinition;
typedef struct AlifeDataFightInfo AlifeDataFightInfo;
typedef struct AlifeDataFightLosses AlifeDataFightLosses;
typedef struct AlifeDataFigure AlifeDataFigure;
typedef struct AlifeDataFigureCircle AlifeDataFigureCircle;
typedef struct AlifeDataFigureLine AlifeDataFigureLine;
typedef struct AlifeDataFigureRectangle AlifeDataFigureRectangle;
typedef struct AlifeDataForage AlifeDataForage;
typedef struct AlifeDataForageStock AlifeDataForageStock;
typedef struct AlifeDataForecast AlifeDataForecast;
typedef struct AlifeDataFrontSegment AlifeDataFrontSegment;
typedef struct AlifeDataGameResult AlifeDataGameResult;
typedef struct AlifeDataGate AlifeDataGate;
typedef struct AlifeDataGoodsTotal AlifeDataGoodsTotal;
typedef struct AlifeDataGround AlifeDataGround;
typedef struct AlifeDataGroupExplanation AlifeDataGroupExplanation;
typedef struct AlifeDataGroupInfo AlifeDataGroupInfo;
typedef struct AlifeDataHandedOver AlifeDataHandedOver;
typedef struct AlifeDataHordeInfo AlifeDataHordeInfo;
typedef struct AlifeDataHordePhase AlifeDataHordePhase;
typedef struct AlifeDataHordePhaseFormed AlifeDataHordePhaseFormed;
typedef struct AlifeDataImmigrated AlifeDataImmigrated;
typedef struct AlifeDataInhabitants AlifeDataInhabitants;
typedef struct AlifeDataItem AlifeDataItem;
typedef struct AlifeDataJob AlifeDataJob;
typedef struct AlifeDataJobOutcome AlifeDataJobOutcome;
typedef struct AlifeDataKillBox AlifeDataKillBox;
typedef struct AlifeDataKillBoxInfo AlifeDataKillBoxInfo;
typedef struct AlifeDataKnownOwner AlifeDataKnownOwner;
typedef struct AlifeDataLift AlifeDataLift;
typedef struct AlifeDataLoad AlifeDataLoad;
typedef struct AlifeDataLoot AlifeDataLoot;
typedef struct AlifeDataMapInfo AlifeDataMapInfo;
typedef struct AlifeDataMark AlifeDataMark;
typedef struct AlifeDataMemberInfo AlifeDataMemberInfo;
typedef struct AlifeDataMessage AlifeDataMessage;
typedef struct AlifeDataMissionEnded AlifeDataMissionEnded;
typedef struct AlifeDataMissionInfo AlifeDataMissionInfo;
typedef struct AlifeDataMissionOffered AlifeDataMissionOffered;
typedef struct AlifeDataObserver AlifeDataObserver;
typedef struct AlifeDataOperationEnded AlifeDataOperationEnded;
typedef struct AlifeDataOperationInfo AlifeDataOperationInfo;
typedef struct AlifeDataOperationStarted AlifeDataOperationStarted;
typedef struct AlifeDataOrder AlifeDataOrder;
typedef struct AlifeDataOrdnanceDefinition AlifeDataOrdnanceDefinition;
typedef struct AlifeDataOrdnanceInfo AlifeDataOrdnanceInfo;
typedef struct AlifeDataOutbreakInfo AlifeDataOutbreakInfo;
typedef struct AlifeDataOutcome AlifeDataOutcome;
typedef struct AlifeDataOutfit AlifeDataOutfit;
typedef struct AlifeDataOverlay AlifeDataOverlay;
typedef struct AlifeDataPhaseBegan AlifeDataPhaseBegan;
typedef struct AlifeDataPlan AlifeDataPlan;
typedef struct AlifeDataPlayerInfo AlifeDataPlayerInfo;
typedef struct AlifeDataPopulation AlifeDataPopulation;
typedef struct AlifeDataPreyAttacked AlifeDataPreyAttacked;
typedef struct AlifeDataPrice AlifeDataPrice;
typedef struct AlifeDataQueuedOrder AlifeDataQueuedOrder;
typedef struct AlifeDataQuote AlifeDataQuote;
typedef struct AlifeDataRecipe AlifeDataRecipe;
typedef struct AlifeDataRemains AlifeDataRemains;
typedef struct AlifeDataRequestCheckSight AlifeDataRequestCheckSight;
typedef struct AlifeDataRequestCheckSpot AlifeDataRequestCheckSpot;
typedef struct AlifeDataRequestFollow AlifeDataRequestFollow;
typedef struct AlifeDataRequestFreeze AlifeDataRequestFreeze;
typedef struct AlifeDataRequestImpact AlifeDataRequestImpact;
typedef struct AlifeDataRequestInspect AlifeDataRequestInspect;
typedef struct AlifeDataRequestRemove AlifeDataRequestRemove;
typedef struct AlifeDataRequestSpawn AlifeDataRequestSpawn;
typedef struct AlifeDataRequestUpdate AlifeDataRequestUpdate;
typedef struct AlifeDataRobbed AlifeDataRobbed;
typedef struct AlifeDataRouteCounters AlifeDataRouteCounters;
typedef struct AlifeDataRouteInfo AlifeDataRouteInfo;
typedef struct AlifeDataRouteOutcome AlifeDataRouteOutcome;
typedef struct AlifeDataRouteThreat AlifeDataRouteThreat;
typedef struct AlifeDataRouteTravel AlifeDataRouteTravel;
typedef struct AlifeDataRouteTravelFerry AlifeDataRouteTravelFerry;
typedef struct AlifeDataRouteTravelGate AlifeDataRouteTravelGate;
typedef struct AlifeDataRouteTravelOwn AlifeDataRouteTravelOwn;
typedef struct AlifeDataRouteTravelWade AlifeDataRouteTravelWade;
typedef struct AlifeDataRouteWaypoint AlifeDataRouteWaypoint;
typedef struct AlifeDataRoutine AlifeDataRoutine;
typedef struct AlifeDataRoutineChanged AlifeDataRoutineChanged;
typedef struct AlifeDataSeatInfo AlifeDataSeatInfo;
typedef struct AlifeDataSettingInfo AlifeDataSettingInfo;
typedef struct AlifeDataShape AlifeDataShape;
typedef struct AlifeDataShapeCircle AlifeDataShapeCircle;
typedef struct AlifeDataShapeLine AlifeDataShapeLine;
typedef struct AlifeDataSideInfo AlifeDataSideInfo;
typedef struct AlifeDataSiteAssessment AlifeDataSiteAssessment;
typedef struct AlifeDataSiteInfo AlifeDataSiteInfo;
typedef struct AlifeDataSkipStop AlifeDataSkipStop;
typedef struct AlifeDataSkipStopEnemy AlifeDataSkipStopEnemy;
typedef struct AlifeDataSkipStopEvent AlifeDataSkipStopEvent;
typedef struct AlifeDataSpawnCounters AlifeDataSpawnCounters;
typedef struct AlifeDataSpawnExplanation AlifeDataSpawnExplanation;
typedef struct AlifeDataSpawnPointInfo AlifeDataSpawnPointInfo;
typedef struct AlifeDataStarved AlifeDataStarved;
typedef struct AlifeDataStimulus AlifeDataStimulus;
typedef struct AlifeDataStrength AlifeDataStrength;
typedef struct AlifeDataSummary AlifeDataSummary;
typedef struct AlifeDataTarget AlifeDataTarget;
typedef struct AlifeDataTask AlifeDataTask;
typedef struct AlifeDataTaskBoard AlifeDataTaskBoard;
typedef struct AlifeDataTaskChase AlifeDataTaskChase;
typedef struct AlifeDataTaskFollow AlifeDataTaskFollow;
typedef struct AlifeDataTaskGarrison AlifeDataTaskGarrison;
typedef struct AlifeDataTaskHold AlifeDataTaskHold;
typedef struct AlifeDataTaskHoldUntil AlifeDataTaskHoldUntil;
typedef struct AlifeDataTaskMove AlifeDataTaskMove;
typedef struct AlifeDataTaskPatrol AlifeDataTaskPatrol;
typedef struct AlifeDataTaskRearm AlifeDataTaskRearm;
typedef struct AlifeDataTaskShell AlifeDataTaskShell;
typedef struct AlifeDataTaskStrike AlifeDataTaskStrike;
typedef struct AlifeDataTemplateDefinition AlifeDataTemplateDefinition;
typedef struct AlifeDataTotals AlifeDataTotals;
typedef struct AlifeDataTownInfo AlifeDataTownInfo;
typedef struct AlifeDataTraded AlifeDataTraded;
typedef struct AlifeDataTravel AlifeDataTravel;
typedef struct AlifeDataTravelFerry AlifeDataTravelFerry;
typedef struct AlifeDataTravelGate AlifeDataTravelGate;
typedef struct AlifeDataTravelOwn AlifeDataTravelOwn;
typedef struct AlifeDataTravelWade AlifeDataTravelWade;
typedef struct AlifeDataTriggerFailed AlifeDataTriggerFailed;
typedef struct AlifeDataTurn AlifeDataTurn;
typedef struct AlifeDataTurnEvent AlifeDataTurnEvent;
typedef struct AlifeDataTurnMessage AlifeDataTurnMessage;
typedef struct AlifeDataUnitCount AlifeDataUnitCount;
typedef struct AlifeDataUsage AlifeDataUsage;
typedef struct AlifeDataVehicleDefinition AlifeDataVehicleDefinition;
typedef struct AlifeDataVehicleInfo AlifeDataVehicleInfo;
typedef struct AlifeDataWait AlifeDataWait;
typedef struct AlifeDataWaitHost AlifeDataWaitHost;
typedef struct AlifeDataWaitLinger AlifeDataWaitLinger;
typedef struct AlifeDataWaitObserver AlifeDataWaitObserver;
typedef struct AlifeDataWaitRetry AlifeDataWaitRetry;
typedef struct AlifeDataWaitTurn AlifeDataWaitTurn;
typedef struct AlifeDataWaypoint AlifeDataWaypoint;
typedef struct AlifeDataWork AlifeDataWork;
typedef struct AlifeDataWorkAirStrike AlifeDataWorkAirStrike;
typedef struct AlifeDataWorkGoods AlifeDataWorkGoods;
typedef struct AlifeDataWorkLift AlifeDataWorkLift;
typedef struct AlifeDataWorkMission AlifeDataWorkMission;
typedef struct AlifeDataWorkReinforcements AlifeDataWorkReinforcements;
typedef struct AlifeDataWorkShelling AlifeDataWorkShelling;
typedef struct AlifeDataWorldCounters AlifeDataWorldCounters;
typedef struct AlifeDataZone AlifeDataZone;
typedef struct AlifeDataZoneInfo AlifeDataZoneInfo;
struct AlifeDataAllCounters {
  const AlifeDataCounters *runtime;
  const char *const *behaviours_names;
  const uint64_t *behaviours;
  size_t behaviours_count;
};
struct AlifeDataAnswer {
  const char *kind;
  const AlifeDataSummary *summary;
  const char *state_hash;
  const AlifeDataAllCounters *counters;
  const AlifeDataSettingInfo *const *settings;
  size_t settings_count;
  const AlifeDataAttachment *attachment;
  const char *const *attachments;
  size_t attachments_count;
  const AlifeDataGameResult *victory;
  const AlifeDataTurn *turn;
  const double *roll;
  const AlifeDataMapInfo *const *maps;
  size_t maps_count;
  const AlifeDataSideInfo *const *sides;
  size_t sides_count;
  const AlifeDataFactionDefinition *const *factions;
  size_t factions_count;
  const AlifeDataClassDefinition *const *classes;
  size_t classes_count;
  const AlifeDataVehicleDefinition *const *vehicle_kinds;
  size_t vehicle_kinds_count;
  const AlifeDataTemplateDefinition *const *templates;
  size_t templates_count;
  const AlifeDataGroupInfo *group;
  const uint64_t *groups;
  size_t groups_count;
  const AlifeDataMemberInfo *member;
  const AlifeDataVehicleInfo *vehicle;
  const uint64_t *vehicles;
  size_t vehicles_count;
  const AlifeDataPlayerInfo *player;
  const AlifeDataPlayerInfo *const *players;
  size_t players_count;
  const AlifeDataObserver *const *observers;
  size_t observers_count;
  const AlifeDataGroupExplanation *explain;
  const AlifeDataOutfit *outfit;
  const char *key;
  AlifeEntity find;
  const uint8_t *data;
  size_t data_count;
  const char *const *goods_names;
  const uint64_t *goods;
  size_t goods_count;
  const char *const *goods_totals_names;
  const AlifeDataGoodsTotal *const *goods_totals;
  size_t goods_totals_count;
  const double *weight;
  const uint64_t *price;
  const AlifeDataEconomyInfo *economy;
  const AlifeDataCargoInfo *cargo;
  const uint64_t *room_for;
  const AlifeDataLoot *const *loot;
  size_t loot_count;
  const AlifeDataRemains *const *remains;
  size_t remains_count;
  const AlifeDataFightInfo *const *fights;
  size_t fights_count;
  const AlifeDataForecast *forecast;
  const AlifeDataContactInfo *contact;
  const AlifeDataContactInfo *const *contacts;
  size_t contacts_count;
  const double *threat;
  const AlifeDataRouteThreat *threat_along;
  const char *control;
  const AlifeDataFrontSegment *const *front_line;
  size_t front_line_count;
  const AlifeDataKnownOwner *const *known_sites;
  size_t known_sites_count;
  const AlifeDataForecast *forecast_against;
  const AlifeDataOrdnanceInfo *ordnance;
  const AlifeDataJob *job;
  const AlifeDataJob *const *jobs;
  size_t jobs_count;
  const AlifeDataSiteInfo *site;
  const AlifeDataSiteInfo *const *sites;
  size_t sites_count;
  const AlifeDataZoneInfo *const *zones;
  size_t zones_count;
  const AlifeBool *forbids;
  const AlifeDataGate *const *gates;
  size_t gates_count;
  const AlifeDataSpawnPointInfo *const *spawn_points;
  size_t spawn_points_count;
  const AlifeDataKillBoxInfo *const *kill_boxes;
  size_t kill_boxes_count;
  const AlifeDataGround *ground;
  const AlifeDataEdit *const *terrain_edits;
  size_t terrain_edits_count;
  AlifePose standing_near;
  const AlifeBool *can_reach;
  const AlifeBool *line_of_sight;
  const AlifeDataRouteInfo *route;
  const AlifeDataOverlay *overlay;
  const AlifeDataOverlay *route_grid;
  const AlifeDataHordeInfo *const *hordes;
  size_t hordes_count;
  const AlifeDataOutbreakInfo *outbreak;
  const char *const *commanders;
  size_t commanders_count;
  const AlifeDataPlan *plan;
  const AlifeDataPopulation *const *populations;
  size_t populations_count;
  const AlifeDataForage *forage;
  const AlifeDataInhabitants *inhabitants;
  const AlifeDataRoutine *routine;
  const AlifeDataPrice *const *prices;
  size_t prices_count;
  const AlifeDataQuote *quote;
  const char *replay;
};
struct AlifeDataArea {
  AlifePose centre;
  double radius;
};
struct AlifeDataAttachment {
  uint64_t version;
  const uint8_t *data;
  size_t data_count;
};
struct AlifeDataAttitudeChanged {
  uint64_t site;
  const char *side;
  double attitude;
  AlifePose at;
};
struct AlifeDataAwareness {
  const double *threat;
  const AlifeDataContactSummary *const *knows_of;
  size_t knows_of_count;
  const AlifeDataContactSummary *const *known_by;
  size_t known_by_count;
};
struct AlifeDataBehaviourEvent {
  const char *from;
  const char *kind;
  const AlifeValue *data;
};
struct AlifeDataBelongings {
  const char *key;
  const uint8_t *data;
  size_t data_count;
  const char *const *goods_names;
  const uint64_t *goods;
  size_t goods_count;
  AlifeEntity goods_holder;
};
struct AlifeDataBorn {
  const char *species;
  uint64_t group;
  uint64_t count;
  AlifePose at;
};
struct AlifeDataBounds {
  AlifePose low;
  AlifePose high;
};
struct AlifeDataCacheChange {
  const char *kind;
  const char *marked;
};
struct AlifeDataCacheInfo {
  uint64_t town;
  AlifePose at;
  const AlifeDataItem *const *items;
  size_t items_count;
  AlifeBool is_found;
  AlifeBool is_emptied;
  const char *marker;
};
struct AlifeDataCargoInfo {
  const char *const *goods_names;
  const uint64_t *goods;
  size_t goods_count;
  double capacity;
  uint64_t free_seats;
  const double *fuel_range;
};
struct AlifeDataClaimant {
  const char *kind;
  const AlifeDataClaimantObserver *observer;
  const char *activator;
  const uint64_t *claim;
};
struct AlifeDataClaimantObserver {
  uint64_t id;
  double distance;
};
struct AlifeDataClassDefinition {
  const char *name;
  const char *unit;
  double speed;
  const char *mode;
  uint64_t rank;
  const char *kit;
  uint64_t ammunition;
  const char *magazine;
  double capacity;
  uint64_t price;
};
struct AlifeDataConsignment {
  AlifeEntity holder;
  const char *good;
  const uint64_t *count;
  double limit;
};
struct AlifeDataContact {
  AlifeEntity target;
  const char *side;
  AlifePose place;
  AlifePose velocity;
  AlifeBool airborne;
  double seen;
  AlifeBool in_sight;
  const char *source;
  const char *noticed_by;
  double error;
  double drift;
  double expires;
  const AlifeDataStrength *strength;
};
struct AlifeDataContactInfo {
  const AlifeDataContact *contact;
  double radius;
  double confidence;
  AlifeBool is_current;
};
struct AlifeDataContactSummary {
  const char *known_to;
  AlifeEntity target;
  const char *source;
  AlifeBool in_sight;
  double age;
  const double *distance;
};
struct AlifeDataController {
  const char *name;
  AlifeBool stock;
};
struct AlifeDataCounters {
  const AlifeDataWorldCounters *world;
  const AlifeDataRouteCounters *routes;
  uint64_t route_backlog;
  uint64_t fight_work;
  uint64_t fight_backlog;
  const AlifeDataSpawnCounters *spawn;
  uint64_t spawn_backlog;
  uint64_t commands_refused;
  uint64_t behaviour_work;
  uint64_t events_dropped;
};
struct AlifeDataDamageDefinition {
  const double *infantry;
  const double *soft;
  const double *light;
  const double *heavy;
  const double *air;
};
struct AlifeDataDiedOut {
  const char *species;
  AlifePose at;
};
struct AlifeDataEconomy {
  const char *const *income_names;
  const double *income;
  size_t income_count;
  const AlifeDataRecipe *const *recipes;
  size_t recipes_count;
  const char *const *upkeep_names;
  const double *upkeep;
  size_t upkeep_count;
  const char *const *wants_names;
  const uint64_t *wants;
  size_t wants_count;
  const char *const *storage_names;
  const uint64_t *storage;
  size_t storage_count;
};
struct AlifeDataEconomyInfo {
  const AlifeDataEconomy *economy;
  double condition;
  AlifeBool is_short;
};
struct AlifeDataEdit {
  uint64_t map;
  const char *change;
  const AlifeDataShape *shape;
  double height;
};
struct AlifeDataEvent {
  const char *kind;
  const AlifeDataEventGroupAdded *group_added;
  const AlifeDataEventGroupGone *group_gone;
  const AlifeDataEventMemberAdded *member_added;
  const AlifeDataEventTransferred *transferred;
  const AlifeDataEventKilled *killed;
  const AlifeDataEventMemberRemoved *member_removed;
  const AlifeDataEventDowned *downed;
  const AlifeDataEventLeaderChanged *leader_changed;
  const AlifeDataEventChanged *changed;
  const AlifeDataEventVehicleAdded *vehicle_added;
  const AlifeDataEventVehicleGone *vehicle_gone;
  const AlifeDataEventReseated *reseated;
  const AlifeDataEventSetDown *set_down;
  const AlifeDataEventOutOfFuel *out_of_fuel;
  const AlifeDataEventTeleported *teleported;
  const AlifeDataEventCrossed *crossed;
  const AlifeDataEventArrived *arrived;
  const AlifeDataEventOrderEnded *order_ended;
  const AlifeDataEventStalled *stalled;
  const AlifeDataEventRerouted *rerouted;
  const AlifeDataEventMet *met;
  const AlifeDataEventParted *parted;
  const AlifeDataEventCaptured *captured;
  const AlifeDataEventLeaseEnded *lease_ended;
  const AlifeDataEventTaken *taken;
  const AlifeDataEventReleased *released;
  const AlifeDataEventEngaged *engaged;
  const AlifeDataEventDisengaged *disengaged;
  const AlifeDataEventDiverted *diverted;
  const AlifeDataStimulus *stimulus;
  const AlifeDataEventSiteAdded *site_added;
  const AlifeDataEventSiteRemoved *site_removed;
  const AlifeDataEventSiteEmptied *site_emptied;
  const AlifeDataEventLootGone *loot_gone;
  const AlifeDataEventJobPosted *job_posted;
  const AlifeDataEventJobDeferred *job_deferred;
  const AlifeDataEventJobAccepted *job_accepted;
  const AlifeDataEventJobEnded *job_ended;
  const AlifeDataEventContactFound *contact_found;
  const AlifeDataEventContactEnded *contact_ended;
  const AlifeDataEventDangerMarked *danger_marked;
  const AlifeDataEventLoaded *loaded;
  const AlifeDataEventDelivered *delivered;
  const AlifeDataEventSiteShort *site_short;
  const AlifeDataEventSiteRelieved *site_relieved;
  const AlifeDataEventFired *fired;
  const AlifeDataEventSpawned *spawned;
  const AlifeDataEventDespawned *despawned;
  const AlifeDataEventSpawnFailed *spawn_failed;
  const AlifeDataEventClaimDropped *claim_dropped;
  const AlifeDataEventFightStarted *fight_started;
  const AlifeDataEventFightEnded *fight_ended;
  const AlifeDataEventImpact *impact;
  const AlifeDataEventSkipStopped *skip_stopped;
  const AlifeDataEventPlayerDied *player_died;
  const AlifeDataEventPlayerRespawned *player_respawned;
  const char *horde_skipped;
  const AlifeDataEventHordeStarted *horde_started;
  const AlifeDataEventHordeSpawnFailed *horde_spawn_failed;
  const AlifeDataEventHordeFormed *horde_formed;
  const AlifeDataEventHordeEnded *horde_ended;
  const AlifeDataEventHordeNotice *horde_notice;
  const AlifeDataEventRose *rose;
  const AlifeDataEventTownFell *town_fell;
  const AlifeDataEventCache *cache;
  const AlifeDataGameResult *victory;
  const AlifeDataTriggerFailed *event_failed;
  const AlifeDataBehaviourEvent *behaviour;
  const AlifeDataOperationStarted *operation_started;
  const AlifeDataPhaseBegan *phase_began;
  const AlifeDataOperationEnded *operation_ended;
  const AlifeDataMissionOffered *mission_offered;
  const AlifeDataMissionEnded *mission_ended;
  const AlifeDataBorn *born;
  const AlifeDataStarved *starved;
  const AlifeDataPreyAttacked *prey_attacked;
  const AlifeDataDiedOut *died_out;
  const AlifeDataImmigrated *immigrated;
  const AlifeDataRoutineChanged *routine_changed;
  const AlifeDataAttitudeChanged *attitude_changed;
  const AlifeDataTraded *traded;
  const AlifeDataRobbed *robbed;
};
struct AlifeDataEventArrived {
  uint64_t group;
  uint64_t order;
  AlifePose at;
};
struct AlifeDataEventCache {
  uint64_t site;
  AlifePose at;
  const AlifeDataCacheChange *change;
};
struct AlifeDataEventCaptured {
  uint64_t site;
  const char *side;
  const char *from;
};
struct AlifeDataEventChanged {
  AlifeEntity entity;
};
struct AlifeDataEventClaimDropped {
  AlifeEntity entity;
  uint64_t key;
  const char *reason;
  const char *owner;
};
struct AlifeDataEventContactEnded {
  const char *side;
  AlifeEntity target;
  AlifePose at;
  const char *reason;
};
struct AlifeDataEventContactFound {
  const char *side;
  AlifeEntity target;
  AlifePose at;
  const char *source;
};
struct AlifeDataEventCrossed {
  uint64_t group;
  AlifePose from;
  AlifePose at;
};
struct AlifeDataEventDangerMarked {
  const char *side;
  AlifePose at;
  double weight;
};
struct AlifeDataEventDelivered {
  uint64_t group;
  AlifeEntity to;
  uint64_t site;
  const char *good;
  uint64_t count;
  AlifePose at;
};
struct AlifeDataEventDespawned {
  AlifeEntity body;
  uint64_t group;
  AlifePose at;
};
struct AlifeDataEventDisengaged {
  uint64_t group;
};
struct AlifeDataEventDiverted {
  uint64_t group;
  uint64_t order;
  const char *reason;
};
struct AlifeDataEventDowned {
  uint64_t group;
  uint64_t member;
  AlifeEntity by;
  uint64_t by_group;
  const char *by_side;
  const char *by_kind;
};
struct AlifeDataEventEngaged {
  uint64_t group;
};
struct AlifeDataEventFightEnded {
  uint64_t fight;
  const uint64_t *groups;
  size_t groups_count;
  AlifePose at;
  const char *const *holders;
  size_t holders_count;
  const char *winner;
  const AlifeDataFightLosses *const *losses;
  size_t losses_count;
};
struct AlifeDataEventFightStarted {
  uint64_t fight;
  const uint64_t *groups;
  size_t groups_count;
  AlifePose at;
};
struct AlifeDataEventFired {
  uint64_t group;
  uint64_t vehicle;
  const char *side;
  uint64_t kind;
  AlifePose from;
  AlifePose aim;
  double scatter;
  double lands;
};
struct AlifeDataEventGroupAdded {
  uint64_t group;
};
struct AlifeDataEventGroupGone {
  uint64_t group;
  const char *side;
  AlifePose at;
  const char *fate;
  AlifeEntity by;
  uint64_t by_group;
  const char *by_side;
  const char *by_kind;
  const AlifeDataBelongings *belongings;
};
struct AlifeDataEventHordeEnded {
  uint64_t horde;
  const char *location;
  uint64_t size;
  const char *reason;
};
struct AlifeDataEventHordeFormed {
  uint64_t horde;
  const char *location;
  uint64_t size;
};
struct AlifeDataEventHordeNotice {
  uint64_t horde;
  const char *notice;
  const char *location;
};
struct AlifeDataEventHordeSpawnFailed {
  uint64_t horde;
  const char *cause;
};
struct AlifeDataEventHordeStarted {
  uint64_t horde;
  const char *location;
  uint64_t size;
};
struct AlifeDataEventImpact {
  AlifePose at;
  double radius;
  uint64_t by;
  uint64_t group;
  const char *side;
};
struct AlifeDataEventJobAccepted {
  uint64_t job;
  const AlifeEntity *answerers;
  size_t answerers_count;
  double expected;
};
struct AlifeDataEventJobDeferred {
  uint64_t job;
  const char *reason;
};
struct AlifeDataEventJobEnded {
  uint64_t job;
  const char *side;
  const char *kind;
  AlifePose at;
  const AlifeDataJobOutcome *outcome;
  uint64_t done;
  const AlifeEntity *answerers;
  size_t answerers_count;
};
struct AlifeDataEventJobPosted {
  uint64_t job;
  const char *side;
  const char *kind;
  AlifePose at;
};
struct AlifeDataEventKilled {
  uint64_t group;
  uint64_t member;
  const char *side;
  AlifePose at;
  const char *class_;
  uint64_t aboard;
  const char *force;
  AlifeEntity by;
  uint64_t by_group;
  const char *by_side;
  const char *by_kind;
  const AlifeDataBelongings *belongings;
};
struct AlifeDataEventLeaderChanged {
  uint64_t group;
  uint64_t leader;
};
struct AlifeDataEventLeaseEnded {
  uint64_t group;
};
struct AlifeDataEventLoaded {
  uint64_t group;
  AlifeEntity from;
  uint64_t site;
  const char *good;
  uint64_t count;
  AlifePose at;
};
struct AlifeDataEventLootGone {
  AlifeEntity holder;
  AlifePose at;
  const char *const *expired_names;
  const uint64_t *expired;
  size_t expired_count;
};
struct AlifeDataEventMemberAdded {
  uint64_t group;
  uint64_t member;
  const char *source;
};
struct AlifeDataEventMemberRemoved {
  uint64_t group;
  uint64_t member;
  AlifePose at;
  uint64_t aboard;
  const char *sink;
  const AlifeDataBelongings *belongings;
};
struct AlifeDataEventMet {
  uint64_t group;
  uint64_t other;
  double distance;
};
struct AlifeDataEventOrderEnded {
  uint64_t group;
  uint64_t order;
  const AlifeDataOutcome *outcome;
};
struct AlifeDataEventOutOfFuel {
  uint64_t vehicle;
};
struct AlifeDataEventParted {
  uint64_t group;
};
struct AlifeDataEventPlayerDied {
  uint64_t player;
  AlifePose at;
  uint64_t aboard;
  AlifeEntity by;
  uint64_t by_group;
};
struct AlifeDataEventPlayerRespawned {
  uint64_t player;
};
struct AlifeDataEventReleased {
  uint64_t group;
};
struct AlifeDataEventRerouted {
  uint64_t group;
};
struct AlifeDataEventReseated {
  uint64_t vehicle;
  uint64_t group;
};
struct AlifeDataEventRose {
  AlifeEntity victim;
  uint64_t member;
  uint64_t group;
  AlifePose at;
};
struct AlifeDataEventSetDown {
  uint64_t group;
};
struct AlifeDataEventSiteAdded {
  uint64_t site;
};
struct AlifeDataEventSiteEmptied {
  uint64_t site;
};
struct AlifeDataEventSiteRelieved {
  uint64_t site;
};
struct AlifeDataEventSiteRemoved {
  uint64_t site;
};
struct AlifeDataEventSiteShort {
  uint64_t site;
  const char *good;
};
struct AlifeDataEventSkipStopped {
  const AlifeDataSkipStop *reason;
  double left;
};
struct AlifeDataEventSpawnFailed {
  AlifeEntity body;
  const char *hindrance;
};
struct AlifeDataEventSpawned {
  AlifeEntity body;
  uint64_t group;
  AlifePose at;
  const double *nearest_observer;
  AlifeBool first;
  uint64_t incarnation;
};
struct AlifeDataEventStalled {
  uint64_t group;
  uint64_t order;
};
struct AlifeDataEventTaken {
  uint64_t group;
};
struct AlifeDataEventTeleported {
  uint64_t group;
  AlifePose from;
  AlifePose at;
};
struct AlifeDataEventTownFell {
  uint64_t site;
  const char *cause;
};
struct AlifeDataEventTransferred {
  uint64_t member;
  uint64_t from;
  uint64_t to;
};
struct AlifeDataEventVehicleAdded {
  uint64_t vehicle;
};
struct AlifeDataEventVehicleGone {
  uint64_t vehicle;
  const char *kind;
  uint64_t group;
  const char *side;
  AlifePose at;
  const char *fate;
  AlifeEntity by;
  uint64_t by_group;
  const char *by_side;
  const char *by_kind;
  const AlifeDataBelongings *belongings;
};
struct AlifeDataExplanation {
  uint64_t group;
  const char *description;
  AlifePose place;
  const char *activity;
  const AlifeDataOrder *const *orders;
  size_t orders_count;
  const char *stance;
  double dug_in;
  const char *diversion;
  const char *const *goods_names;
  const uint64_t *goods;
  size_t goods_count;
  const char *const *errands;
  size_t errands_count;
  const AlifeDataJob *const *jobs;
  size_t jobs_count;
  const uint64_t *shots;
  AlifeBool is_circling;
  double route_left;
  uint64_t fight;
  uint64_t faces;
  uint64_t carrier;
  const char *controller;
  const double *truce;
  uint64_t kept_from;
  const AlifeDataAwareness *awareness;
  const AlifeDataSpawnExplanation *spawn;
};
struct AlifeDataFactionDefinition {
  const char *name;
  const char *side;
  AlifeBool boats;
  AlifeBool civilian;
  const char *unit;
};
struct AlifeDataFightInfo {
  uint64_t id;
  AlifePose at;
  double started;
  const uint64_t *groups;
  size_t groups_count;
  uint64_t firing;
};
struct AlifeDataFightLosses {
  const char *side;
  uint64_t killed;
  uint64_t wrecked;
  uint64_t groups_beaten;
};
struct AlifeDataFigure {
  const char *kind;
  AlifePose dot;
  const AlifeDataFigureCircle *circle;
  const AlifeDataFigureLine *line;
  const AlifeDataFigureRectangle *rectangle;
};
struct AlifeDataFigureCircle {
  AlifePose centre;
  double radius;
};
struct AlifeDataFigureLine {
  AlifePose from;
  AlifePose to;
};
struct AlifeDataFigureRectangle {
  AlifePose low;
  AlifePose high;
};
struct AlifeDataForage {
  const AlifeDataForageStock *grass;
  const AlifeDataForageStock *browse;
};
struct AlifeDataForageStock {
  double standing;
  double capacity;
  double daily_yield;
};
struct AlifeDataForecast {
  double win;
  double loss;
  double our_losses;
  double their_losses;
  double duration;
};
struct AlifeDataFrontSegment {
  AlifePose from;
  AlifePose to;
};
struct AlifeDataGameResult {
  const char *const *winners;
  size_t winners_count;
  const char *reason;
  double time;
};
struct AlifeDataGate {
  AlifePose from;
  AlifePose to;
  double time;
  const char *const *modes;
  size_t modes_count;
  AlifeBool one_way;
};
struct AlifeDataGoodsTotal {
  uint64_t created;
  uint64_t used;
  uint64_t destroyed;
  uint64_t expired;
  uint64_t held;
};
struct AlifeDataGround {
  double height;
  double slope;
  double depth;
  AlifeBool is_wooded;
  AlifeBool is_built_up;
  AlifeBool is_road;
};
struct AlifeDataGroupExplanation {
  const char *text;
  const AlifeDataExplanation *facts;
};
struct AlifeDataGroupInfo {
  uint64_t id;
  const char *key;
  const char *template_;
  const char *side;
  const char *faction;
  const char *role;
  const char *force;
  const char *mode;
  const char *stance;
  AlifePose pose;
  AlifePose velocity;
  double speed;
  const char *activity;
  const char *stage;
  AlifeBool is_real;
  AlifeBool is_engaged;
  AlifeBool is_airborne;
  AlifeBool can_act;
  uint64_t leader;
  const uint64_t *members;
  size_t members_count;
  const uint64_t *vehicles;
  size_t vehicles_count;
  uint64_t carrier;
  const uint64_t *passengers;
  size_t passengers_count;
  const AlifeDataQueuedOrder *const *orders;
  size_t orders_count;
  const char *diversion;
  AlifePose goal;
  const AlifeDataWaypoint *const *waypoints;
  size_t waypoints_count;
  uint64_t nearest_enemy;
  const char *controller;
  const double *lease_ends;
  const double *truce_ends;
  double thirst;
};
struct AlifeDataHandedOver {
  AlifeEntity body;
  uint64_t incarnation;
};
struct AlifeDataHordeInfo {
  uint64_t id;
  const char *location;
  const AlifeDataArea *area;
  uint64_t size;
  const uint64_t *members;
  size_t members_count;
  const AlifeDataHordePhase *phase;
  AlifeBool is_roaming;
};
struct AlifeDataHordePhase {
  const char *kind;
  const AlifeDataHordePhaseFormed *formed;
  const char *ending;
};
struct AlifeDataHordePhaseFormed {
  const double *expires;
};
struct AlifeDataImmigrated {
  const char *species;
  uint64_t count;
  AlifePose at;
};
struct AlifeDataInhabitants {
  uint64_t population;
  uint64_t drawn;
  const char *const *attitudes_names;
  const double *attitudes;
  size_t attitudes_count;
};
struct AlifeDataItem {
  const char *class_;
  uint64_t quantity;
  double condition;
};
struct AlifeDataJob {
  uint64_t id;
  const char *side;
  AlifePose at;
  const AlifeDataWork *work;
  AlifeEntity asked_by;
  uint64_t priority;
  const AlifeDataController *posted_by;
  double posted_at;
  double answer_within;
  double lapses_at;
  double deadline;
  const char *stage;
  const AlifeDataController *taken_by;
  const AlifeEntity *answerers;
  size_t answerers_count;
  const double *expected;
  uint64_t done;
  const char *reason;
};
struct AlifeDataJobOutcome {
  const char *kind;
  const char *failed;
};
struct AlifeDataKillBox {
  AlifePose place;
  const double *radius;
};
struct AlifeDataKillBoxInfo {
  uint64_t key;
  const AlifeDataKillBox *kill_box;
};
struct AlifeDataKnownOwner {
  uint64_t site;
  const char *owner;
};
struct AlifeDataLift {
  uint64_t group;
  AlifePose to;
  double limit;
};
struct AlifeDataLoad {
  uint64_t groups;
  uint64_t members;
};
struct AlifeDataLoot {
  AlifeEntity holder;
  AlifePose at;
  double until;
};
struct AlifeDataMapInfo {
  uint64_t id;
  const char *name;
  double width;
  double height;
};
struct AlifeDataMark {
  const AlifeDataFigure *figure;
  const char *side;
  AlifeEntity subject;
  double weight;
};
struct AlifeDataMemberInfo {
  uint64_t id;
  const char *key;
  uint64_t group;
  const char *class_;
  uint64_t rank;
  const char *kit;
  double health;
  uint64_t ammunition;
  AlifeBool is_essential;
  AlifePose pose;
  uint64_t aboard;
  uint64_t incarnation;
};
struct AlifeDataMessage {
  const char *kind;
  const AlifeValue *data;
};
struct AlifeDataMissionEnded {
  const char *side;
  const char *kind;
  AlifeEntity about;
  const AlifeDataJobOutcome *outcome;
  const AlifeEntity *answerers;
  size_t answerers_count;
  uint64_t job;
  const char *commander;
};
struct AlifeDataMissionInfo {
  uint64_t job;
  const char *kind;
  AlifeEntity about;
  AlifePose at;
  const char *text;
};
struct AlifeDataMissionOffered {
  const char *side;
  const char *kind;
  AlifeEntity about;
  AlifePose at;
  uint64_t job;
  const char *commander;
};
struct AlifeDataObserver {
  uint64_t id;
  uint64_t player;
  const char *kind;
  AlifePose pose;
  AlifePose velocity;
  AlifeEntity aboard;
};
struct AlifeDataOperationEnded {
  const char *side;
  const char *kind;
  uint64_t site;
  const uint64_t *groups;
  size_t groups_count;
  const char *outcome;
  const char *commander;
  uint64_t operation;
  AlifePose at;
  uint64_t killed;
};
struct AlifeDataOperationInfo {
  uint64_t operation;
  const char *kind;
  uint64_t site;
  AlifePose at;
  const char *phase;
  double deadline;
  const uint64_t *groups;
  size_t groups_count;
  double enemy;
  const char *reason;
};
struct AlifeDataOperationStarted {
  const char *side;
  const char *kind;
  uint64_t site;
  const uint64_t *groups;
  size_t groups_count;
  const char *commander;
  uint64_t operation;
  AlifePose at;
};
struct AlifeDataOrder {
  const AlifeDataTask *task;
  const char *pace;
  const char *stance;
  double radius;
  AlifeBool repeats;
  AlifeBool temporary;
  AlifeBool cautious;
  AlifeBool by_contact;
};
struct AlifeDataOrdnanceDefinition {
  double least_range;
  double range;
  double speed;
  double interval;
  double scatter;
  double radius;
  const AlifeDataDamageDefinition *damage;
  uint64_t cost;
  double rearm;
};
struct AlifeDataOrdnanceInfo {
  uint64_t shots_left;
  uint64_t most_shots;
  uint64_t base;
  double least_speed;
  const double *time_to_hit;
  const char *cannot_hit;
};
struct AlifeDataOutbreakInfo {
  const AlifeDataTownInfo *const *towns;
  size_t towns_count;
  const AlifeDataCacheInfo *const *caches;
  size_t caches_count;
};
struct AlifeDataOutcome {
  const char *kind;
  const char *failed;
};
struct AlifeDataOutfit {
  const char *class_;
  const AlifeDataItem *const *attachments;
  size_t attachments_count;
  const AlifeDataItem *const *loot;
  size_t loot_count;
};
struct AlifeDataOverlay {
  uint64_t map;
  const AlifeDataMark *const *marks;
  size_t marks_count;
};
struct AlifeDataPhaseBegan {
  const char *side;
  const char *kind;
  uint64_t site;
  const char *phase;
  double deadline;
  const char *commander;
  uint64_t operation;
};
struct AlifeDataPlan {
  const char *commander;
  const char *side;
  const char *style;
  uint64_t groups;
  double strength;
  double spare;
  const AlifeDataSiteAssessment *const *sites;
  size_t sites_count;
  const AlifeDataOperationInfo *const *operations;
  size_t operations_count;
  const AlifeDataMissionInfo *const *missions;
  size_t missions_count;
  const char *text;
};
struct AlifeDataPlayerInfo {
  uint64_t id;
  const char *name;
  const char *side;
  AlifeBool is_online;
  AlifeBool is_dead;
  AlifePose place;
  uint64_t aboard;
  const char *const *standings_names;
  const double *standings;
  size_t standings_count;
};
struct AlifeDataPopulation {
  const char *species;
  uint64_t herds;
  uint64_t animals;
  double condition;
  uint64_t born;
  uint64_t immigrated;
  uint64_t starved;
  uint64_t died_of_age;
  uint64_t preyed_on;
  uint64_t killed;
};
struct AlifeDataPreyAttacked {
  const char *species;
  uint64_t group;
  uint64_t prey;
  uint64_t count;
  AlifePose at;
};
struct AlifeDataPrice {
  const char *good;
  uint64_t stock;
  double usual_stock;
  double buying;
  double selling;
};
struct AlifeDataQueuedOrder {
  uint64_t id;
  const AlifeDataOrder *order;
};
struct AlifeDataQuote {
  const uint64_t *buying;
  const uint64_t *selling;
};
struct AlifeDataRecipe {
  const char *const *takes_names;
  const uint64_t *takes;
  size_t takes_count;
  const char *const *gives_names;
  const uint64_t *gives;
  size_t gives_count;
  double rate;
};
struct AlifeDataRemains {
  AlifeEntity body;
  const char *class_;
  const char *side;
  AlifePose at;
  double until;
};
struct AlifeDataReply {
  const uint64_t *id;
  const uint64_t *ids;
  size_t ids_count;
  const AlifeDataHandedOver *const *bodies;
  size_t bodies_count;
};
struct AlifeDataRequest {
  const char *kind;
  const AlifeDataRequestSpawn *spawn;
  const AlifeDataRequestRemove *remove;
  const AlifeDataRequestCheckSpot *check_spot;
  const AlifeDataRequestCheckSight *check_sight;
  const AlifeDataRequestInspect *inspect;
  const AlifeDataRequestFreeze *freeze;
  const AlifeDataRequestFollow *follow;
  const AlifeDataRequestUpdate *update;
  const AlifeDataRequestImpact *impact;
};
struct AlifeDataRequestCheckSight {
  uint64_t ticket;
  AlifeEntity body;
  AlifePose pose;
  double range;
};
struct AlifeDataRequestCheckSpot {
  uint64_t ticket;
  AlifeEntity body;
  AlifePose pose;
};
struct AlifeDataRequestFollow {
  uint64_t group;
};
struct AlifeDataRequestFreeze {
  uint64_t ticket;
  AlifeEntity body;
  uint64_t incarnation;
};
struct AlifeDataRequestImpact {
  AlifePose at;
  double time;
  double radius;
  uint64_t by;
  const char *side;
  uint64_t kind;
};
struct AlifeDataRequestInspect {
  uint64_t ticket;
  AlifeEntity body;
  uint64_t incarnation;
};
struct AlifeDataRequestRemove {
  uint64_t ticket;
  AlifeEntity body;
  uint64_t incarnation;
};
struct AlifeDataRequestSpawn {
  uint64_t ticket;
  AlifeEntity body;
  uint64_t incarnation;
  AlifePose pose;
  uint64_t aboard;
  AlifeBool ferried;
  AlifeBool first;
  double invulnerable;
};
struct AlifeDataRequestUpdate {
  AlifeEntity body;
};
struct AlifeDataRobbed {
  uint64_t group;
  uint64_t by;
  const char *const *goods_names;
  const uint64_t *goods;
  size_t goods_count;
  AlifePose at;
};
struct AlifeDataRouteCounters {
  uint64_t requested;
  uint64_t planned;
  uint64_t fell_short;
  uint64_t cancelled;
  uint64_t work;
  double longest_wait;
};
struct AlifeDataRouteInfo {
  const AlifeDataRouteOutcome *outcome;
  double metres;
  const double *time;
  const AlifeDataRouteWaypoint *const *waypoints;
  size_t waypoints_count;
};
struct AlifeDataRouteOutcome {
  const char *kind;
  const char *closest;
  const char *stayed;
};
struct AlifeDataRouteThreat {
  double peak;
  AlifePose worst;
  double exposure;
};
struct AlifeDataRouteTravel {
  const char *kind;
  const AlifeDataRouteTravelOwn *own;
  const AlifeDataRouteTravelWade *wade;
  const AlifeDataRouteTravelFerry *ferry;
  const AlifeDataRouteTravelGate *gate;
};
struct AlifeDataRouteTravelFerry {
  double speed;
};
struct AlifeDataRouteTravelGate {
  uint64_t gate;
  double time;
};
struct AlifeDataRouteTravelOwn {
  double factor;
};
struct AlifeDataRouteTravelWade {
  double factor;
};
struct AlifeDataRouteWaypoint {
  AlifePose place;
  const AlifeDataRouteTravel *travel;
};
struct AlifeDataRoutine {
  const char *timetable;
  const char *stage;
  const char *doing;
  AlifePose goal;
  AlifePose home;
  uint64_t town;
};
struct AlifeDataRoutineChanged {
  uint64_t group;
  const char *timetable;
  const char *doing;
  AlifePose at;
};
struct AlifeDataSeatInfo {
  AlifeEntity occupant;
};
struct AlifeDataSettingInfo {
  const char *key;
  const char *value;
  const char *description;
  const char *unit;
  const double *least;
  const double *greatest;
  AlifeBool is_live;
};
struct AlifeDataShape {
  const char *kind;
  const AlifeDataShapeCircle *circle;
  const AlifeDataShapeLine *line;
  const AlifeDataBounds *rectangle;
};
struct AlifeDataShapeCircle {
  AlifePose centre;
  double radius;
};
struct AlifeDataShapeLine {
  AlifePose from;
  AlifePose to;
  double width;
};
struct AlifeDataSideInfo {
  const char *name;
  uint64_t groups;
  uint64_t members;
  const char *const *enemies;
  size_t enemies_count;
  const char *const *friends;
  size_t friends_count;
  const char *const *relations_names;
  const double *relations;
  size_t relations_count;
};
struct AlifeDataSiteAssessment {
  uint64_t site;
  const char *owner;
  const char *decision;
  double enemy;
  const double *looked;
  double needs;
  double has;
  double lost;
};
struct AlifeDataSiteInfo {
  uint64_t id;
  const char *name;
  const char *key;
  const char *kind;
  AlifePose at;
  double radius;
  const char *owner;
  double owned_since;
  const char *const *stock_names;
  const uint64_t *stock;
  size_t stock_count;
};
struct AlifeDataSkipStop {
  const char *kind;
  const AlifeDataSkipStopEvent *event;
  const AlifeDataSkipStopEnemy *enemy;
};
struct AlifeDataSkipStopEnemy {
  uint64_t player;
  uint64_t group;
};
struct AlifeDataSkipStopEvent {
  uint64_t position;
};
struct AlifeDataSpawnCounters {
  uint64_t spawned;
  uint64_t despawned;
  uint64_t admitted;
  uint64_t forced;
  uint64_t evicted;
  uint64_t failed;
  uint64_t timed_out;
  uint64_t late_spawns;
  uint64_t work;
};
struct AlifeDataSpawnExplanation {
  const char *stage;
  const char *importance;
  const AlifeDataClaimant *const *claimants;
  size_t claimants_count;
  const AlifeDataWait *waits_for;
  uint64_t real_bodies;
};
struct AlifeDataSpawnPointInfo {
  uint64_t key;
  AlifePose at;
  AlifeBool is_spent;
};
struct AlifeDataStarved {
  const char *species;
  uint64_t group;
  uint64_t count;
  AlifePose at;
};
struct AlifeDataStimulus {
  const char *kind;
  AlifePose at;
  double range;
  AlifeEntity by;
};
struct AlifeDataStrength {
  uint64_t members;
  uint64_t vehicles;
  const char *force;
  double power;
  const uint64_t *faction;
  const AlifeDataUnitCount *const *units;
  size_t units_count;
};
struct AlifeDataSummary {
  const char *seed;
  double time;
  double host_time;
  double calendar;
  double time_of_day;
  AlifeBool is_night;
  double time_owed;
  uint64_t groups;
  uint64_t real_groups;
  uint64_t members;
  uint64_t members_created;
  uint64_t members_dead;
  uint64_t members_removed;
  const AlifeDataTotals *totals;
};
struct AlifeDataTarget {
  const char *kind;
  AlifePose place;
  AlifeEntity contact;
};
struct AlifeDataTask {
  const char *kind;
  const AlifeDataTaskMove *move;
  const AlifeDataTaskHold *hold;
  const AlifeDataTaskHoldUntil *hold_until;
  const AlifeDataTaskPatrol *patrol;
  const AlifeDataTaskGarrison *garrison;
  const AlifeDataTaskBoard *board;
  const AlifeDataTaskChase *chase;
  const AlifeDataTaskFollow *follow;
  const AlifeDataConsignment *load;
  const AlifeDataConsignment *deliver;
  const AlifeDataLift *transport;
  const AlifeDataTaskShell *shell;
  const AlifeDataTaskStrike *strike;
  const AlifeDataTaskRearm *rearm;
};
struct AlifeDataTaskBoard {
  uint64_t vehicle;
};
struct AlifeDataTaskChase {
  AlifeEntity target;
  double limit;
};
struct AlifeDataTaskFollow {
  AlifeEntity target;
  double limit;
};
struct AlifeDataTaskGarrison {
  uint64_t site;
};
struct AlifeDataTaskHold {
  double span;
};
struct AlifeDataTaskHoldUntil {
  double time;
};
struct AlifeDataTaskMove {
  AlifePose to;
};
struct AlifeDataTaskPatrol {
  const AlifePose *places;
  size_t places_count;
};
struct AlifeDataTaskRearm {
  uint64_t site;
};
struct AlifeDataTaskShell {
  const AlifeDataTarget *target;
  uint64_t rounds;
};
struct AlifeDataTaskStrike {
  const AlifeDataTarget *target;
  uint64_t passes;
};
struct AlifeDataTemplateDefinition {
  const char *name;
  const char *const *members;
  size_t members_count;
  const char *const *vehicles;
  size_t vehicles_count;
  const double *meeting_range;
  const char *stance;
  const double *sight;
  const uint64_t *price;
};
struct AlifeDataTotals {
  uint64_t fights_started;
  uint64_t sites_captured;
  uint64_t groups_lost;
  uint64_t members_spawned;
  uint64_t members_despawned;
  uint64_t peak_real_groups;
};
struct AlifeDataTownInfo {
  uint64_t site;
  uint64_t people;
  const char *fallen;
};
struct AlifeDataTraded {
  uint64_t site;
  AlifeEntity buyer;
  AlifeEntity seller;
  const char *good;
  uint64_t count;
  uint64_t paid;
  AlifePose at;
};
struct AlifeDataTravel {
  const char *kind;
  const AlifeDataTravelOwn *own;
  const AlifeDataTravelWade *wade;
  const AlifeDataTravelFerry *ferry;
  const AlifeDataTravelGate *gate;
};
struct AlifeDataTravelFerry {
  double speed;
};
struct AlifeDataTravelGate {
  double seconds;
};
struct AlifeDataTravelOwn {
  double factor;
};
struct AlifeDataTravelWade {
  double factor;
};
struct AlifeDataTriggerFailed {
  const char *name;
  uint64_t command;
  const char *cause;
};
struct AlifeDataTurn {
  const char *script;
  double time;
  AlifeBool is_first;
  AlifeBool is_due;
  const AlifeDataTurnEvent *const *events;
  size_t events_count;
  const AlifeDataTurnMessage *const *messages;
  size_t messages_count;
  const AlifeValue *state;
  const AlifeEntity *claimed;
  size_t claimed_count;
};
struct AlifeDataTurnEvent {
  double time;
  const AlifeDataEvent *event;
};
struct AlifeDataTurnMessage {
  const char *from;
  const AlifeDataMessage *message;
};
struct AlifeDataUnitCount {
  const char *kind;
  uint64_t count;
};
struct AlifeDataUsage {
  const AlifeDataLoad *used;
  const uint64_t *max_groups;
  const uint64_t *max_members;
  uint64_t waiting;
};
struct AlifeDataVehicleDefinition {
  const char *name;
  const char *unit;
  const char *force;
  const char *mode;
  double speed;
  uint64_t seats;
  uint64_t crew;
  double range;
  uint64_t ammunition;
  const char *const *pylons;
  size_t pylons_count;
  double altitude;
  AlifeBool anti_air;
  AlifeBool drone;
  double capacity;
  uint64_t price;
  const double *least_speed;
  const AlifeDataOrdnanceDefinition *ordnance;
  const char *const *bases;
  size_t bases_count;
};
struct AlifeDataVehicleInfo {
  uint64_t id;
  const char *key;
  const char *kind;
  uint64_t group;
  const char *side;
  AlifePose pose;
  const AlifeDataSeatInfo *const *seats;
  size_t seats_count;
  double fuel;
  const char *const *damage_names;
  const double *damage;
  size_t damage_count;
  uint64_t ammunition;
  const char *const *pylons;
  size_t pylons_count;
  AlifeBool is_locked;
  AlifeBool is_airborne;
  uint64_t incarnation;
};
struct AlifeDataWait {
  const char *kind;
  const AlifeDataWaitObserver *observer;
  const AlifeDataWaitTurn *turn;
  const AlifeDataUsage *room;
  const AlifeDataWaitRetry *retry;
  const AlifeDataWaitHost *host;
  const AlifeDataWaitLinger *linger;
};
struct AlifeDataWaitHost {
  uint64_t open_tickets;
};
struct AlifeDataWaitLinger {
  const char *hold;
  const double *left;
};
struct AlifeDataWaitObserver {
  const double *nearest;
};
struct AlifeDataWaitRetry {
  const char *hindrance;
  double after;
};
struct AlifeDataWaitTurn {
  uint64_t position;
  const AlifeDataUsage *usage;
};
struct AlifeDataWaypoint {
  AlifePose place;
  const AlifeDataTravel *travel;
  AlifeBool stop;
};
struct AlifeDataWork {
  const char *kind;
  const AlifeDataWorkShelling *shelling;
  const AlifeDataWorkAirStrike *air_strike;
  const AlifeDataWorkLift *lift;
  const AlifeDataWorkGoods *goods;
  const AlifeDataWorkReinforcements *reinforcements;
  const AlifeDataWorkMission *mission;
};
struct AlifeDataWorkAirStrike {
  uint64_t passes;
  AlifeEntity contact;
};
struct AlifeDataWorkGoods {
  const char *good;
  uint64_t count;
  AlifeEntity holder;
};
struct AlifeDataWorkLift {
  uint64_t group;
};
struct AlifeDataWorkMission {
  const char *name;
  AlifeEntity about;
};
struct AlifeDataWorkReinforcements {
  const char *template_;
  uint64_t groups;
};
struct AlifeDataWorkShelling {
  uint64_t rounds;
  AlifeEntity contact;
};
struct AlifeDataWorldCounters {
  uint64_t orders;
  uint64_t legs;
  uint64_t watches;
  uint64_t looks;
  uint64_t settlings;
  uint64_t order_backlog;
  uint64_t sight_surveys;
  uint64_t sight_glances;
  uint64_t sight_work;
  uint64_t sight_backlog;
};
struct AlifeDataZone {
  AlifePose centre;
  double radius;
  const char *const *bans;
  size_t bans_count;
  const char *const *sides;
  size_t sides_count;
};
struct AlifeDataZoneInfo {
  uint64_t id;
  const AlifeDataZone *zone;
};
]],
}
