/* Takes the steps of the conformance script, and prints what comes of each from the typed structs.
 * Usage: replay STEPS */

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "alife_data.h"

enum { BATCH = 7, LARGEST_SAVE = 1 << 22 };

static void expect(int holds, const char *cause) {
    if (holds) return;
    fprintf(stderr, "replay: %s\n", cause);
    exit(1);
}

static void comma(size_t at) {
    if (at > 0) putchar(',');
}

static void key(size_t *keys, const char *name) { printf("%c\"%s\":", (*keys)++ ? ',' : '{', name); }
static void close_table(size_t keys) { printf(keys ? "}" : "{}"); }
static void print_null(void) { printf("null"); }
static void print_bool(AlifeBool value) { printf(value ? "true" : "false"); }
static void print_unsigned(uint64_t value) { printf("%" PRIu64, value); }
static inline void print_signed(int64_t value) { printf("%" PRId64, value); }

static void print_id(uint64_t id) {
    if (id) print_unsigned(id);
    else print_null();
}

static void print_number(double value) {
    if (isnan(value)) print_null();
    else if (isinf(value)) printf("\"forever\"");
    else printf("%.17g", value);
}

/* The script's bytes are text unless they hold 255. */
static void print_bytes(const uint8_t *bytes, size_t count) {
    int is_text = !memchr(bytes, 255, count);
    putchar(is_text ? '"' : '[');
    for (size_t at = 0; at < count; at++) {
        if (!is_text) printf(at ? ",%d" : "%d", bytes[at]);
        else if (bytes[at] < ' ' || bytes[at] == '"' || bytes[at] == '\\') printf("\\u%04x", bytes[at]);
        else putchar(bytes[at]);
    }
    putchar(is_text ? '"' : ']');
}

static void print_text(const char *text) {
    if (text) print_bytes((const uint8_t *)text, strlen(text));
    else print_null();
}

static void print_entity(AlifeEntity entity) {
    static const char *const kinds[] = {"", "group", "member", "vehicle", "player", "site", "zone"};
    if (entity.kind == ALIFE_ENTITY_NONE) print_null();
    else printf("{\"%s\":%" PRIu64 "}", kinds[entity.kind], entity.id);
}

static void print_axes(AlifePose at) { printf("{\"x\":%.17g,\"y\":%.17g,\"z\":%.17g", at.x, at.y, at.z); }

static void print_velocity(AlifePose velocity) {
    print_axes(velocity);
    putchar('}');
}

static void print_position(AlifePose at, int has_yaw) {
    if (!at.map) {
        print_null();
        return;
    }
    print_axes(at);
    if (has_yaw) printf(",\"yaw\":%.17g", at.yaw);
    printf(",\"map\":%" PRIu32 "}", at.map);
}

static void print_place(AlifePose at) { print_position(at, 0); }
static void print_pose(AlifePose at) { print_position(at, 1); }

static void print_any(const AlifeValue *value) {
    if (!value || value->kind == ALIFE_VALUE_NULL) print_null();
    else if (value->kind == ALIFE_VALUE_BOOL) print_bool(value->number != 0);
    else if (value->kind == ALIFE_VALUE_NUMBER) print_number(value->number);
    else if (value->kind == ALIFE_VALUE_TEXT) print_text(value->text);
    else {
        putchar(value->names ? '{' : '[');
        for (size_t at = 0; at < value->count; at++) {
            comma(at);
            if (value->names) {
                print_text(value->names[at]);
                putchar(':');
            }
            print_any(value->items[at]);
        }
        putchar(value->names ? '}' : ']');
    }
}

#include "print_data.h"

static Alife *create(const char *scenario) {
    AlifeDefinition definition = {.size = sizeof definition, .scenario = scenario};
    definition.axes.convention = ALIFE_CONVENTION_Z_UP_LEFT_HANDED_CENTIMETRES;
    memcpy(definition.axes.origin, (double[]){-150000, 150000, 300}, sizeof definition.axes.origin);
    Alife *alife;
    char error[4096];
    expect(alife_create(&definition, &alife, error, sizeof error) == ALIFE_STATUS_OK, error);
    return alife;
}

static void check(Alife *alife, AlifeStatus status) { expect(status == ALIFE_STATUS_OK, alife_error(alife)); }

/* Prints the cause if a call was refused, and says whether it was. */
static int is_refused(Alife *alife, AlifeStatus status) {
    if (status == ALIFE_STATUS_OK) return 0;
    printf("{\"error\":");
    print_text(alife_error(alife));
    putchar('}');
    return 1;
}

static void print_requests(Alife *alife) {
    AlifeRequest requests[BATCH] = {{.size = sizeof(AlifeRequest)}};
    uint32_t count = BATCH;
    putchar('[');
    for (size_t printed = 0; count > 0;) {
        check(alife, alife_poll_requests(alife, requests, BATCH, &count));
        for (uint32_t at = 0; at < count; at++) {
            const AlifeDataRequest *request;
            check(alife, alife_request_data(alife, at, &request));
            expect(requests[at].kind != ALIFE_REQUEST_OTHER, "a request has no kind");
            comma(printed++);
            print_Request(request);
        }
    }
    putchar(']');
}

static void print_events(Alife *alife) {
    AlifeEvent events[BATCH] = {{.size = sizeof(AlifeEvent)}};
    uint32_t count = BATCH;
    putchar('[');
    for (size_t printed = 0; count > 0;) {
        check(alife, alife_poll_events(alife, events, BATCH, &count));
        for (uint32_t at = 0; at < count; at++) {
            const AlifeDataEvent *event;
            check(alife, alife_event_data(alife, at, &event));
            comma(printed++);
            print_Event(event);
        }
    }
    putchar(']');
}

/* Takes one step, and gives the world to go on with. */
static Alife *take_step(Alife *alife, const char *action, const char *input) {
    static uint8_t save[LARGEST_SAVE];
    static size_t save_length;
    const AlifeDataReply *reply;
    const AlifeDataAnswer *answer;
    if (!strcmp(action, "create")) {
        alife_destroy(alife);
        alife = create(input);
        print_bool(1);
    } else if (!strcmp(action, "command")) {
        if (!is_refused(alife, alife_apply(alife, NULL, input, &reply))) print_Reply(reply);
    } else if (!strcmp(action, "ask")) {
        if (!is_refused(alife, alife_ask(alife, input, &answer))) print_Answer(answer);
    } else if (!strcmp(action, "requests")) {
        print_requests(alife);
    } else if (!strcmp(action, "events")) {
        print_events(alife);
    } else if (!strcmp(action, "save")) {
        check(alife, alife_save(alife, 0, save, sizeof save, &save_length));
        print_bool(1);
    } else {
        AlifeLoadOptions options = {.size = sizeof options, .resume = 1};
        AlifeBool resumed;
        check(alife, alife_load(alife, save, save_length, &options, &resumed));
        print_bool(resumed);
    }
    putchar('\n');
    return alife;
}

int main(int count, char **arguments) {
    expect(alife_fits_protocol(ALIFE_PROTOCOL_SIZE, ALIFE_PROTOCOL_FINGERPRINT) != 0, "the header does not fit");
    FILE *steps = count == 2 ? fopen(arguments[1], "rb") : NULL;
    expect(steps != NULL, "name the file of steps");
    Alife *alife = NULL;
    char action[16];
    size_t length;
    while (fscanf(steps, "%15s %zu", action, &length) == 2) {
        char *input = calloc(length + 1, 1);
        expect(input && fgetc(steps) == '\n' && fread(input, 1, length, steps) == length, "a step is cut short");
        alife = take_step(alife, action, input);
        free(input);
    }
    alife_destroy(alife);
    fclose(steps);
    return 0;
}
