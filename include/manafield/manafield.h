/* manafield's C interface. docs/library.md has examples.
 *
 * Lengths are world units from the top left, and times are seconds. No call prints, throws or ends the process,
 * and a call that returns MF_BAD_INPUT has changed nothing. Simulations share no state: different threads may
 * use different ones at once, and one thread at a time may use each. */
#ifndef MANAFIELD_H
#define MANAFIELD_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define MF_API __attribute__((visibility("default")))
#else
#define MF_API
#endif

typedef struct mf_sim mf_sim;

typedef enum mf_status { MF_OK = 0, MF_FAILED = 1, MF_BAD_INPUT = 2 } mf_status;

/* MF_AUTO is the gpu engine on a hardware GL 4.3 device that passes a self-test, and otherwise the cpu engine.
 * The gpu engine has its own thread and GL context, and never touches the caller's. Each call to it waits for
 * the device, so batch them. */
typedef enum mf_engine { MF_CPU = 0, MF_GPU = 1, MF_AUTO = 2, MF_REFERENCE = 3 } mf_engine;

/* A polarity is the `number` that the scene gives it, and a scene that declares none has the last two here.
 * With MF_ALL, which is MF_BOTH, a call counts or takes particles of any polarity, and adds each polarity in
 * turn. */
typedef enum mf_polarity { MF_ALL = 0, MF_BOTH = 0, MF_POSITIVE = 1, MF_NEGATIVE = -1 } mf_polarity;

#define MF_MOST_POLARITIES 16

typedef enum mf_move { MF_RIGHT = 0, MF_DOWN = 1, MF_LEFT = 2, MF_UP = 3, MF_FIRE = 4 } mf_move;

/* A struct of zeros gives the defaults, and so does a null pointer. */
typedef struct mf_options {
    int32_t engine;  /* an mf_engine */
    int32_t threads; /* 0 is one per core; 1 does all the work on the calling thread */
    /* Overrides of the scene's keys, such as "rules.range=12". */
    const char* const* settings;
    size_t setting_count;
} mf_options;

typedef struct mf_error {
    char message[512];
} mf_error;

typedef struct mf_info {
    uint64_t step;
    double time;
    double width, height;
    int32_t columns, rows;     /* of the grid of tiles */
    size_t positive, negative; /* by the sign of their polarity's number, so together they are all particles */
    size_t gizmos;
    int32_t engine; /* the mf_engine in use */
} mf_info;

typedef struct mf_polarity_info {
    const char* name; /* valid until the next call that changes the simulation */
    int32_t number;
    float red, green, blue; /* from 0 to 1 */
    size_t count;           /* of its particles */
} mf_polarity_info;

typedef struct mf_disc {
    double x, y, radius;
    int32_t polarity; /* a polarity's number, or MF_ALL */
} mf_disc;

/* A spend takes the `most` particles in the disc that are nearest to its centre, or all of them if there are
 * fewer. If there are fewer than `minimum`, it takes none. */
typedef struct mf_cost {
    mf_disc disc;
    size_t most;
    size_t minimum;
} mf_cost;

typedef struct mf_particle {
    uint64_t id;
    double x, y;
    float vx, vy;
    int32_t polarity;
} mf_particle;

/* In a world that wraps, it may reach past the ends, and holds each particle at most once. */
typedef struct mf_rect {
    double left, top, width, height;
    int32_t polarity; /* a polarity's number, or MF_ALL */
} mf_rect;

typedef struct mf_level {
    double x, y;
    double level;                  /* in particles per 100 x 100 units, as a terrain's is */
    double gradient_x, gradient_y; /* how much the level rises over one unit */
} mf_level;

typedef struct mf_gizmo {
    uint64_t id;
    const char* kind;
    const char* name; /* valid until the next call that changes the simulation */
    double x, y;
} mf_gizmo;

typedef struct mf_tile {
    int32_t column, row; /* outside the grid, they wrap, or in a world with edges are left out */
} mf_tile;

#define MF_MOST_TERRAINS 40

#define MF_NO_GIZMO UINT64_MAX

typedef struct mf_event {
    const char* name; /* such as "annihilation" or "cast" */
    uint64_t step;
    uint64_t gizmo; /* or MF_NO_GIZMO */
    double x, y;
    size_t count; /* how many particles it stands for */
    int32_t polarity;
} mf_event;

MF_API const char* mf_version(void);

/* `scene` is a built-in name, or the path of a .toml or .mfsave. On failure *sim is null, and `error`, if
 * given, says why. */
MF_API mf_status mf_create(const char* scene, const mf_options* options, mf_sim** sim, mf_error* error);
MF_API mf_status mf_create_from_text(const char* toml, const mf_options* options, mf_sim** sim,
                                     mf_error* error);
MF_API void mf_destroy(mf_sim* sim);
/* The reason why the last call that failed on this simulation did so. */
MF_API const char* mf_last_error(const mf_sim* sim);

MF_API mf_status mf_step(mf_sim* sim, uint64_t steps);
/* Takes as many whole steps as fit into `seconds`, and saves the remaining time for the next call. It takes at
 * most `most_steps` and drops the others, so that one slow frame does not cause another; 0 means no limit. The
 * number taken goes to *steps, unless that is null. */
MF_API mf_status mf_advance(mf_sim* sim, double seconds, uint64_t most_steps, uint64_t* steps);
/* The seconds that mf_advance has saved for its next call, which are from 0 up to one timestep. To move
 * smoothly at any frame rate, draw a particle at x + vx * (leftover - timestep), and likewise for y. */
MF_API mf_status mf_get_leftover(mf_sim* sim, double* seconds);
MF_API mf_status mf_get_info(mf_sim* sim, mf_info* info);

/* Sets a key from text, as --set does: "rules.law" to "power", "world.width" to "2000",
 * "polarity.fire.push.water" to "-0.5", or "gizmo.NAME.polarity" to "negative". NAME is a gizmo's name, or its
 * index in mf_read_gizmos. */
MF_API mf_status mf_set(mf_sim* sim, const char* key, const char* text);
/* Reads any such key. This text, and that of mf_get_ruleset and mf_get_gizmo_text, stays valid until the next
 * call of one of the three, or mf_destroy. */
MF_API mf_status mf_get(mf_sim* sim, const char* key, const char** text);

/* Keys are those of a scene file's tables, such as "range". A toggle is 0 or 1, and a choice is its index: law
 * 0 is exponential. */
MF_API mf_status mf_set_rule(mf_sim* sim, const char* key, double value);
MF_API mf_status mf_get_rule(mf_sim* sim, const char* key, double* value);

/* The [rules] and [[polarity]] tables of a scene file. What a text leaves out stays as it is, unless the text
 * is a whole scene: one with a fill or a gizmo. If the new ruleset lacks a polarity of the old one, the
 * particles take its polarities in turn. */
MF_API mf_status mf_get_ruleset(mf_sim* sim, const char** toml);
MF_API mf_status mf_set_ruleset(mf_sim* sim, const char* toml);

/* Writes up to `capacity` in the order of the table, and sets *count to how many it wrote. */
MF_API mf_status mf_read_polarities(mf_sim* sim, mf_polarity_info* polarities, size_t capacity, size_t* count);
MF_API mf_status mf_find_polarity(mf_sim* sim, const char* name, int32_t* number);
/* The new polarity's number goes to *number, unless that is null. */
MF_API mf_status mf_add_polarity(mf_sim* sim, const char* name, int32_t* number);
/* Its particles go too, and so do the fills, gizmos, meetings and lifetimes that name it. */
MF_API mf_status mf_remove_polarity(mf_sim* sim, int32_t number);

/* `kind` is as in a scene file, such as "emitter". The new gizmo's id goes to *id, unless that is null. */
MF_API mf_status mf_add_gizmo(mf_sim* sim, const char* kind, double x, double y, uint64_t* id);
MF_API mf_status mf_find_gizmo(mf_sim* sim, const char* name, uint64_t* id);
MF_API mf_status mf_move_gizmo(mf_sim* sim, uint64_t id, double x, double y);
MF_API mf_status mf_set_gizmo(mf_sim* sim, uint64_t id, const char* key, double value);
/* Reads a parameter, or a value that the gizmo reports, such as a probe's "count". */
MF_API mf_status mf_get_gizmo(mf_sim* sim, uint64_t id, const char* key, double* value);
/* The two above refuse "polarity", "prey" and "name". These take any key, and a polarity by its name. */
MF_API mf_status mf_set_gizmo_text(mf_sim* sim, uint64_t id, const char* key, const char* text);
MF_API mf_status mf_get_gizmo_text(mf_sim* sim, uint64_t id, const char* key, const char** text);
MF_API mf_status mf_remove_gizmo(mf_sim* sim, uint64_t id);

/* Turns a snake, or makes it shoot. `move` is an mf_move. */
MF_API mf_status mf_steer_gizmo(mf_sim* sim, uint64_t id, int32_t move);

/* Builds walls, or opens them like a door. The terrain under them stays. */
MF_API mf_status mf_set_walls(mf_sim* sim, const mf_tile* tiles, size_t size, int32_t blocked);
/* Writes 1 for each wall tile and 0 for each open one, row by row from the top. mf_info gives the columns and
 * rows. */
MF_API mf_status mf_read_walls(mf_sim* sim, uint8_t* blocked, size_t capacity, size_t* count);
/* Lays a terrain of the scene on these tiles, by its name. With "none" or null, they are left with none. Walls
 * stay. */
MF_API mf_status mf_set_terrain(mf_sim* sim, const mf_tile* tiles, size_t size, const char* name);
/* Writes a number for each tile, as mf_read_walls does: 0 for no terrain, and n for the nth name that
 * mf_read_terrain_names gives. */
MF_API mf_status mf_read_terrain(mf_sim* sim, uint8_t* terrains, size_t capacity, size_t* count);
/* The names stay valid until the next call that changes the simulation. */
MF_API mf_status mf_read_terrain_names(mf_sim* sim, const char** names, size_t capacity, size_t* count);
/* Writes the tiles that a snake or food lies on, starting with the snake's head. There are at most 5000. */
MF_API mf_status mf_read_gizmo_tiles(mf_sim* sim, uint64_t id, mf_tile* tiles, size_t capacity, size_t* count);

/* These write up to `capacity` items, and set *count to how many they wrote. mf_info says how many there are.
 */
MF_API mf_status mf_read_gizmos(mf_sim* sim, mf_gizmo* gizmos, size_t capacity, size_t* count);
/* The particles come in no fixed order. */
MF_API mf_status mf_read_particles(mf_sim* sim, mf_particle* particles, size_t capacity, size_t* count);
/* Only those in the rectangle, at positions inside it. The time goes with their number, and not with the
 * world's. */
MF_API mf_status mf_read_particles_in(mf_sim* sim, const mf_rect* rect, mf_particle* particles, size_t capacity,
                                      size_t* count);
/* Removes the oldest events from a queue that keeps the latest 4096. */
MF_API mf_status mf_read_events(mf_sim* sim, mf_event* events, size_t capacity, size_t* count);

/* A call with a disc reaches only what the disc's centre can see, and from inside a wall that is nothing. */

/* Adds particles at random points of the disc, even past the ruleset's limit. */
MF_API mf_status mf_add_particles(mf_sim* sim, const mf_disc* disc, size_t count);
/* `xy` holds an x and a y for each of the `count` particles. */
MF_API mf_status mf_add_particles_at(mf_sim* sim, const double* xy, size_t count, int32_t polarity);

/* mf_count counts the particles in a disc, and mf_spend removes some. Neither waits for a step. */
MF_API mf_status mf_count(mf_sim* sim, const mf_disc* disc, size_t* count);
MF_API mf_status mf_spend(mf_sim* sim, const mf_cost* cost, size_t* got);
/* mf_spend, which also writes the particles that it took, the nearest first. `taken` has room for cost->most.
 */
MF_API mf_status mf_spend_particles(mf_sim* sim, const mf_cost* cost, mf_particle* taken, size_t* got);
/* These give the same results as `size` calls of mf_count or mf_spend in turn, but wait for a GPU only once. */
MF_API mf_status mf_count_many(mf_sim* sim, const mf_disc* discs, size_t size, size_t* counts);
MF_API mf_status mf_spend_many(mf_sim* sim, const mf_cost* costs, size_t size, size_t* got);

/* Counts the particles in each cell of a grid over the world, row by row from the top. The grid has from 1 to
 * 4096 columns and rows. */
MF_API mf_status mf_density(mf_sim* sim, size_t columns, size_t rows, int32_t polarity, float* cells);

/* The same for a grid over a rectangle, whose polarity says which particles count. */
MF_API mf_status mf_density_in(mf_sim* sim, const mf_rect* rect, size_t columns, size_t rows, float* cells);
/* The density at the disc's centre, smoothed over its radius, which should hold ten particles or more. Walls
 * and edges do not lower it. */
MF_API mf_status mf_get_level(mf_sim* sim, const mf_disc* disc, mf_level* level);
/* Finds the spot in the disc that has the most particles within `spot_radius`, and gives the level there. With
 * none in sight, it gives the centre. */
MF_API mf_status mf_find_richest(mf_sim* sim, const mf_disc* disc, double spot_radius, mf_level* spot);

/* Gives the whole state as the bytes of a .mfsave file. They stay valid until the next mf_save or mf_destroy.
 */
MF_API mf_status mf_save(mf_sim* sim, const void** bytes, size_t* size);
/* If the GPU has failed, this moves the simulation to the cpu engine. */
MF_API mf_status mf_restore(mf_sim* sim, const void* bytes, size_t size);
/* A fingerprint of the whole state. On one engine and device, two simulations with equal hashes go on alike. */
MF_API mf_status mf_hash(mf_sim* sim, uint64_t* hash);

#ifdef __cplusplus
}
#endif

#endif
