// Run with the path of a .nav file that has save positions.

#include "check.h"

enum { SIDE = 96, WALL_X = 48 };

static TaborCell cell(uint32_t x, uint32_t y) {
    TaborCell made = {x, y};
    return made;
}

// A wall with a gap of one cell at y = 20, and a wide one from y = 80 down.
static TaborZones *walled(uint32_t unit_width) {
    static uint8_t open[SIDE * SIDE];
    TaborZones *zones;
    for (int i = 0; i < SIDE * SIDE; i++) open[i] = i % SIDE != WALL_X || i / SIDE == 20 || i / SIDE >= 80;
    OK(tabor_zones_build(open, SIDE, SIDE, unit_width, 12, &zones));
    return zones;
}

// The greatest y of a path across the wall, or -1 if there is no way.
static int lowest_point(const TaborZones *zones, const TaborDanger *danger) {
    TaborPath path;
    int lowest = -1;
    OK(tabor_zones_path(zones, cell(10, 10), cell(90, 10), danger, &path));
    for (size_t i = 0; i < path.count; i++) {
        bool is_clear;
        OK(tabor_zones_is_clear(zones, path.points[i ? i - 1 : 0], path.points[i], &is_clear));
        CHECK(is_clear);
        if ((int)path.points[i].y > lowest) lowest = (int)path.points[i].y;
    }
    tabor_path_free(&path);
    tabor_path_free(&path);
    return lowest;
}

static void set_open(TaborZones *zones, uint32_t y, bool is_open) {
    TaborEdit edit = {cell(WALL_X, y), is_open, !is_open};
    OK(tabor_zones_edit(zones, &edit, 1));
}

static void paths_follow_widths_dangers_and_edits(void) {
    TaborZones *zones = walled(1);
    TaborZones *wide = walled(3);
    CHECK(lowest_point(zones, NULL) == 20 && lowest_point(wide, NULL) > 80);

    TaborDanger *danger;
    uint32_t gap;
    OK(tabor_danger_new(&danger));
    OK(tabor_zones_zone_at(zones, cell(WALL_X, 20), &gap));
    OK(tabor_danger_set(danger, gap, 10000));
    CHECK(lowest_point(zones, danger) >= 80);

    TaborCell nearest;
    set_open(zones, 20, false);
    CHECK(lowest_point(zones, NULL) >= 80);
    for (uint32_t y = 80; y < SIDE; y++) set_open(zones, y, false);
    CHECK(lowest_point(zones, NULL) == -1);
    OK(tabor_zones_nearest_reachable(zones, cell(10, 10), cell(90, 10), &nearest));
    CHECK(nearest.x == WALL_X - 1 && nearest.y == 10);
    tabor_danger_free(danger);
    tabor_zones_free(zones);
    tabor_zones_free(wide);
}

static void each_of_a_group_gets_its_own_path(void) {
    TaborZones *zones = walled(1);
    TaborCell starts[3] = {{5, 5}, {WALL_X, 0}, {7, 60}};
    TaborPath paths[3];
    OK(tabor_zones_group_paths(zones, starts, 3, cell(90, 50), NULL, paths));
    CHECK(paths[0].points[0].x == 5 && paths[1].count == 0 && paths[2].points[0].y == 60);
    CHECK(paths[2].points[paths[2].count - 1].x == 90);
    for (int i = 0; i < 3; i++) tabor_path_free(&paths[i]);
    OK(tabor_zones_group_paths(zones, NULL, 0, cell(90, 50), NULL, NULL));
    tabor_zones_free(zones);
}

static void a_save_position_is_chosen_away_from_the_blast(void) {
    static uint8_t open[SIDE * SIDE];
    static uint8_t houses[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE;
        int y = i / SIDE;
        houses[i] = x % 12 < 9 && (y % 12 < 9 || (x / 12 + y / 12) % 2 == 0);
        open[i] = !houses[i];
    }
    TaborZones *zones;
    TaborSpot spot;
    TaborSpot other;
    TaborCell blast = {10, 10};
    TaborSituation now = {blast, &blast, 1, &blast, 1, NULL, 0, NULL};
    OK(tabor_zones_build(open, SIDE, SIDE, 1, 16, &zones));
    FAILS(tabor_zones_choose_spot(zones, "flee", &now, &spot), TABOR_BAD_ARGUMENT, "sight has not been set");
    OK(tabor_zones_set_sight(zones, houses, NULL, NULL));
    FAILS(tabor_zones_choose_spot(zones, "run", &now, &spot), TABOR_BAD_ARGUMENT, "`flee`");
    OK(tabor_zones_choose_spot(zones, "flee", &now, &spot));
    int dx = (int)spot.cell.x - 10;
    int dy = (int)spot.cell.y - 10;
    CHECK(dx * dx + dy * dy > 35 * 35 && spot.ways_in != 0 && open[spot.cell.y * SIDE + spot.cell.x]);

    TaborEdit rubble = {spot.cell, false, true};
    OK(tabor_zones_edit(zones, &rubble, 1));
    OK(tabor_zones_choose_spot(zones, "flee", &now, &other));
    CHECK(other.cell.x != spot.cell.x || other.cell.y != spot.cell.y);
    tabor_zones_free(zones);
}

static void baked_zones_load_with_their_save_positions(const char *path) {
    size_t length;
    size_t count;
    uint32_t zone;
    uint8_t *file = read_file(path, &length);
    TaborZones *zones;
    FAILS(tabor_zones_load(file, length - 1, TABOR_LAND, 1, &zones), TABOR_BAD_FILE, "cut short");
    FAILS(tabor_zones_load(file, length, 2, 1, &zones), TABOR_BAD_ARGUMENT, "`medium`");
    OK(tabor_zones_load(file, length, TABOR_LAND, 1, &zones));
    free(file);
    CHECK(tabor_zones_width(zones) > 0 && tabor_zones_height(zones) > 0);
    FAILS(tabor_zones_spots(zones, NULL, 0, &count), TABOR_SHORT_BUFFER, "room for 0");
    TaborSpot *spots = (TaborSpot *)malloc(count * sizeof *spots);
    OK(tabor_zones_spots(zones, spots, count, &count));
    OK(tabor_zones_zone_at(zones, spots[count - 1].cell, &zone));
    free(spots);
    tabor_zones_free(zones);
}

static void bad_arguments_give_a_status_and_change_nothing(void) {
    uint8_t open[4] = {1, 1, 1, 1};
    uint32_t zone;
    TaborZones *zones;
    TaborPath path;
    FAILS(tabor_zones_build(open, 0, 2, 1, 0, &zones), TABOR_BAD_ARGUMENT, "0x2");
    FAILS(tabor_zones_build(open, 65536, 65536, 1, 0, &zones), TABOR_BAD_ARGUMENT, "65536x65536");
    FAILS(tabor_zones_build(open, 2, 2, 17, 0, &zones), TABOR_BAD_ARGUMENT, "`unit_width`");
    FAILS(tabor_zones_build(open, 2, 2, 1, 7, &zones), TABOR_BAD_ARGUMENT, "`zone_size`");
    FAILS(tabor_zones_build(NULL, 2, 2, 1, 0, &zones), TABOR_BAD_ARGUMENT, "`open` is null");
    FAILS(tabor_zones_path(NULL, cell(0, 0), cell(0, 0), NULL, &path), TABOR_BAD_ARGUMENT, "`zones` is null");

    zones = walled(1);
    TaborEdit edits[2] = {{{WALL_X, 20}, false, false}, {{SIDE, 0}, false, false}};
    FAILS(tabor_zones_edit(zones, edits, 2), TABOR_BAD_ARGUMENT, "(96, 0) is off the grid");
    CHECK(lowest_point(zones, NULL) == 20);
    FAILS(tabor_zones_path(zones, cell(0, 0), cell(0, UINT32_MAX), NULL, &path), TABOR_BAD_ARGUMENT, "off the grid");
    CHECK(path.count == 0);
    FAILS(tabor_zones_zone_at(zones, cell(WALL_X, 0), &zone), TABOR_NOT_FOUND, "blocked");
    tabor_zones_free(zones);
}

static void paths_take_the_road_until_it_is_flooded(void) {
    static uint8_t open[SIDE * SIDE];
    static uint16_t costs[SIDE * SIDE];
    TaborZones *zones;
    for (int i = 0; i < SIDE * SIDE; i++) {
        open[i] = 1;
        costs[i] = i / SIDE == 25 ? 30 : 100;
    }
    OK(tabor_zones_build_with_costs(open, costs, SIDE, SIDE, 1, 12, &zones));
    CHECK(lowest_point(zones, NULL) == 25);

    TaborCost flooded[SIDE];
    for (uint32_t x = 0; x < SIDE; x++) {
        flooded[x].cell = cell(x, 25);
        flooded[x].percent = x + 1 < SIDE ? 400 : 0;
    }
    FAILS(tabor_zones_set_costs(zones, flooded, SIDE), TABOR_BAD_ARGUMENT, "(95, 25) is 0");
    CHECK(lowest_point(zones, NULL) == 25);
    OK(tabor_zones_set_costs(zones, flooded, SIDE - 1));
    CHECK(lowest_point(zones, NULL) == 10);
    tabor_zones_free(zones);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    paths_follow_widths_dangers_and_edits();
    paths_take_the_road_until_it_is_flooded();
    each_of_a_group_gets_its_own_path();
    a_save_position_is_chosen_away_from_the_blast();
    baked_zones_load_with_their_save_positions(argv[1]);
    bad_arguments_give_a_status_and_change_nothing();
    return 0;
}
