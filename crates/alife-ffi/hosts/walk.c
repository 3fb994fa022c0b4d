/* Walks a player across a map in Unreal's axes, with the map's middle at the origin, saving and loading
 * half way. It must print the same line as walk.rs. Usage: walk SCENARIO */

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "alife.h"
#include "alife_data.h"

enum { FRAMES = 3000, MOST_BODIES = 1024, BATCH = 4 };

/* A stand-in for an engine. Its bodies stand on whole metres, which every unit holds exactly. */
typedef struct Game {
    AlifeReport bodies[MOST_BODIES];
    uint32_t body_count, spawned, removed, waypoints, events;
} Game;

static void expect(int holds, const char *cause) {
    if (!holds) {
        fprintf(stderr, "error: %s\n", cause);
        exit(EXIT_FAILURE);
    }
}

static void check(Alife *alife, AlifeStatus status) {
    expect(status == ALIFE_STATUS_OK, alife_error(alife));
}

static AlifePose on_map(double east, double north) {
    return (AlifePose){.x = (east - 1500) * 100, .y = (1500 - north) * 100, .yaw = -90};
}

static AlifeAnswerKind spawn(Game *game, const AlifeRequest *request) {
    if (game->body_count == MOST_BODIES) return ALIFE_ANSWER_FAILED;
    game->bodies[game->body_count++] = (AlifeReport){
        .size = sizeof(AlifeReport),
        .has = ALIFE_HAS_POSE | ALIFE_HAS_HEALTH,
        .body = request->body,
        .incarnation = request->incarnation,
        .pose = on_map(round(1500 + request->pose.x / 100), round(1500 - request->pose.y / 100)),
        .health = 0.75,
    };
    game->spawned++;
    return ALIFE_ANSWER_DONE;
}

static void despawn(Game *game, const AlifeRequest *request) {
    for (uint32_t at = 0; at < game->body_count; at++) {
        if (game->bodies[at].incarnation == request->incarnation) {
            game->bodies[at] = game->bodies[--game->body_count];
            game->removed++;
            return;
        }
    }
}

static void follow(Alife *alife, Game *game, uint64_t group) {
    uint32_t count = 0;
    if (alife_waypoints(alife, group, NULL, 0, &count) != ALIFE_STATUS_SHORT_BUFFER) return;
    AlifeWaypoint *waypoints = calloc(count, sizeof *waypoints);
    expect(waypoints != NULL, "out of memory");
    waypoints[0].size = sizeof *waypoints;
    check(alife, alife_waypoints(alife, group, waypoints, count, &count));
    game->waypoints += count;
    free(waypoints);
}

static void frame(Alife *alife, Game *game, AlifePose player, double seconds) {
    AlifeObserver observer = {.size = sizeof observer, .id = 1, .pose = player};
    check(alife, alife_observe(alife, &observer, 1, NULL));
    AlifeStatus reported = alife_report(alife, game->bodies, game->body_count, NULL);
    if (reported != ALIFE_STATUS_STALE) check(alife, reported);
    check(alife, alife_advance(alife, seconds));

    uint32_t count;
    do {
        AlifeRequest requests[BATCH] = {{.size = sizeof(AlifeRequest)}};
        AlifeAnswer answers[BATCH] = {{.size = sizeof(AlifeAnswer)}};
        check(alife, alife_poll_requests(alife, requests, BATCH, &count));
        for (uint32_t at = 0; at < count; at++) {
            answers[at].ticket = requests[at].ticket;
            switch (requests[at].kind) {
            case ALIFE_REQUEST_SPAWN: answers[at].kind = spawn(game, &requests[at]); break;
            case ALIFE_REQUEST_REMOVE: despawn(game, &requests[at]); break;
            case ALIFE_REQUEST_FOLLOW: follow(alife, game, requests[at].group); break;
            case ALIFE_REQUEST_INSPECT: break;
            default: answers[at].kind = ALIFE_ANSWER_FAILED;
            }
        }
        check(alife, alife_answer(alife, answers, count, NULL));
    } while (count > 0);
    do {
        AlifeEvent events[BATCH] = {{.size = sizeof(AlifeEvent)}};
        check(alife, alife_poll_events(alife, events, BATCH, &count));
        game->events += count;
    } while (count > 0);
}

static Alife *create(const char *scenario) {
    AlifeDefinition definition = {.size = sizeof definition, .scenario = scenario};
    definition.axes = (AlifeAxes){
        .convention = ALIFE_CONVENTION_Z_UP_LEFT_HANDED_CENTIMETRES,
        .origin = {-150000, 150000, 0},
        .above_ground = 1,
    };
    Alife *alife;
    char error[4096];
    expect(alife_create(&definition, &alife, error, sizeof error) == ALIFE_STATUS_OK, error);
    return alife;
}

static Alife *save_and_load(Alife *alife, const char *scenario) {
    size_t length = 0;
    expect(alife_save(alife, 0, NULL, 0, &length) == ALIFE_STATUS_SHORT_BUFFER, "a save has a length");
    uint8_t *save = malloc(length);
    check(alife, alife_save(alife, 0, save, length, &length));
    alife_destroy(alife);

    alife = create(scenario);
    AlifeLoadOptions options = {.size = sizeof options, .resume = 1};
    AlifeBool resumed = 0;
    check(alife, alife_load(alife, save, length, &options, &resumed));
    expect(resumed != 0, "the load should be an exact resume");
    free(save);
    return alife;
}

static void start_replay(Alife *alife) {
    const char *command = "{\"start_replay\": {\"title\": \"A walk\", \"keep\": \"1m\"}}";
    check(alife, alife_command(alife, NULL, command, NULL));
}

static void write_replay(Alife *alife, const char *path) {
    const AlifeDataAnswer *answer;
    check(alife, alife_ask(alife, "\"replay\"", &answer));
    FILE *file = fopen(path, "wb");
    expect(file && fputs(answer->replay, file) >= 0 && fclose(file) == 0, "the replay cannot be written");
}

/* Usage: walk SCENARIO [REPLAY.html] */
int main(int argc, char **argv) {
    static Game game;
    static char scenario[4096];
    expect(alife_abi_version() >= ALIFE_ABI_VERSION, "the library is older than its header");
    FILE *file = argc == 2 || argc == 3 ? fopen(argv[1], "rb") : NULL;
    expect(file != NULL, "name a scenario file that can be read");
    expect(fread(scenario, 1, sizeof scenario, file) < sizeof scenario, "the scenario is too long");
    fclose(file);

    Alife *alife = create(scenario);
    AlifeNewGroup squad = {
        .size = sizeof squad, .template_name = "sentry", .faction = "red", .pose = on_map(1400, 1600)};
    AlifeOrder order = {.size = sizeof order, .task = ALIFE_TASK_MOVE, .pose = on_map(1700, 1300)};
    check(alife, alife_add_groups(alife, &squad, 1, &order.group));
    check(alife, alife_order(alife, &order, 1, NULL));
    for (int step = 0; step < FRAMES; step++) {
        frame(alife, &game, on_map(step, 1500), 0.1);
        if (step == FRAMES / 2) alife = save_and_load(alife, scenario);
        if (step == FRAMES / 2 && argc == 3) start_replay(alife);
    }
    if (argc == 3) write_replay(alife, argv[2]);

    uint64_t hash = 0;
    check(alife, alife_state_hash(alife, &hash));
    printf("%016" PRIx64 " spawned %" PRIu32 " removed %" PRIu32 " waypoints %" PRIu32 " events %" PRIu32 "\n",
           hash, game.spawned, game.removed, game.waypoints, game.events);
    alife_destroy(alife);
    return EXIT_SUCCESS;
}
