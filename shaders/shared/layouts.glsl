// Constants and structs that the CPU and the GPU both read. Structs hold only 4-, 8- and 16-byte members and
// fill whole multiples of 16 bytes, so that std140, std430 and C++ agree on them.

const uint mostPolarities = 16u; // as a polarity, it stands for none
const uint everyPolarity = 0xffffu; // a bit for each
const uint mostTerrains = 40u;
const uint groupSize = 256u;
const uint cellsPerRun = 8u;          // the cells whose particles count as close when clumping is measured
const uint candidatesPerPass = 4096u; // bounds the loops of one invocation, and so the time of one dispatch
const uint tilesPerPass = 64u;        // the same bound for all pairs, in tiles of groupSize particles
const uint placesPerLooker = 4u;
const uint longestGpuLine = 2048u;    // two mesh lines of this many complex numbers fill 32 KiB
const uint gpuLineStep = 512u;
const uint kernelBlock = 16u;         // mesh rows stored side by side; every mesh size is a multiple of it
const uint splatSteps = 8u; // a particle is drawn into the density image at eighths of a texel
const float partnerReachGrowth = 2.0f;
const float flowSteps = 4096.0f; // a patch sums velocities in these fractions of the speed limit
const uint annihilatedFate = 0u;
const uint metFate = 1u;
const uint expiredFate = 2u;
const uint reactions = 3u; // the fates above
const uint erasedFate = 3u;
const uint takenFate = 4u;
const uint fates = 5u;
const uint sampleSize = 64u; // of the particles that meet one fate in one step
const uint comparisonsPerTally = 2u; // by their sizes
const uint nobody = 0xffffffffu;

const uint tilesPerBlock = 16u;   // on a side
const uint jointBit = 0x80000000u; // of an occluder that is a diagonal joint
const float opaqueChord = 0.98f;   // in tiles: a push that passes through this much wall is gone
const float grazingChord = 0.002f; // a line that cuts less wall than this still counts as clear
const float buriedWeight = 200.0f;
const float eyeMargin = 1e-4f;     // in tiles: keeps an eye off the borders of its own
const uint longestExit = 64u;      // in tiles: how far a buried particle looks for an open one
const uint nodesPerChunk = 16u;
const uint partlySeenBit = 0x80000000u; // of a chunk of nodes

// What a cell of the walls' views holds, if it has no patch of its own.
const uint unknownView = 0u;
const uint awayFromWalls = 1u;
const uint clearView = 2u;
const uint buriedView = 3u;

const uint wallGapsPerTile = 256u; // a particle rests between half and one such gap from a wall
const uint longestStepNudge = 128u; // in steps of a place, on each axis

// Options of the pair loop.
const uint withoutSlope = 1u;
const uint withCore = 2u;
const uint coupled = 4u; // some pair's coupling is not 1
const uint withCutoff = 8u;
const uint lessSmoothPart = 16u; // leave out what the mesh supplies
const uint withFade = 32u;
const uint fullPrecision = 64u;
const uint fittedNearPart = 128u; // what the mesh does not supply is a polynomial
const uint amongWalls = 4096u;    // of the other shaders: without it, they leave out all that walls and edges need
const uint formulaUnit = 65536u;  // times the number of the force law's formula
const uint longerLine = 256u;     // each gives the Fourier shaders room for gpuLineStep more numbers

// The force law and the core, as shares of the full strength. Lengths are in steps of a place's x coordinate.
struct PairLaw {
    vec4 forceTerms; // the coefficients of smoothLawAt, or of fittedNearAt
    vec2 slopeTerms;
    float aspect;     // a step in y, in steps of x
    float decay;      // -log2(e) / range
    float range;
    float falloff;
    float inverseCutoff;
    float padding;
    vec4 tent; // its steepness; that times the core; that times the range
    vec4 core; // its force; that over its radius; its slope
    vec4 edges; // squared distances: where the tent's slope begins and ends, and where the core's ends
};

// One row of the table of polarities.
struct PolarityTerms {
    mat4 couplings;      // the factor on the law's force from each polarity, column by column
    mat4 planeCouplings; // the same from each plane of the mesh
    uvec4 meets;         // what it becomes on meeting each polarity, a byte each
    uint partners;       // a bit for each polarity that it can meet
    uint becomes;
    uint expiry; // the chance of that in one step, in 2^-31
    uint plane;  // the mesh's plane that holds it
    float slopeOffset; // makes the slope that a particle gives itself come to 1
    float padding0;
    vec2 padding1;
};

struct Motion {
    vec2 turnsPerSpeed; // timestep / the world's size
    float strength;
    float crowdPerSlope; // 0 with crowding off
    float keep;
    float gain;
    float maxSpeed;
    float padding;
};

struct Grid {
    uvec2 cells;
    vec2 unit; // world units per step of a place
};

// A pull, strength * d / max(r, core)^(falloff + 1); or a stream, strength * direction inside a rectangle.
struct ForceFieldTerms {
    uvec2 centre;
    float strength;
    uint isStream;
    float coreSquared;
    float exponent; // -(falloff + 1) / 2
    vec2 direction;
    vec2 halfSize; // along the direction, and across it
    uint accepts;  // a bit for each polarity that feels it
    uint throughWalls;
};

struct WallGrid {
    uvec2 tiles;  // 0 with neither walls nor edges
    uvec2 refuge; // an open tile, or `nobody` twice if there is none
    uint bounded; // whether the world has edges
    uint solid;   // whether any tile is blocked
    uvec2 padding;
};

// How the pushes beside walls are summed.
struct SightTerms {
    PairLaw whole; // the law, as far as the reach
    PairLaw near;  // what is summed pair by pair
    uvec2 cells;   // of the views
    uvec2 nodes;   // 0 if everything is summed pair by pair
    uvec2 stencil; // how many nodes each sees to either side
    float reach;
    float cutoff;
    float drag;
    float clearNear; // the near part's share of a clear view
    uint window;     // the candidates of one pass
    float clearWhole;
};

// Where each part begins in the GPU's buffer of tile words. The walls' bits come first.
struct TileParts {
    uint occluders;
    uint terrain;
    uint views;
    uint nearViews;
    uint nodeSights;
    uint stencil;
    uvec2 padding;
};

struct TerrainTerms {
    float flow;
    uint deaths; // the chance of each particle in one step, in 2^-31
    uvec2 padding;
};

struct Reach {
    uvec2 centre;
    float radiusSquared;
    uint accepts; // a bit for each polarity
    uint quota;
    uint minimum;
    uint throughWalls;
    uint padding;
};

// What the GPU found for one Reach. Each sample of a fate follows in the same form, as a place, a polarity and a reach.
struct Tally {
    uint found[mostPolarities];
    uvec2 nearestPlace;
    uint offered;
    uint nearestDistance; // complemented, like nearestId, so that a cleared tally means none
    uint nearestId;
    uint nearestIdHigh;
    uint polarity;
    uint reach;
};

struct Totals {
    uvec2 closePairs; // low word, high word
    uint offers;
    uint mostCandidates; // of any one invocation; tells how many passes the step needs
    uint sampled[fates]; // how many were offered to each sample
    uint sorted;         // the particles that the sort found
    uint unsound;        // the particles whose velocity is not a number
    uint padding[21];
    uint withered[mostPolarities]; // deleted by terrain
    uint left[reactions * mostPolarities]; // by fate, and then by polarity
    uint entered[reactions * mostPolarities];
};

// One particle's sums from the solver, beside the same sums over all pairs. Both are at strength 1.
struct Comparison {
    vec2 push;
    vec2 exactPush;
    float slope;
    float exactSlope;
    float squares; // the sum of the squares of its pairs' pushes
    uint slot;
    float hiddenLoad; // its load, times the share of its view that is hidden
    uint besideWalls;
    uvec2 padding;
};

// The part of a particle that neighbours never read.
struct Body {
    vec2 velocity;
    uvec2 tag; // the low and the high word of its id, with its polarity in the top byte
};

struct Sums {
    vec2 push; // at strength 1
    float slope;
    uint partner; // the slot of the nearest particle that it can meet
};

struct Offer {
    uint taker;
    uint slot;
    float distanceSquared;
};

struct StepConstants {
    PairLaw law;
    Motion motion;
    Grid grid;
    uvec2 mesh;
    float cutoff;
    uint firstReach; // the bits of the float: how far the first round of the search for partners looks
    uvec4 reachEnds; // where the erasers, takers, counters and seekers end in the list of reaches
    uint slots;      // before compaction
    uint count;      // after it
    uint forceFields;
    uint passes;
    WallGrid walls;
    uint sampling; // whether losses are sampled
    uint nudgeKey; // 0 in a step that nudges no particles
    uint chanceKey;
    uint meetingChance; // in 2^-31
    uint planes;        // of the mesh
    uint tableSize;     // how many polarities there are
    uvec2 terrainTiles; // 0 with no terrain
    PolarityTerms polarities[mostPolarities];
    TerrainTerms terrains[mostTerrains + 1u]; // the first is for tiles that have none
    SightTerms sight;
    TileParts parts;
};

SHARED bool has(uint options, uint option) {
    return (options & option) != 0u;
}
