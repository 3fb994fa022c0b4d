-- Generated along with alife.h.
local choices = {
    AlifeStatus = {
        ["ok"] = 0,
        ["null"] = 1,
        ["bad_size"] = 2,
        ["short_buffer"] = 3,
        ["stale"] = 4,
        ["invalid"] = 5,
        ["refused"] = 6,
        ["bad_save"] = 7,
        ["panic"] = 8,
    },
    AlifeConvention = {
        ["z_up"] = 0,
        ["y_up_right_handed"] = 1,
        ["y_up_left_handed"] = 2,
        ["z_up_left_handed_centimetres"] = 3,
        ["y_up_left_handed_anticlockwise"] = 4,
    },
    AlifeEntityKind = {
        ["none"] = 0,
        ["group"] = 1,
        ["member"] = 2,
        ["vehicle"] = 3,
        ["player"] = 4,
        ["site"] = 5,
        ["zone"] = 6,
    },
    AlifeCover = {
        ["open"] = 0,
        ["woods"] = 1,
        ["wet"] = 2,
        ["buildings"] = 3,
        ["taxiway"] = 4,
        ["runway"] = 5,
        ["water"] = 6,
    },
    AlifeLineKind = {
        ["path"] = 0,
        ["track"] = 1,
        ["minor_road"] = 2,
        ["main_road"] = 3,
        ["highway"] = 4,
        ["river"] = 5,
    },
    AlifeStructure = {
        ["ground"] = 0,
        ["bridge"] = 1,
        ["tunnel"] = 2,
        ["ford"] = 3,
    },
    AlifeObserverKind = {
        ["foot"] = 0,
        ["vehicle"] = 1,
        ["boat"] = 2,
        ["helicopter"] = 3,
        ["plane"] = 4,
        ["drone"] = 5,
        ["camera"] = 6,
        ["controlled"] = 7,
        ["beacon"] = 8,
    },
    AlifeHas = {
        ["pose"] = 1,
        ["health"] = 2,
        ["ammunition"] = 4,
        ["fuel"] = 8,
        ["damage"] = 16,
        ["aboard"] = 32,
        ["alert"] = 64,
        ["active"] = 128,
        ["data"] = 256,
    },
    AlifeFate = {
        ["alive"] = 0,
        ["killed"] = 1,
        ["deleted"] = 2,
    },
    AlifeRequestKind = {
        ["other"] = 0,
        ["spawn"] = 1,
        ["remove"] = 2,
        ["check_spot"] = 3,
        ["check_sight"] = 4,
        ["inspect"] = 5,
        ["freeze"] = 6,
        ["follow"] = 7,
        ["update"] = 8,
    },
    AlifeAnswerKind = {
        ["done"] = 0,
        ["failed"] = 1,
        ["blocked"] = 2,
        ["moved"] = 3,
        ["settled"] = 4,
    },
    AlifeEventKind = {
        ["other"] = 0,
        ["group_added"] = 1,
        ["group_gone"] = 2,
        ["member_added"] = 3,
        ["transferred"] = 4,
        ["killed"] = 5,
        ["member_removed"] = 6,
        ["downed"] = 7,
        ["leader_changed"] = 8,
        ["changed"] = 9,
        ["vehicle_added"] = 10,
        ["vehicle_gone"] = 11,
        ["reseated"] = 12,
        ["set_down"] = 13,
        ["out_of_fuel"] = 14,
        ["teleported"] = 15,
        ["crossed"] = 16,
        ["arrived"] = 17,
        ["order_ended"] = 18,
        ["stalled"] = 19,
        ["rerouted"] = 20,
        ["met"] = 21,
        ["parted"] = 22,
        ["captured"] = 23,
        ["lease_ended"] = 24,
        ["taken"] = 25,
        ["released"] = 26,
        ["engaged"] = 27,
        ["disengaged"] = 28,
        ["diverted"] = 29,
        ["stimulus"] = 30,
        ["relations_changed"] = 31,
        ["zones_changed"] = 32,
        ["spawned"] = 33,
        ["despawned"] = 34,
        ["spawn_failed"] = 35,
        ["claim_dropped"] = 36,
        ["fight_started"] = 37,
        ["fight_ended"] = 38,
        ["skip_ended"] = 39,
        ["horde_started"] = 40,
        ["horde_formed"] = 41,
        ["horde_ended"] = 42,
        ["horde_appeared"] = 43,
        ["horde_leaving"] = 44,
        ["rose"] = 45,
        ["town_fell"] = 46,
        ["cache"] = 47,
        ["horde_skipped"] = 48,
        ["horde_hindered"] = 49,
        ["site_added"] = 50,
        ["site_removed"] = 51,
        ["site_emptied"] = 52,
        ["loot_gone"] = 53,
    },
    AlifeImportance = {
        ["low"] = 0,
        ["normal"] = 1,
        ["high"] = 2,
        ["critical"] = 3,
    },
    AlifeStimulusKind = {
        ["noise"] = 0,
        ["gunfire"] = 1,
        ["pickup"] = 2,
    },
    AlifeChange = {
        ["block"] = 0,
        ["clear"] = 1,
        ["destroy_bridge"] = 2,
        ["build_bridge"] = 3,
    },
    AlifeShape = {
        ["circle"] = 0,
        ["line"] = 1,
        ["rectangle"] = 2,
    },
    AlifeTask = {
        ["move"] = 0,
        ["hold"] = 1,
        ["hold_until"] = 2,
        ["patrol"] = 3,
        ["garrison"] = 4,
        ["board"] = 5,
        ["unload"] = 6,
        ["chase"] = 7,
    },
    AlifeQueue = {
        ["last"] = 0,
        ["first"] = 1,
        ["only"] = 2,
    },
    AlifePace = {
        ["normal"] = 0,
        ["slow"] = 1,
        ["fast"] = 2,
    },
    AlifeValueKind = {
        ["null"] = 0,
        ["bool"] = 1,
        ["number"] = 2,
        ["text"] = 3,
        ["list"] = 4,
        ["table"] = 5,
    },
    AlifeReality = {
        ["any"] = 0,
        ["real"] = 1,
        ["virtual"] = 2,
    },
    AlifeAreaKind = {
        ["safe_zone"] = 0,
        ["territory"] = 1,
        ["event"] = 2,
    },
    AlifeLimitKind = {
        ["bucket"] = 0,
        ["gate"] = 1,
        ["cooldowns"] = 2,
        ["pause_above"] = 3,
        ["pause_below"] = 4,
    },
    AlifeTravel = {
        ["own"] = 0,
        ["wade"] = 1,
        ["ferry"] = 2,
        ["gate"] = 3,
    },
}
local structs = {
    AlifePose = {
        { name = "x", type = "double" },
        { name = "y", type = "double" },
        { name = "z", type = "double" },
        { name = "yaw", type = "double" },
        { name = "map", type = "uint32_t" },
    },
    AlifeLine = {
        { name = "size", type = "uint32_t" },
        { name = "kind", type = "AlifeLineKind" },
        { name = "points", type = "AlifePose", count = "point_count" },
        { name = "structure", type = "AlifeStructure" },
        { name = "width", type = "double" },
        { name = "depth", type = "double" },
    },
    AlifeMap = {
        { name = "size", type = "uint32_t" },
        { name = "north_first", type = "AlifeBool" },
        { name = "name", type = "text" },
        { name = "columns", type = "uint32_t" },
        { name = "rows", type = "uint32_t" },
        { name = "cell", type = "double" },
        { name = "heights", type = "float", count = "height_count" },
        { name = "cover", type = "AlifeCover", count = "cover_count" },
        { name = "lines", type = "AlifeLine", count = "line_count" },
        { name = "baked", type = "uint8_t", count = "baked_length" },
        { name = "sea_level", type = "double" },
        { name = "offset", type = "double", length = 3 },
    },
    AlifePair = {
        { name = "key", type = "text" },
        { name = "value", type = "text" },
    },
    AlifeAxes = {
        { name = "convention", type = "AlifeConvention" },
        { name = "above_ground", type = "AlifeBool" },
        { name = "units_per_metre", type = "double" },
        { name = "origin", type = "double", length = 3 },
    },
    AlifeDefinition = {
        { name = "size", type = "uint32_t" },
        { name = "scenario", type = "text" },
        { name = "folder", type = "text" },
        { name = "maps", type = "AlifeMap", count = "map_count" },
        { name = "sides", type = "text", count = "side_count" },
        { name = "settings", type = "AlifePair", count = "setting_count" },
        { name = "axes", type = "AlifeAxes" },
    },
    AlifeEntity = {
        { name = "kind", type = "AlifeEntityKind" },
        { name = "id", type = "uint64_t", is_id = true },
    },
    AlifeObserver = {
        { name = "size", type = "uint32_t" },
        { name = "kind", type = "AlifeObserverKind" },
        { name = "id", type = "uint64_t", is_id = true },
        { name = "player", type = "uint64_t", is_id = true },
        { name = "pose", type = "AlifePose" },
        { name = "velocity", type = "double", length = 3 },
        { name = "aboard", type = "AlifeEntity" },
        { name = "teleported", type = "AlifeBool" },
        { name = "died", type = "AlifeBool" },
    },
    AlifeReport = {
        { name = "size", type = "uint32_t" },
        { name = "has", type = "AlifeHas" },
        { name = "body", type = "AlifeEntity" },
        { name = "incarnation", type = "uint64_t", is_id = true },
        { name = "pose", type = "AlifePose" },
        { name = "health", type = "double" },
        { name = "fuel", type = "double" },
        { name = "damage", type = "double", length = 5 },
        { name = "ammunition", type = "uint32_t" },
        { name = "fate", type = "AlifeFate" },
        { name = "alert", type = "AlifeBool" },
        { name = "active", type = "AlifeBool" },
        { name = "data", type = "uint8_t", count = "data_length" },
        { name = "aboard", type = "uint64_t", is_id = true },
        { name = "attacker", type = "AlifeEntity" },
    },
    AlifeRequest = {
        { name = "size", type = "uint32_t" },
        { name = "kind", type = "AlifeRequestKind" },
        { name = "ticket", type = "uint64_t", is_id = true },
        { name = "body", type = "AlifeEntity" },
        { name = "incarnation", type = "uint64_t", is_id = true },
        { name = "group", type = "uint64_t", is_id = true },
        { name = "class_name", type = "text" },
        { name = "side", type = "text" },
        { name = "pose", type = "AlifePose" },
        { name = "aboard", type = "uint64_t", is_id = true },
        { name = "ferried", type = "AlifeBool" },
        { name = "first", type = "AlifeBool" },
        { name = "invulnerable", type = "double" },
        { name = "range", type = "double" },
    },
    AlifeAnswer = {
        { name = "size", type = "uint32_t" },
        { name = "kind", type = "AlifeAnswerKind" },
        { name = "ticket", type = "uint64_t", is_id = true },
        { name = "pose", type = "AlifePose" },
        { name = "underground", type = "AlifeBool" },
        { name = "damage", type = "double" },
    },
    AlifeEvent = {
        { name = "size", type = "uint32_t" },
        { name = "kind", type = "AlifeEventKind" },
        { name = "time", type = "double" },
        { name = "group", type = "uint64_t", is_id = true },
        { name = "subject", type = "AlifeEntity" },
        { name = "other", type = "AlifeEntity" },
        { name = "pose", type = "AlifePose" },
        { name = "side", type = "text" },
        { name = "detail", type = "text" },
        { name = "number", type = "uint64_t" },
        { name = "distance", type = "double" },
        { name = "other_group", type = "uint64_t", is_id = true },
        { name = "other_side", type = "text" },
        { name = "other_class", type = "text" },
        { name = "goods_holder", type = "AlifeEntity" },
        { name = "key", type = "text" },
        { name = "data", type = "uint8_t", count = "data_size" },
    },
    AlifeClaim = {
        { name = "size", type = "uint32_t" },
        { name = "key", type = "uint32_t" },
        { name = "entity", type = "AlifeEntity" },
        { name = "importance", type = "AlifeImportance" },
        { name = "members", type = "uint32_t" },
        { name = "lasts", type = "double" },
        { name = "patience", type = "double" },
        { name = "observer_range", type = "double" },
    },
    AlifeNewGroup = {
        { name = "size", type = "uint32_t" },
        { name = "template_name", type = "text" },
        { name = "faction", type = "text" },
        { name = "role", type = "text" },
        { name = "key", type = "text" },
        { name = "members", type = "text", count = "member_count" },
        { name = "pose", type = "AlifePose" },
    },
    AlifeStimulus = {
        { name = "size", type = "uint32_t" },
        { name = "kind", type = "AlifeStimulusKind" },
        { name = "pose", type = "AlifePose" },
        { name = "range", type = "double" },
        { name = "by", type = "AlifeEntity" },
    },
    AlifeEdit = {
        { name = "size", type = "uint32_t" },
        { name = "change", type = "AlifeChange" },
        { name = "shape", type = "AlifeShape" },
        { name = "from", type = "AlifePose" },
        { name = "to", type = "AlifePose" },
        { name = "width", type = "double" },
        { name = "height", type = "double" },
    },
    AlifeOrder = {
        { name = "size", type = "uint32_t" },
        { name = "task", type = "AlifeTask" },
        { name = "group", type = "uint64_t", is_id = true },
        { name = "controller", type = "text" },
        { name = "points", type = "AlifePose", count = "point_count" },
        { name = "queue", type = "AlifeQueue" },
        { name = "pose", type = "AlifePose" },
        { name = "target", type = "AlifeEntity" },
        { name = "pace", type = "AlifePace" },
        { name = "repeats", type = "AlifeBool" },
        { name = "temporary", type = "AlifeBool" },
        { name = "seconds", type = "double" },
        { name = "radius", type = "double" },
    },
    AlifeBody = {
        { name = "size", type = "uint32_t" },
        { name = "ammunition", type = "uint32_t" },
        { name = "body", type = "AlifeEntity" },
        { name = "incarnation", type = "uint64_t", is_id = true },
        { name = "group", type = "uint64_t", is_id = true },
        { name = "aboard", type = "uint64_t", is_id = true },
        { name = "class_name", type = "text" },
        { name = "side", type = "text" },
        { name = "kit", type = "text" },
        { name = "rank", type = "uint32_t" },
        { name = "pose", type = "AlifePose" },
        { name = "health", type = "double" },
        { name = "fuel", type = "double" },
        { name = "damage", type = "double", length = 5 },
    },
    AlifeGood = {
        { name = "size", type = "uint32_t" },
        { name = "name", type = "text" },
        { name = "count", type = "uint64_t", is_id = true },
    },
    AlifeLoot = {
        { name = "size", type = "uint32_t" },
        { name = "holder", type = "AlifeEntity" },
        { name = "pose", type = "AlifePose" },
        { name = "expires", type = "double" },
    },
    AlifeGoodsTotal = {
        { name = "size", type = "uint32_t" },
        { name = "name", type = "text" },
        { name = "created", type = "uint64_t" },
        { name = "used", type = "uint64_t" },
        { name = "destroyed", type = "uint64_t" },
        { name = "expired", type = "uint64_t" },
        { name = "held", type = "uint64_t" },
    },
    AlifeGroup = {
        { name = "size", type = "uint32_t" },
        { name = "members", type = "uint32_t" },
        { name = "id", type = "uint64_t", is_id = true },
        { name = "leader", type = "uint64_t", is_id = true },
        { name = "order", type = "uint64_t", is_id = true },
        { name = "template_name", type = "text" },
        { name = "side", type = "text" },
        { name = "faction", type = "text" },
        { name = "role", type = "text" },
        { name = "activity", type = "text" },
        { name = "stage", type = "text" },
        { name = "real", type = "AlifeBool" },
        { name = "engaged", type = "AlifeBool" },
        { name = "pose", type = "AlifePose" },
        { name = "velocity", type = "double", length = 3 },
        { name = "speed", type = "double" },
    },
    AlifeQuery = {
        { name = "size", type = "uint32_t" },
        { name = "reality", type = "AlifeReality" },
        { name = "side", type = "text" },
        { name = "faction", type = "text" },
        { name = "pose", type = "AlifePose" },
        { name = "radius", type = "double" },
    },
    AlifeWaypoint = {
        { name = "size", type = "uint32_t" },
        { name = "travel", type = "AlifeTravel" },
        { name = "pose", type = "AlifePose" },
        { name = "rate", type = "double" },
    },
    AlifeArea = {
        { name = "size", type = "uint32_t" },
        { name = "kind", type = "AlifeAreaKind" },
        { name = "key", type = "uint32_t" },
        { name = "pose", type = "AlifePose" },
        { name = "radius", type = "double" },
        { name = "players", type = "uint64_t", count = "player_count" },
    },
    AlifeHorde = {
        { name = "size", type = "uint32_t" },
        { name = "members", type = "uint32_t" },
        { name = "id", type = "uint64_t", is_id = true },
        { name = "location", type = "text" },
        { name = "phase", type = "text" },
        { name = "roaming", type = "AlifeBool" },
        { name = "pose", type = "AlifePose" },
        { name = "radius", type = "double" },
    },
    AlifeItem = {
        { name = "size", type = "uint32_t" },
        { name = "worn", type = "AlifeBool" },
        { name = "class_name", type = "text" },
        { name = "quantity", type = "uint32_t" },
        { name = "condition", type = "double" },
    },
    AlifeSummary = {
        { name = "size", type = "uint32_t" },
        { name = "real_groups", type = "uint32_t" },
        { name = "groups", type = "uint64_t" },
        { name = "members", type = "uint64_t" },
        { name = "events_dropped", type = "uint64_t" },
        { name = "world_time", type = "double" },
        { name = "time_of_day", type = "double" },
        { name = "time_owed", type = "double" },
    },
    AlifeSite = {
        { name = "size", type = "uint32_t" },
        { name = "id", type = "uint64_t", is_id = true },
        { name = "name", type = "text" },
        { name = "kind", type = "text" },
        { name = "owner", type = "text" },
        { name = "pose", type = "AlifePose" },
        { name = "radius", type = "double" },
    },
    AlifeFight = {
        { name = "size", type = "uint32_t" },
        { name = "firing", type = "uint32_t" },
        { name = "id", type = "uint64_t", is_id = true },
        { name = "pose", type = "AlifePose" },
        { name = "started", type = "double" },
    },
    AlifeRemains = {
        { name = "size", type = "uint32_t" },
        { name = "body", type = "AlifeEntity" },
        { name = "class_name", type = "text" },
        { name = "side", type = "text" },
        { name = "pose", type = "AlifePose" },
    },
    AlifeLoadOptions = {
        { name = "size", type = "uint32_t" },
        { name = "resume", type = "AlifeBool" },
        { name = "keep_settings", type = "AlifeBool" },
        { name = "allow_changed_terrain", type = "AlifeBool" },
        { name = "renames", type = "AlifePair", count = "rename_count" },
    },
    AlifeScenarioEdit = {
        { name = "size", type = "uint32_t" },
        { name = "applied", type = "AlifeBool" },
        { name = "kind", type = "text" },
        { name = "name", type = "text" },
        { name = "detail", type = "text" },
    },
    AlifeLimit = {
        { name = "size", type = "uint32_t" },
        { name = "kind", type = "AlifeLimitKind" },
        { name = "tokens", type = "uint32_t" },
        { name = "burst", type = "uint32_t" },
        { name = "seconds", type = "double" },
        { name = "foreground", type = "uint32_t" },
        { name = "background", type = "uint32_t" },
        { name = "pause", type = "uint64_t", is_id = true },
        { name = "resume", type = "uint64_t", is_id = true },
    },
    AlifeTrip = {
        { name = "size", type = "uint32_t" },
        { name = "has_boat", type = "AlifeBool" },
        { name = "mode", type = "text" },
        { name = "from", type = "AlifePose" },
        { name = "to", type = "AlifePose" },
    },
    AlifeRoute = {
        { name = "size", type = "uint32_t" },
        { name = "outcome", type = "text" },
        { name = "reason", type = "text" },
        { name = "length", type = "double" },
    },
}
return { abi_version = 2, choices = choices, structs = structs, declarations = [[
typedef struct Alife Alife;
typedef struct AlifeDataAnswer AlifeDataAnswer;
typedef struct AlifeDataEvent AlifeDataEvent;
typedef struct AlifeDataReply AlifeDataReply;
typedef struct AlifeDataRequest AlifeDataRequest;
typedef struct AlifeLimiter AlifeLimiter;
typedef struct AlifeRouter AlifeRouter;
typedef struct AlifeSnapshot AlifeSnapshot;
typedef uint32_t AlifeStatus;
typedef struct AlifePose {
  double x;
  double y;
  double z;
  double yaw;
  uint32_t map;
} AlifePose;
typedef uint32_t AlifeBool;
typedef uint8_t AlifeCover;
typedef uint32_t AlifeLineKind;
typedef uint32_t AlifeStructure;
typedef struct AlifeLine {
  uint32_t size;
  AlifeLineKind kind;
  const struct AlifePose *points;
  uint32_t point_count;
  AlifeStructure structure;
  double width;
  double depth;
} AlifeLine;
typedef struct AlifeMap {
  uint32_t size;
  AlifeBool north_first;
  const char *name;
  uint32_t columns;
  uint32_t rows;
  double cell;
  const float *heights;
  size_t height_count;
  const AlifeCover *cover;
  size_t cover_count;
  const struct AlifeLine *lines;
  uint32_t line_count;
  const uint8_t *baked;
  size_t baked_length;
  double sea_level;
  double offset[3];
} AlifeMap;
typedef struct AlifePair {
  const char *key;
  const char *value;
} AlifePair;
typedef uint32_t AlifeConvention;
typedef struct AlifeAxes {
  AlifeConvention convention;
  AlifeBool above_ground;
  double units_per_metre;
  double origin[3];
} AlifeAxes;
typedef struct AlifeDefinition {
  uint32_t size;
  const char *scenario;
  const char *folder;
  const struct AlifeMap *maps;
  uint32_t map_count;
  const char *const *sides;
  uint32_t side_count;
  const struct AlifePair *settings;
  uint32_t setting_count;
  struct AlifeAxes axes;
} AlifeDefinition;
typedef uint32_t AlifeObserverKind;
typedef uint32_t AlifeEntityKind;
typedef struct AlifeEntity {
  AlifeEntityKind kind;
  uint64_t id;
} AlifeEntity;
typedef struct AlifeObserver {
  uint32_t size;
  AlifeObserverKind kind;
  uint64_t id;
  uint64_t player;
  struct AlifePose pose;
  double velocity[3];
  struct AlifeEntity aboard;
  AlifeBool teleported;
  AlifeBool died;
} AlifeObserver;
typedef uint32_t AlifeHas;
typedef uint32_t AlifeFate;
typedef struct AlifeReport {
  uint32_t size;
  AlifeHas has;
  struct AlifeEntity body;
  uint64_t incarnation;
  struct AlifePose pose;
  double health;
  double fuel;
  double damage[5];
  uint32_t ammunition;
  AlifeFate fate;
  AlifeBool alert;
  AlifeBool active;
  const uint8_t *data;
  size_t data_length;
  uint64_t aboard;
  struct AlifeEntity attacker;
} AlifeReport;
typedef uint32_t AlifeRequestKind;
typedef struct AlifeRequest {
  uint32_t size;
  AlifeRequestKind kind;
  uint64_t ticket;
  struct AlifeEntity body;
  uint64_t incarnation;
  uint64_t group;
  const char *class_name;
  const char *side;
  struct AlifePose pose;
  uint64_t aboard;
  AlifeBool ferried;
  AlifeBool first;
  double invulnerable;
  double range;
} AlifeRequest;
typedef uint32_t AlifeAnswerKind;
typedef struct AlifeAnswer {
  uint32_t size;
  AlifeAnswerKind kind;
  uint64_t ticket;
  struct AlifePose pose;
  AlifeBool underground;
  double damage;
} AlifeAnswer;
typedef uint32_t AlifeEventKind;
typedef struct AlifeEvent {
  uint32_t size;
  AlifeEventKind kind;
  double time;
  uint64_t group;
  struct AlifeEntity subject;
  struct AlifeEntity other;
  struct AlifePose pose;
  const char *side;
  const char *detail;
  uint64_t number;
  double distance;
  uint64_t other_group;
  const char *other_side;
  const char *other_class;
  struct AlifeEntity goods_holder;
  const char *key;
  const uint8_t *data;
  size_t data_size;
} AlifeEvent;
typedef uint32_t AlifeImportance;
typedef struct AlifeClaim {
  uint32_t size;
  uint32_t key;
  struct AlifeEntity entity;
  AlifeImportance importance;
  uint32_t members;
  double lasts;
  double patience;
  double observer_range;
} AlifeClaim;
typedef struct AlifeNewGroup {
  uint32_t size;
  const char *template_name;
  const char *faction;
  const char *role;
  const char *key;
  const char *const *members;
  uint32_t member_count;
  struct AlifePose pose;
} AlifeNewGroup;
typedef uint32_t AlifeStimulusKind;
typedef struct AlifeStimulus {
  uint32_t size;
  AlifeStimulusKind kind;
  struct AlifePose pose;
  double range;
  struct AlifeEntity by;
} AlifeStimulus;
typedef uint32_t AlifeChange;
typedef uint32_t AlifeShape;
typedef struct AlifeEdit {
  uint32_t size;
  AlifeChange change;
  AlifeShape shape;
  struct AlifePose from;
  struct AlifePose to;
  double width;
  double height;
} AlifeEdit;
typedef uint32_t AlifeTask;
typedef uint32_t AlifeQueue;
typedef uint32_t AlifePace;
typedef struct AlifeOrder {
  uint32_t size;
  AlifeTask task;
  uint64_t group;
  const char *controller;
  const struct AlifePose *points;
  uint32_t point_count;
  AlifeQueue queue;
  struct AlifePose pose;
  struct AlifeEntity target;
  AlifePace pace;
  AlifeBool repeats;
  AlifeBool temporary;
  double seconds;
  double radius;
} AlifeOrder;
typedef struct AlifeBody {
  uint32_t size;
  uint32_t ammunition;
  struct AlifeEntity body;
  uint64_t incarnation;
  uint64_t group;
  uint64_t aboard;
  const char *class_name;
  const char *side;
  const char *kit;
  uint32_t rank;
  struct AlifePose pose;
  double health;
  double fuel;
  double damage[5];
} AlifeBody;
typedef struct AlifeGood {
  uint32_t size;
  const char *name;
  uint64_t count;
} AlifeGood;
typedef struct AlifeLoot {
  uint32_t size;
  struct AlifeEntity holder;
  struct AlifePose pose;
  double expires;
} AlifeLoot;
typedef struct AlifeGoodsTotal {
  uint32_t size;
  const char *name;
  uint64_t created;
  uint64_t used;
  uint64_t destroyed;
  uint64_t expired;
  uint64_t held;
} AlifeGoodsTotal;
typedef struct AlifeGroup {
  uint32_t size;
  uint32_t members;
  uint64_t id;
  uint64_t leader;
  uint64_t order;
  const char *template_name;
  const char *side;
  const char *faction;
  const char *role;
  const char *activity;
  const char *stage;
  AlifeBool real;
  AlifeBool engaged;
  struct AlifePose pose;
  double velocity[3];
  double speed;
} AlifeGroup;
typedef uint32_t AlifeReality;
typedef struct AlifeQuery {
  uint32_t size;
  AlifeReality reality;
  const char *side;
  const char *faction;
  struct AlifePose pose;
  double radius;
} AlifeQuery;
typedef uint32_t AlifeTravel;
typedef struct AlifeWaypoint {
  uint32_t size;
  AlifeTravel travel;
  struct AlifePose pose;
  double rate;
} AlifeWaypoint;
typedef uint32_t AlifeAreaKind;
typedef struct AlifeArea {
  uint32_t size;
  AlifeAreaKind kind;
  uint32_t key;
  struct AlifePose pose;
  double radius;
  const uint64_t *players;
  size_t player_count;
} AlifeArea;
typedef struct AlifeHorde {
  uint32_t size;
  uint32_t members;
  uint64_t id;
  const char *location;
  const char *phase;
  AlifeBool roaming;
  struct AlifePose pose;
  double radius;
} AlifeHorde;
typedef struct AlifeItem {
  uint32_t size;
  AlifeBool worn;
  const char *class_name;
  uint32_t quantity;
  double condition;
} AlifeItem;
typedef struct AlifeSummary {
  uint32_t size;
  uint32_t real_groups;
  uint64_t groups;
  uint64_t members;
  uint64_t events_dropped;
  double world_time;
  double time_of_day;
  double time_owed;
} AlifeSummary;
typedef struct AlifeSite {
  uint32_t size;
  uint64_t id;
  const char *name;
  const char *kind;
  const char *owner;
  struct AlifePose pose;
  double radius;
} AlifeSite;
typedef struct AlifeFight {
  uint32_t size;
  uint32_t firing;
  uint64_t id;
  struct AlifePose pose;
  double started;
} AlifeFight;
typedef struct AlifeRemains {
  uint32_t size;
  struct AlifeEntity body;
  const char *class_name;
  const char *side;
  struct AlifePose pose;
} AlifeRemains;
typedef struct AlifeLoadOptions {
  uint32_t size;
  AlifeBool resume;
  AlifeBool keep_settings;
  AlifeBool allow_changed_terrain;
  const struct AlifePair *renames;
  size_t rename_count;
} AlifeLoadOptions;
typedef struct AlifeScenarioEdit {
  uint32_t size;
  AlifeBool applied;
  const char *kind;
  const char *name;
  const char *detail;
} AlifeScenarioEdit;
typedef uint32_t AlifeLimitKind;
typedef struct AlifeLimit {
  uint32_t size;
  AlifeLimitKind kind;
  uint32_t tokens;
  uint32_t burst;
  double seconds;
  uint32_t foreground;
  uint32_t background;
  uint64_t pause;
  uint64_t resume;
} AlifeLimit;
typedef struct AlifeTrip {
  uint32_t size;
  AlifeBool has_boat;
  const char *mode;
  struct AlifePose from;
  struct AlifePose to;
} AlifeTrip;
typedef struct AlifeRoute {
  uint32_t size;
  const char *outcome;
  const char *reason;
  double length;
} AlifeRoute;
typedef uint32_t AlifeValueKind;
typedef struct AlifeValue {
  AlifeValueKind kind;
  double number;
  const char *text;
  const char *const *names;
  const struct AlifeValue *const *items;
  size_t count;
} AlifeValue;
uint32_t alife_abi_version(void);
const char *alife_status_text(AlifeStatus status);
AlifeStatus alife_set_origin(struct Alife *alife, const struct AlifePose *origin);
AlifeStatus alife_to_map(struct Alife *alife,
                         const struct AlifePose *pose,
                         struct AlifePose *on_map);
AlifeStatus alife_to_host(struct Alife *alife,
                          const struct AlifePose *on_map,
                          struct AlifePose *pose);
AlifeStatus alife_create(const struct AlifeDefinition *definition,
                         struct Alife **handle,
                         char *error,
                         size_t error_capacity);
void alife_destroy(struct Alife *alife);
const char *alife_error(struct Alife *alife);
AlifeStatus alife_advance(struct Alife *alife, double seconds);
AlifeStatus alife_skip(struct Alife *alife, double seconds);
AlifeStatus alife_set_frame_rate(struct Alife *alife, double rate);
AlifeStatus alife_observe(struct Alife *alife,
                          const struct AlifeObserver *observers,
                          uint32_t count,
                          AlifeStatus *statuses);
AlifeStatus alife_remove_observer(struct Alife *alife, uint64_t observer);
AlifeStatus alife_report(struct Alife *alife,
                         const struct AlifeReport *reports,
                         uint32_t count,
                         AlifeStatus *statuses);
AlifeStatus alife_poll_requests(struct Alife *alife,
                                struct AlifeRequest *requests,
                                uint32_t capacity,
                                uint32_t *count);
AlifeStatus alife_answer(struct Alife *alife,
                         const struct AlifeAnswer *answers,
                         uint32_t count,
                         AlifeStatus *statuses);
AlifeStatus alife_poll_events(struct Alife *alife,
                              struct AlifeEvent *events,
                              uint32_t capacity,
                              uint32_t *count);
AlifeStatus alife_claim(struct Alife *alife, const struct AlifeClaim *claim);
AlifeStatus alife_release(struct Alife *alife, AlifeEntityKind kind, uint64_t id, uint32_t key);
AlifeStatus alife_add_groups(struct Alife *alife,
                             const struct AlifeNewGroup *groups,
                             uint32_t count,
                             uint64_t *ids);
AlifeStatus alife_stimulate(struct Alife *alife,
                            const struct AlifeStimulus *stimuli,
                            uint32_t count,
                            AlifeStatus *statuses);
AlifeStatus alife_edit_terrain(struct Alife *alife, const struct AlifeEdit *edit);
AlifeStatus alife_order(struct Alife *alife,
                        const struct AlifeOrder *orders,
                        uint32_t count,
                        uint64_t *ids);
AlifeStatus alife_lease(struct Alife *alife,
                        const char *controller,
                        uint64_t group,
                        double seconds);
AlifeStatus alife_set(struct Alife *alife, const struct AlifePair *settings, uint32_t count);
AlifeStatus alife_get_setting(struct Alife *alife,
                              const char *key,
                              char *buffer,
                              size_t capacity,
                              size_t *length);
AlifeBool alife_fits_protocol(uint32_t size, uint32_t fingerprint);
AlifeStatus alife_command(struct Alife *alife,
                          const char *controller,
                          const char *json,
                          uint64_t *id);
AlifeStatus alife_apply(struct Alife *alife,
                        const char *controller,
                        const char *json,
                        const struct AlifeDataReply **reply);
AlifeStatus alife_ask(struct Alife *alife, const char *json, const struct AlifeDataAnswer **answer);
AlifeStatus alife_event_data(struct Alife *alife,
                             uint32_t index,
                             const struct AlifeDataEvent **event);
AlifeStatus alife_request_data(struct Alife *alife,
                               uint32_t index,
                               const struct AlifeDataRequest **request);
AlifeStatus alife_json(struct Alife *alife, const void *data, const char **json);
AlifeStatus alife_script_due(struct Alife *alife, AlifeBool *is_due, const char **name);
AlifeStatus alife_get_body(struct Alife *alife,
                           AlifeEntityKind kind,
                           uint64_t id,
                           struct AlifeBody *body);
AlifeStatus alife_bodies(struct Alife *alife,
                         uint64_t group,
                         struct AlifeBody *bodies,
                         uint32_t capacity,
                         uint32_t *count);
AlifeStatus alife_get_data(struct Alife *alife,
                           AlifeEntityKind kind,
                           uint64_t id,
                           uint8_t *buffer,
                           size_t capacity,
                           size_t *length);
AlifeStatus alife_find_key(struct Alife *alife, const char *key, struct AlifeEntity *entity);
AlifeStatus alife_goods(struct Alife *alife,
                        AlifeEntityKind kind,
                        uint64_t id,
                        struct AlifeGood *goods,
                        uint32_t capacity,
                        uint32_t *count);
AlifeStatus alife_loot(struct Alife *alife,
                       struct AlifeLoot *loot,
                       uint32_t capacity,
                       uint32_t *count);
AlifeStatus alife_goods_totals(struct Alife *alife,
                               struct AlifeGoodsTotal *totals,
                               uint32_t capacity,
                               uint32_t *count);
AlifeStatus alife_get_group(struct Alife *alife, uint64_t id, struct AlifeGroup *group);
AlifeStatus alife_groups(struct Alife *alife,
                         const struct AlifeQuery *query,
                         struct AlifeGroup *groups,
                         uint32_t capacity,
                         uint32_t *count);
AlifeStatus alife_waypoints(struct Alife *alife,
                            uint64_t group,
                            struct AlifeWaypoint *waypoints,
                            uint32_t capacity,
                            uint32_t *count);
AlifeStatus alife_explain(struct Alife *alife,
                          uint64_t group,
                          char *buffer,
                          size_t capacity,
                          size_t *length);
AlifeStatus alife_player_died(struct Alife *alife,
                              uint64_t player,
                              AlifeEntityKind killer_kind,
                              uint64_t killer);
AlifeStatus alife_player_respawned(struct Alife *alife, uint64_t player);
AlifeStatus alife_set_areas(struct Alife *alife,
                            const struct AlifeArea *areas,
                            uint32_t count,
                            AlifeStatus *statuses);
AlifeStatus alife_remove_area(struct Alife *alife, AlifeAreaKind kind, uint32_t key);
AlifeStatus alife_dismiss_horde(struct Alife *alife, uint64_t horde);
AlifeStatus alife_hordes(struct Alife *alife,
                         struct AlifeHorde *hordes,
                         uint32_t capacity,
                         uint32_t *count);
AlifeStatus alife_outfit(struct Alife *alife,
                         uint64_t member,
                         struct AlifeItem *items,
                         uint32_t capacity,
                         uint32_t *count);
AlifeStatus alife_get_summary(struct Alife *alife, struct AlifeSummary *summary);
AlifeStatus alife_sites(struct Alife *alife,
                        struct AlifeSite *sites,
                        uint32_t capacity,
                        uint32_t *count);
AlifeStatus alife_fights(struct Alife *alife,
                         struct AlifeFight *fights,
                         uint32_t capacity,
                         uint32_t *count);
AlifeStatus alife_remains(struct Alife *alife,
                          struct AlifeRemains *remains,
                          uint32_t capacity,
                          uint32_t *count);
AlifeStatus alife_line_of_sight(struct Alife *alife,
                                const struct AlifePose *from,
                                const struct AlifePose *to,
                                AlifeBool *clear);
AlifeStatus alife_save(struct Alife *alife,
                       AlifeBool compressed,
                       uint8_t *buffer,
                       size_t capacity,
                       size_t *length);
AlifeStatus alife_snapshot_take(struct Alife *alife, struct AlifeSnapshot **snapshot);
AlifeStatus alife_snapshot_write(struct AlifeSnapshot *snapshot,
                                 AlifeBool compressed,
                                 uint8_t *buffer,
                                 size_t capacity,
                                 size_t *length);
void alife_snapshot_destroy(struct AlifeSnapshot *snapshot);
const char *alife_snapshot_error(struct AlifeSnapshot *snapshot);
AlifeStatus alife_load(struct Alife *alife,
                       const uint8_t *save,
                       size_t length,
                       const struct AlifeLoadOptions *options,
                       AlifeBool *resumed);
AlifeStatus alife_load_edits(struct Alife *alife,
                             struct AlifeScenarioEdit *edits,
                             uint32_t capacity,
                             uint32_t *count);
AlifeStatus alife_state_hash(struct Alife *alife, uint64_t *hash);
AlifeStatus alife_limiter_create(const struct AlifeLimit *limit,
                                 struct AlifeLimiter **handle,
                                 char *error,
                                 size_t error_capacity);
void alife_limiter_destroy(struct AlifeLimiter *limiter);
const char *alife_limiter_error(struct AlifeLimiter *limiter);
AlifeStatus alife_limiter_admit(struct AlifeLimiter *limiter,
                                double now,
                                uint64_t subject,
                                AlifeBool *admitted);
AlifeStatus alife_route(struct Alife *alife,
                        const struct AlifeTrip *trip,
                        struct AlifeRoute *route,
                        struct AlifeWaypoint *waypoints,
                        uint32_t capacity,
                        uint32_t *count);
AlifeStatus alife_router_create(const struct AlifeDefinition *definition,
                                struct AlifeRouter **handle,
                                char *error,
                                size_t error_capacity);
void alife_router_destroy(struct AlifeRouter *router);
const char *alife_router_error(struct AlifeRouter *router);
AlifeStatus alife_router_route(struct AlifeRouter *router,
                               const struct AlifeTrip *trip,
                               struct AlifeRoute *route,
                               struct AlifeWaypoint *waypoints,
                               uint32_t capacity,
                               uint32_t *count);
AlifeStatus alife_router_edit_terrain(struct AlifeRouter *router, const struct AlifeEdit *edit);
]] }
