// Two armies march to and fro round a wall.
//
//     soldiers PACK [PICTURE.bmp]
//
// The pack needs an animation `walk`. With a picture's name, the program saves the scene after some seconds and ends.

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <tabor.h>

enum { WIDTH = 80, HEIGHT = 45, CELL = 16, SOLDIERS = 300, ARMY = SOLDIERS / 2, TICK_MS = 16, PICTURE_TICK = 700 };
static const float CELLS_A_TICK = 0.05f;
static const uint32_t TEAM_COLOURS[2] = {0xd03a2f, 0x2f6fd0};
static const SDL_Rect WALL = {39, 9, 2, 27};

typedef struct {
    float x, y;
    int team, heading;
    TaborCell ends[2];
    TaborPath path;
    size_t next_point;
} Soldier;

static SDL_Renderer *renderer;
static TaborPack *pack;
static SDL_Texture **textures; // By frame and team. Each is decoded when it is first drawn.

static void check(int32_t status) {
    if (status != TABOR_OK) {
        fprintf(stderr, "error: %s\n", tabor_last_error());
        exit(1);
    }
}

static void check_sdl(bool worked) {
    if (!worked) {
        fprintf(stderr, "error: %s\n", SDL_GetError());
        exit(1);
    }
}

static void draw_frame(size_t index, const Soldier *soldier, uint8_t opacity) {
    TaborFrame frame;
    check(tabor_pack_frame(pack, index, &frame));
    if (frame.width == 0) return;
    SDL_Rect place = {(int)(soldier->x * CELL) + CELL / 2 + (int)frame.x - frame.pivot_x,
                      (int)(soldier->y * CELL) + CELL / 2 + (int)frame.y - frame.pivot_y, (int)frame.width,
                      (int)frame.height};
    SDL_Texture **texture = &textures[2 * index + (frame.takes_team_colour ? soldier->team : 0)];
    if (!*texture) {
        void *pixels;
        int pitch;
        *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, place.w, place.h);
        check_sdl(SDL_LockTexture(*texture, NULL, &pixels, &pitch) == 0);
        check(tabor_pack_decode(pack, index, TABOR_TEAM_COLOUR, TEAM_COLOURS[soldier->team], pixels,
                                (size_t)pitch * frame.height, (size_t)pitch));
        SDL_UnlockTexture(*texture);
        SDL_SetTextureBlendMode(*texture, SDL_BLENDMODE_BLEND);
    }
    SDL_SetTextureAlphaMod(*texture, opacity);
    SDL_RenderCopy(renderer, *texture, NULL, &place);
}

static void draw_soldier(const Soldier *soldier, const TaborAnimation *walk, uint64_t milliseconds) {
    TaborPose pose;
    TaborFrame frame;
    check(tabor_animation_pose(walk, soldier->heading, milliseconds + 97 * soldier->ends[0].y, &pose));
    check(tabor_pack_frame(pack, pose.frame, &frame));
    if (frame.shadow != TABOR_NO_FRAME) draw_frame(frame.shadow, soldier, frame.shadow_opacity);
    draw_frame(pose.frame, soldier, 255);
}

static void march(Soldier *soldier, const TaborZones *zones) {
    if (soldier->next_point == soldier->path.count) {
        bool is_home = (uint32_t)soldier->x == soldier->ends[0].x;
        tabor_path_free(&soldier->path);
        check(tabor_zones_path(zones, soldier->ends[!is_home], soldier->ends[is_home], NULL, &soldier->path));
        soldier->next_point = 0;
        return;
    }
    TaborCell goal = soldier->path.points[soldier->next_point];
    float dx = (float)goal.x - soldier->x;
    float dy = (float)goal.y - soldier->y;
    float distance = SDL_sqrtf(dx * dx + dy * dy);
    if (distance <= CELLS_A_TICK) {
        soldier->x = (float)goal.x;
        soldier->y = (float)goal.y;
        soldier->next_point++;
        return;
    }
    soldier->x += dx / distance * CELLS_A_TICK;
    soldier->y += dy / distance * CELLS_A_TICK;
    soldier->heading = (int)(SDL_atan2f(dx, -dy) * 57.2958f);
}

static int furthest_first(const void *a, const void *b) {
    float difference = ((const Soldier *)a)->y - ((const Soldier *)b)->y;
    return (difference > 0) - (difference < 0);
}

static void save_picture(const char *path) {
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, WIDTH * CELL, HEIGHT * CELL, 24, SDL_PIXELFORMAT_RGB24);
    check_sdl(picture && SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, picture->pixels, picture->pitch) == 0);
    check_sdl(SDL_SaveBMP(picture, path) == 0);
    SDL_FreeSurface(picture);
}

int main(int argc, char **argv) {
    size_t length;
    uint8_t *file = argc > 1 ? SDL_LoadFile(argv[1], &length) : NULL;
    if (argc < 2) SDL_SetError("give the name of a pack, like samples/game/sprites/musketeer.tsp");
    check_sdl(file != NULL);
    TaborAnimation walk;
    check(tabor_pack_open(file, length, &pack));
    check(tabor_pack_find_animation(pack, "walk", &walk));
    textures = SDL_calloc(2 * tabor_pack_frame_count(pack), sizeof *textures);

    static uint8_t open[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) open[i] = !SDL_PointInRect(&(SDL_Point){i % WIDTH, i / WIDTH}, &WALL);
    TaborZones *zones;
    check(tabor_zones_build(open, WIDTH, HEIGHT, 3, 0, &zones));

    static Soldier soldiers[SOLDIERS];
    for (uint32_t i = 0; i < SOLDIERS; i++) {
        TaborCell left = {3 + i % ARMY / 15 * 3, 8 + i % 15 * 2};
        TaborCell right = {WIDTH - 1 - left.x, left.y};
        TaborCell home = i < ARMY ? left : right;
        soldiers[i] = (Soldier){.x = (float)home.x, .y = (float)home.y, .team = i >= ARMY, .ends = {home, i < ARMY ? right : left}};
    }

    SDL_Window *window;
    check_sdl(SDL_Init(SDL_INIT_VIDEO) == 0);
    check_sdl(SDL_CreateWindowAndRenderer(WIDTH * CELL, HEIGHT * CELL, 0, &window, &renderer) == 0);
    bool wants_picture = argc > 2;
    for (uint64_t tick = 0; !SDL_QuitRequested();) {
        for (uint64_t due = wants_picture ? PICTURE_TICK : SDL_GetTicks64() / TICK_MS; tick < due; tick++) {
            for (int i = 0; i < SOLDIERS; i++) march(&soldiers[i], zones);
        }
        SDL_SetRenderDrawColor(renderer, 98, 132, 72, 255);
        SDL_RenderClear(renderer);
        SDL_SetRenderDrawColor(renderer, 122, 118, 110, 255);
        SDL_RenderFillRect(renderer, &(SDL_Rect){WALL.x * CELL, WALL.y * CELL, WALL.w * CELL, WALL.h * CELL});
        qsort(soldiers, SOLDIERS, sizeof *soldiers, furthest_first);
        for (int i = 0; i < SOLDIERS; i++) draw_soldier(&soldiers[i], &walk, tick * TICK_MS);
        if (wants_picture) {
            save_picture(argv[2]);
            break;
        }
        SDL_RenderPresent(renderer);
        SDL_FlushEvents(SDL_WINDOWEVENT, SDL_LASTEVENT);
        SDL_Delay(TICK_MS / 2);
    }

    for (int i = 0; i < SOLDIERS; i++) tabor_path_free(&soldiers[i].path);
    tabor_zones_free(zones);
    tabor_pack_close(pack);
    SDL_free(textures);
    SDL_free(file);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
