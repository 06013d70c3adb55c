// Run with the path of the sample game's musketeer.tsp, in Tabor's folder.

#include <pthread.h>

#include "check.h"

static uint8_t *file;
static size_t file_length;
static TaborPack *pack;

static TaborFrame facts(size_t index) {
    TaborFrame frame;
    OK(tabor_pack_frame(pack, index, &frame));
    return frame;
}

static size_t find(const char *name) {
    size_t index;
    OK(tabor_pack_find(pack, name, &index));
    return index;
}

static uint8_t *decoded(size_t index, uint32_t flags, uint32_t team_colour) {
    size_t length = 4u * facts(index).width * facts(index).height;
    uint8_t *pixels = (uint8_t *)malloc(length);
    OK(tabor_pack_decode(pack, index, flags, team_colour, pixels, length, 0));
    return pixels;
}

static void *every_way_of_decoding_gives_the_same_pixels(void *unused) {
    for (size_t index = 0; index < tabor_pack_frame_count(pack); index++) {
        TaborFrame frame = facts(index);
        CHECK(find(frame.name) == index);
        if (frame.width == 0) continue;
        size_t row = 4u * frame.width;
        size_t stride = row + 7;
        size_t length = stride * (frame.height - 1) + row;
        size_t canvas_length = 4u * frame.canvas_width * frame.canvas_height;
        uint8_t *tight = decoded(index, 0, 0);
        uint8_t *spaced = (uint8_t *)memset(malloc(length), 0xAB, length);
        uint8_t *canvas = (uint8_t *)memset(malloc(canvas_length), 0xAB, canvas_length);
        OK(tabor_pack_decode(pack, index, 0, 0, spaced, length, stride));
        OK(tabor_pack_decode_canvas(pack, index, canvas, canvas_length));
        for (size_t y = 0; y < frame.height; y++) {
            uint8_t *on_canvas = canvas + 4 * ((frame.y + y) * frame.canvas_width + frame.x);
            CHECK(memcmp(tight + y * row, spaced + y * stride, row) == 0 && memcmp(tight + y * row, on_canvas, row) == 0);
            CHECK(y == 0 || (spaced[y * stride - 7] == 0xAB && spaced[y * stride - 1] == 0xAB));
            memset(on_canvas, 0, row);
        }
        CHECK(canvas[0] == 0 && memcmp(canvas, canvas + 1, canvas_length - 1) == 0);
        free(tight);
        free(spaced);
        free(canvas);
    }
    return unused;
}

static void threads_share_a_pack(void) {
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) {
        CHECK(pthread_create(&threads[i], NULL, every_way_of_decoding_gives_the_same_pixels, NULL) == 0);
    }
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
}

static void team_colour_and_premultiplying_change_only_the_colour(void) {
    size_t index = find("walk/0001");
    TaborFrame frame = facts(index);
    CHECK(frame.takes_team_colour && frame.has_pivot && !frame.is_layer);
    CHECK(facts(frame.shadow).is_layer && facts(frame.team_mask).is_layer && facts(frame.shadow).shadow == TABOR_NO_FRAME);
    uint8_t *plain = decoded(index, 0, 0);
    uint8_t *red = decoded(index, TABOR_TEAM_COLOUR, 0xff0000);
    uint8_t *both = decoded(index, TABOR_TEAM_COLOUR | TABOR_PREMULTIPLY, 0xff0000);
    int reddened = 0;
    int translucent = 0;
    for (size_t at = 0; at < 4u * frame.width * frame.height; at += 4) {
        uint8_t alpha = plain[at + 3];
        CHECK(red[at + 3] == alpha && both[at + 3] == alpha);
        for (size_t i = at; i < at + 3; i++) CHECK(both[i] == (int)(red[i] * alpha / 255.0 + 0.5));
        reddened += red[at] > red[at + 2] + 100 && plain[at] < plain[at + 2] + 50;
        translucent += alpha > 0 && alpha < 255;
    }
    CHECK(reddened > 10 && translucent > 10);
    free(plain);
    free(red);
    free(both);
}

static void animations_have_their_timing_directions_and_events(void) {
    TaborAnimation attack;
    TaborAnimation walk;
    TaborPose pose;
    CHECK(tabor_pack_animation_count(pack) == 4);
    OK(tabor_pack_animation(pack, 0, &attack));
    OK(tabor_pack_find_animation(pack, "walk", &walk));
    CHECK(strcmp(attack.name, "attack") == 0 && !attack.loops && walk.loops && walk.direction_count == 8);
    CHECK(attack.event_count == 1 && strcmp(attack.events[0].name, "hit") == 0);

    OK(tabor_animation_pose(&walk, -95, 720 + 90, &pose));
    const TaborDirection *west = &walk.directions[pose.direction];
    CHECK(strcmp(west->name, "w") == 0 && west->heading == 270 && west->steps[0].milliseconds == 90);
    CHECK(pose.step == 1 && pose.frame == west->steps[1].frame && !pose.has_ended);
    OK(tabor_animation_pose(&attack, 0, 839, &pose));
    CHECK(pose.step == 5 && !pose.has_ended);
    OK(tabor_animation_pose(&attack, 0, 840, &pose));
    CHECK(pose.step == 5 && pose.has_ended);
}

static void a_frame_has_its_points_and_boxes(void) {
    size_t length;
    uint8_t *bytes = read_file("formats/tests/fixtures/pack-v1-markers-repeats.tsp", &length);
    TaborPack *marked;
    TaborFrame gun;
    OK(tabor_pack_open(bytes, length, &marked));
    OK(tabor_pack_frame(marked, 0, &gun));
    CHECK(gun.marker_count == 2 && facts(0).marker_count == 0);
    TaborMarker hit = gun.markers[0];
    TaborMarker muzzle = gun.markers[1];
    CHECK(strcmp(hit.name, "hit") == 0 && hit.x == 1 && hit.y == 2 && hit.width == 3 && hit.height == 4);
    CHECK(strcmp(muzzle.name, "muzzle") == 0 && muzzle.x == 9 && muzzle.y == -2 && muzzle.width == 0);
    tabor_pack_close(marked);
    free(bytes);
}

static void bad_arguments_give_a_status_and_a_message(void) {
    static uint8_t pixels[1 << 16];
    size_t index = find("walk/0001");
    size_t needed = 4u * facts(index).width * facts(index).height;
    TaborAnimation animation;
    TaborFrame frame;
    TaborPack *other = pack;
    FAILS(tabor_pack_open(NULL, 5, &other), TABOR_BAD_ARGUMENT, "`bytes` is null");
    CHECK(other == NULL);
    FAILS(tabor_pack_open(file, file_length, NULL), TABOR_BAD_ARGUMENT, "`pack` is null");
    FAILS(tabor_pack_frame(pack, 456, &frame), TABOR_BAD_ARGUMENT, "no frame 456");
    FAILS(tabor_pack_frame(pack, 0, NULL), TABOR_BAD_ARGUMENT, "`facts` is null");
    FAILS(tabor_pack_find(pack, NULL, &needed), TABOR_BAD_ARGUMENT, "`name` is null");
    FAILS(tabor_pack_find(pack, "\xff", &needed), TABOR_NOT_FOUND, "no frame");
    FAILS(tabor_pack_animation(pack, 4, &animation), TABOR_BAD_ARGUMENT, "no animation 4");
    FAILS(tabor_pack_find_animation(pack, "fly", &animation), TABOR_NOT_FOUND, "`fly`");
    FAILS(tabor_pack_decode_canvas(NULL, 0, pixels, sizeof pixels), TABOR_BAD_ARGUMENT, "`pack` is null");
    FAILS(tabor_pack_decode_canvas(pack, 0, NULL, sizeof pixels), TABOR_BAD_ARGUMENT, "`rgba` is null");
    FAILS(tabor_pack_decode(pack, index, 0, 0, pixels, needed - 1, 0), TABOR_SHORT_BUFFER, "the frame needs");
    FAILS(tabor_pack_decode(pack, index, 0, 0, pixels, sizeof pixels, SIZE_MAX), TABOR_SHORT_BUFFER, "the frame needs");
    FAILS(tabor_pack_decode(pack, index, 0, 0, pixels, sizeof pixels, 4), TABOR_BAD_ARGUMENT, "`stride`");
    FAILS(tabor_pack_decode(pack, index, 64, 0, pixels, sizeof pixels, 0), TABOR_BAD_ARGUMENT, "unknown flag");
    CHECK(tabor_pack_frame_count(NULL) == 0);
    tabor_pack_close(NULL);
}

static void a_damaged_or_short_file_is_refused(void) {
    uint8_t *copy = (uint8_t *)memcpy(malloc(file_length), file, file_length);
    TaborPack *damaged;
    for (size_t at = 0; at < file_length; at += 1 + at / 16) {
        CHECK(tabor_pack_open(copy, at, &damaged) == TABOR_BAD_FILE);
        copy[at] ^= 0x55;
        CHECK(tabor_pack_open(copy, file_length, &damaged) == TABOR_BAD_FILE && damaged == NULL);
        copy[at] ^= 0x55;
    }
    free(copy);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    file = read_file(argv[1], &file_length);
    OK(tabor_pack_open(file, file_length, &pack));
    CHECK(tabor_pack_frame_count(pack) == 456);
    threads_share_a_pack();
    team_colour_and_premultiplying_change_only_the_colour();
    animations_have_their_timing_directions_and_events();
    a_frame_has_its_points_and_boxes();
    bad_arguments_give_a_status_and_a_message();
    a_damaged_or_short_file_is_refused();
    tabor_pack_close(pack);
    free(file);
    return 0;
}
