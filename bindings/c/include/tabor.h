// Tabor's sprite packs, zones and paths, for C99 and C++. docs/c.md is the guide.
// This file is generated from bindings/c/src by `TABOR_WRITE_HEADER=1 cargo test -p tabor-c`.
//
// Errors. A function that can fail returns a status: TABOR_OK, or a reason, which `tabor_last_error` puts in words.
// No pointer may be null unless its function says so, but an array of no items may. Running out of memory aborts.
//
// Ownership. What a function makes through a pointer to a pointer that is not const is yours, and is freed by the
// function that it names. Names and animations belong to their pack. No function keeps a pointer that it was given,
// except `tabor_pack_open`.
//
// Threads. Any number of threads may use an object at once through const pointers. A call that takes a pointer that
// is not const needs that object to itself.

#ifndef TABOR_H
#define TABOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A flag of `tabor_pack_decode`: multiply red, green and blue by alpha.
#define TABOR_PREMULTIPLY 1

// A flag of `tabor_pack_decode`: paint the team's parts in `team_colour`, and keep their shading.
#define TABOR_TEAM_COLOUR 2

// A flag of `tabor_pack_decode`: write the whole canvas, and not only the trimmed frame.
#define TABOR_WHOLE_CANVAS 4

// In place of a frame's number: there is none.
#define TABOR_NO_FRAME 4294967295

// The call succeeded.
#define TABOR_OK 0

// A pointer was null, or a number was out of range.
#define TABOR_BAD_ARGUMENT 1

// There is nothing by that name, or no such place.
#define TABOR_NOT_FOUND 2

// The buffer is too small for the result.
#define TABOR_SHORT_BUFFER 3

// The file is damaged, of another kind, or from a later Tabor.
#define TABOR_BAD_FILE 4

// Tabor has a bug. Free the object that the call was changing.
#define TABOR_INTERNAL_ERROR 5

// For `tabor_zones_load`: units that walk.
#define TABOR_LAND 0

// For `tabor_zones_load`: boats.
#define TABOR_WATER 1

// How much worse than plain distance some zones are to cross. Each side in a game may have its own.
typedef struct TaborDanger TaborDanger;

// An open sprite pack (a `.tsp` file).
typedef struct TaborPack TaborPack;

// A grid cut into zones for one kind of unit, which is all that is needed to find paths on it.
typedef struct TaborZones TaborZones;

// One frame's turn in an animation.
typedef struct TaborStep {
    size_t frame;
    // At least 1.
    uint32_t milliseconds;
} TaborStep;

// An animation as seen facing one way.
typedef struct TaborDirection {
    // As the artist spelt it, like "ne" or "135". Empty if the animation has no directions.
    const char *name;
    // Degrees clockwise from the top of the screen, or -1 if the name does not say.
    int32_t heading;
    // At least one.
    const struct TaborStep *steps;
    size_t step_count;
} TaborDirection;

// Something that happens as a step begins, like a shot leaving. Every direction has that step.
typedef struct TaborEvent {
    const char *name;
    size_t step;
} TaborEvent;

// A named movement. It is valid until its pack is closed.
typedef struct TaborAnimation {
    const char *name;
    // At least one.
    const struct TaborDirection *directions;
    size_t direction_count;
    // In order of step.
    const struct TaborEvent *events;
    size_t event_count;
    // Whether it starts again at its end, or stays on its last frame.
    bool loops;
    // For Tabor's own use.
    const void *source;
} TaborAnimation;

// What an animation shows at one moment.
typedef struct TaborPose {
    // The place in the animation's directions.
    size_t direction;
    // The place in that direction's steps.
    size_t step;
    size_t frame;
    // Whether an animation that does not loop has come to its end.
    bool has_ended;
} TaborPose;

// A named point or box on a frame's canvas, such as a muzzle or a hit box. A point has no width and no height.
typedef struct TaborMarker {
    const char *name;
    // The point, or the box's top left corner.
    int32_t x;
    int32_t y;
    uint32_t width;
    uint32_t height;
} TaborMarker;

// The facts about a frame. To draw it standing at a point, put its pixels at that point plus
// (x - pivot_x, y - pivot_y).
typedef struct TaborFrame {
    // Its file's path under the source folder, with no extension.
    const char *name;
    // The size of the picture before it was trimmed.
    uint32_t canvas_width;
    uint32_t canvas_height;
    // The part of the canvas that is not clear. It is empty if the whole frame is clear.
    uint32_t x;
    uint32_t y;
    uint32_t width;
    uint32_t height;
    // The point of the canvas that stands on the ground, or else its centre.
    int32_t pivot_x;
    int32_t pivot_y;
    // Frames with the same id decode to the same pixels, before team colour.
    uint32_t image_id;
    // The frame that marks this one's team colour, or TABOR_NO_FRAME. It has the same canvas.
    uint32_t team_mask;
    // The frame to draw beneath this one, or TABOR_NO_FRAME. It has the same canvas.
    uint32_t shadow;
    // Its named points and boxes, in order of name. They are valid until the pack is closed.
    const struct TaborMarker *markers;
    size_t marker_count;
    // What to scale the shadow's alpha by, with 255 for 1.
    uint8_t shadow_opacity;
    // Whether the artist gave the pivot.
    bool has_pivot;
    // Whether TABOR_TEAM_COLOUR changes the frame.
    bool takes_team_colour;
    // Whether this is another frame's mask or shadow, and is not drawn by itself.
    bool is_layer;
} TaborFrame;

// A cell of a grid. (0, 0) is the top left one.
typedef struct TaborCell {
    uint32_t x;
    uint32_t y;
} TaborCell;

// The cells where a path starts, bends and ends. The line between two neighbours touches no blocked cell. It has no
// points if there is no way. It is yours: free it with `tabor_path_free`.
typedef struct TaborPath {
    struct TaborCell *points;
    size_t count;
} TaborPath;

// How save positions are measured, in cells. No distance may pass 256.
typedef struct TaborSpotRules {
    // A way in is a direction in which one can see this far. It is usually 6.
    uint32_t radius;
    // A longer line of sight is scored down. It is usually 16.
    uint32_t long_sight;
    // A longer line of sight rules the place out. It is usually 40.
    uint32_t sight_limit;
} TaborSpotRules;

// A save position: a place to hide in.
typedef struct TaborSpot {
    struct TaborCell cell;
    // Bit n is set if there is a way in from 30 * n degrees clockwise from the top of the map.
    uint32_t ways_in;
    // The longest line of sight, in cells.
    uint32_t sight_line;
} TaborSpot;

// What is known when a save position is chosen. Leave at zero whatever does not count.
typedef struct TaborSituation {
    // Where the soldier is.
    struct TaborCell from;
    // Where enemies are known to be.
    const struct TaborCell *enemies;
    size_t enemy_count;
    // What is about to blow up.
    const struct TaborCell *dangers;
    size_t danger_count;
    // Places that others hold.
    const struct TaborCell *taken;
    size_t taken_count;
    // Whom to stay near, or null.
    const struct TaborCell *ally;
} TaborSituation;

// A change to one cell.
typedef struct TaborEdit {
    struct TaborCell cell;
    bool is_open;
    // It counts only after `tabor_zones_set_sight`.
    bool blocks_sight;
} TaborEdit;

// A new cost for one cell, as in `tabor_zones_build_with_costs`.
typedef struct TaborCost {
    struct TaborCell cell;
    uint32_t percent;
} TaborCost;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The number of animations, or 0 if `pack` is null.
size_t tabor_pack_animation_count(const struct TaborPack *pack);

// Gives an animation by its number. They are in order of name.
int32_t tabor_pack_animation(const struct TaborPack *pack, size_t index, struct TaborAnimation *animation);

// Finds the animation called `name`, or fails with TABOR_NOT_FOUND.
int32_t tabor_pack_find_animation(const struct TaborPack *pack, const char *name, struct TaborAnimation *animation);

// Gives the pose so many `milliseconds` into an animation, in the direction that is nearest to `heading`. That is in
// degrees clockwise from the top of the screen, and may be negative.
int32_t tabor_animation_pose(const struct TaborAnimation *animation,
                             int32_t heading,
                             uint64_t milliseconds,
                             struct TaborPose *pose);

// Decodes a frame as rows of red, green, blue and alpha bytes, from the top. With no `flags`, that is the trimmed
// frame with straight alpha. `team_colour` is 0xRRGGBB.
//
// `stride` is the number of bytes from one row's start to the next, or 0 if the rows have no gaps. The gaps are left
// as they are, and the last row needs none, so `rgba` may point into a locked texture or an atlas.
int32_t tabor_pack_decode(const struct TaborPack *pack,
                          size_t frame,
                          uint32_t flags,
                          uint32_t team_colour,
                          uint8_t *rgba,
                          size_t length,
                          size_t stride);

// Decodes a frame's whole canvas, with straight alpha and no gaps. It needs 4 * canvas_width * canvas_height bytes.
int32_t tabor_pack_decode_canvas(const struct TaborPack *pack, size_t frame, uint8_t *rgba, size_t length);

// Opens a pack and verifies its checksums. The bytes are not copied: keep them unchanged until `tabor_pack_close`.
// On failure, `*pack` is null.
int32_t tabor_pack_open(const uint8_t *bytes, size_t length, struct TaborPack **pack);

// Frees a pack, with its names and animations. `pack` may be null.
void tabor_pack_close(struct TaborPack *pack);

// The number of frames, or 0 if `pack` is null. Frames are numbered from 0.
size_t tabor_pack_frame_count(const struct TaborPack *pack);

// The size of a buffer that holds any trimmed frame, or 0 if `pack` is null.
size_t tabor_pack_max_frame_bytes(const struct TaborPack *pack);

// Finds the number of the frame called `name`, or fails with TABOR_NOT_FOUND.
int32_t tabor_pack_find(const struct TaborPack *pack, const char *name, size_t *frame);

// Gives the facts about a frame, and decodes nothing.
int32_t tabor_pack_frame(const struct TaborPack *pack, size_t frame, struct TaborFrame *facts);

// Frees a path's points, and leaves it with none. `path` may be null, or all zeros.
void tabor_path_free(struct TaborPath *path);

// Makes a danger in which every zone is safe. Free it with `tabor_danger_free`.
int32_t tabor_danger_new(struct TaborDanger **danger);

// Makes each step in `zone` count for `percent` more: at 300, a path takes a detour of up to three steps to spare one
// there. 0 makes the zone safe again. `tabor_zones_zone_at` gives the ids.
int32_t tabor_danger_set(struct TaborDanger *danger, uint32_t zone, uint16_t percent);

// Frees a danger. `danger` may be null.
void tabor_danger_free(struct TaborDanger *danger);

// Finds a short path. Having no way is not a failure: the path then has no points, as it has after a failure.
// `danger` may be null.
int32_t tabor_zones_path(const struct TaborZones *zones,
                         struct TaborCell from,
                         struct TaborCell to,
                         const struct TaborDanger *danger,
                         struct TaborPath *path);

// Like `tabor_zones_path` for each of `count` starts, for far less work. `paths` has room for `count` paths.
int32_t tabor_zones_group_paths(const struct TaborZones *zones,
                                const struct TaborCell *starts,
                                size_t count,
                                struct TaborCell to,
                                const struct TaborDanger *danger,
                                struct TaborPath *paths);

// Gives the cell that can be reached from `from` and lies nearest to `to`. It fails with TABOR_NOT_FOUND if `from` is
// blocked.
int32_t tabor_zones_nearest_reachable(const struct TaborZones *zones,
                                      struct TaborCell from,
                                      struct TaborCell to,
                                      struct TaborCell *nearest);

// Says whether the line between two cells touches no blocked cell. After an edit, it tells whether a path still holds.
int32_t tabor_zones_is_clear(const struct TaborZones *zones,
                             struct TaborCell from,
                             struct TaborCell to,
                             bool *is_clear);

// Says what stands in the way of the eye, and finds the save positions. `blocks_sight` has a byte for each cell, row by
// row, which is 0 if one can see across the cell. `heights` likewise has the ground's height in 256ths of a cell, up to
// 4095, or is null for flat ground. `rules` may be null for the usual ones.
int32_t tabor_zones_set_sight(struct TaborZones *zones,
                              const uint8_t *blocks_sight,
                              const uint16_t *heights,
                              const struct TaborSpotRules *rules);

// Lists the save positions. Before `tabor_zones_set_sight`, they are the baked ones that are not blocked. `*count` is
// how many there are, even if `capacity` is too small, so a call with a capacity of 0 tells how much room is needed.
int32_t tabor_zones_spots(const struct TaborZones *zones, struct TaborSpot *spots, size_t capacity, size_t *count);

// Chooses the best save position, or fails with TABOR_NOT_FOUND if none will do. It needs `tabor_zones_set_sight`.
// `profile` is "flee" (far from the dangers), "hold" (near where the soldier is) or "escort" (near the ally).
int32_t tabor_zones_choose_spot(const struct TaborZones *zones,
                                const char *profile,
                                const struct TaborSituation *situation,
                                struct TaborSpot *spot);

// The message of this thread's last failed call, in UTF-8; empty if none has failed. It is valid until the next
// failure on this thread.
const char *tabor_last_error(void);

// Builds zones, on all cores. `open` has a byte for each cell, row by row, which is 0 if the cell is blocked.
// A unit needs a square of `unit_width` cells, from 1 to 16. Zones are about `zone_size` cells across, from 8 to 500;
// 0 picks the size that gives about 700 zones. Free them with `tabor_zones_free`. On failure, `*zones` is null.
int32_t tabor_zones_build(const uint8_t *open,
                          uint32_t width,
                          uint32_t height,
                          uint32_t unit_width,
                          uint32_t zone_size,
                          struct TaborZones **zones);

// Like `tabor_zones_build`, so that paths take the quickest way. `costs` has a number for each cell: the time that a
// step on it takes, from 10 to 10000 per cent of that on plain ground. If it is null, all are 100.
int32_t tabor_zones_build_with_costs(const uint8_t *open,
                                     const uint16_t *costs,
                                     uint32_t width,
                                     uint32_t height,
                                     uint32_t unit_width,
                                     uint32_t zone_size,
                                     struct TaborZones **zones);

// Like `tabor_zones_build`, from the bytes of a `.nav` file. `medium` is TABOR_LAND or TABOR_WATER.
int32_t tabor_zones_load(const uint8_t *bytes,
                         size_t length,
                         uint32_t medium,
                         uint32_t unit_width,
                         struct TaborZones **zones);

// Frees zones. `zones` may be null.
void tabor_zones_free(struct TaborZones *zones);

// The grid's width, or 0 if `zones` is null.
uint32_t tabor_zones_width(const struct TaborZones *zones);

// The grid's height, or 0 if `zones` is null.
uint32_t tabor_zones_height(const struct TaborZones *zones);

// Gives the id of a cell's zone, or fails with TABOR_NOT_FOUND if no unit can be there. An edit changes only the ids
// near it.
int32_t tabor_zones_zone_at(const struct TaborZones *zones, struct TaborCell cell, uint32_t *zone);

// Changes cells, and repairs the zones and the save positions near them. Of two edits to one cell, the later counts.
// If any cell is off the grid, nothing changes.
int32_t tabor_zones_edit(struct TaborZones *zones, const struct TaborEdit *edits, size_t count);

// Changes costs, and repairs the zones as `tabor_zones_edit` does. A blocked cell keeps its cost for when it is opened.
// If any cell is off the grid or any cost is out of range, nothing changes.
int32_t tabor_zones_set_costs(struct TaborZones *zones, const struct TaborCost *costs, size_t count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TABOR_H */
