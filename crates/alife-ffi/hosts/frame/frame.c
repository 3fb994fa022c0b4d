/* Times the frames of frame.toml, and prints the microseconds of each. Usage: frame SCENARIO */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "alife.h"

enum { BODIES = 1000, FRAMES = 3600 };

static AlifeReport bodies[BODIES];
static uint32_t body_count;

static void check(Alife *alife, AlifeStatus status) {
    if (status != ALIFE_STATUS_OK) {
        fprintf(stderr, "error: %s\n", alife ? alife_error(alife) : alife_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static void frame(Alife *alife, double step) {
    AlifeObserver observer = {.size = sizeof observer, .id = 1, .pose = {.x = 2000, .y = 2000}};
    check(alife, alife_observe(alife, &observer, 1, NULL));
    for (uint32_t at = 0; at < body_count; at++) bodies[at].pose.x += step;
    check(alife, alife_report(alife, bodies, body_count, NULL));
    check(alife, alife_advance(alife, 1.0 / 60));
    for (uint32_t count = 1; count > 0;) {
        AlifeRequest request = {.size = sizeof request};
        check(alife, alife_poll_requests(alife, &request, 1, &count));
        if (request.kind == ALIFE_REQUEST_SPAWN && body_count < BODIES) {
            bodies[body_count++] = (AlifeReport){.size = sizeof(AlifeReport), .has = ALIFE_HAS_POSE,
                .body = request.body, .incarnation = request.incarnation, .pose = request.pose};
        }
        AlifeAnswer answer = {.size = sizeof answer, .ticket = request.ticket};
        check(alife, alife_answer(alife, &answer, 1, NULL));
    }
    for (uint32_t count = 1; count > 0;) {
        AlifeEvent event = {.size = sizeof event};
        check(alife, alife_poll_events(alife, &event, 1, &count));
    }
}

int main(int argc, char **argv) {
    static char scenario[4096];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file || fread(scenario, 1, sizeof scenario - 1, file) == 0) return EXIT_FAILURE;
    fclose(file);
    AlifeDefinition definition = {.size = sizeof definition, .scenario = scenario};
    Alife *alife;
    check(NULL, alife_create(&definition, &alife, NULL, 0));
    while (body_count < BODIES) frame(alife, 0);
    for (int at = 0; at < FRAMES; at++) {
        clock_t start = clock();
        frame(alife, at % 2 == 0 ? 0.02 : -0.02);
        printf("%.0f\n", (double)(clock() - start) * 1e6 / CLOCKS_PER_SEC);
    }
    alife_destroy(alife);
    return EXIT_SUCCESS;
}
