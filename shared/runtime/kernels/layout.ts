// What the kernels and their callers agree on. AssemblyScript compiles this file too. Sizes and offsets are in bytes.

/** Two f64 arguments. They pass through memory, since V8 may allocate to pass a fraction in a call. */
export const NUMBERS = 1024;
/** Where the stores of a lane that has no work go. */
export const SPARE = 1088;
/** A transform's worth of zeros. */
export const ZEROS = 1152;
export const FIRST_BLOCK = 1216;

/** Channels are laid out in groups of eight: all their x, then all their y, and so on. */
export const LANES = 8;

/** A group of an uncompressed sample: four components of eight f32. */
export const ROW_GROUP = 128;

/** What a compressed clip's group knows of its channels. */
export const GROUP_SIZE = 768;
/** f64[4][8]. */
export const GROUP_MINIMUMS = 0;
/** f64[8]. */
export const GROUP_STEPS = 256;
/** i32[8]: the address that each lane writes to. */
export const GROUP_TARGETS = 320;
/** Eight records, by channel. */
export const GROUP_CHANNELS = 384;

export const CHANNEL_SIZE = 48;
/** The addresses of its key masks, and of the bit at which each block of its keys starts. */
export const CHANNEL_MASKS = 0;
export const CHANNEL_STARTS = 4;
export const CHANNEL_KEY_BITS = 8;
/** For each component, its first bit in a key and then a mask of its size. */
export const CHANNEL_COMPONENTS = 16;

/** What every cursor keeps of a group: the two keys around its place, as they are stored. */
export const KEYS_SIZE = 320;
/** i32[8]: the keys' sample numbers, or −1. */
export const KEYS_FIRST_SAMPLES = 0;
export const KEYS_LAST_SAMPLES = 32;
/** i32[4][8]. */
export const KEYS_FIRST = 64;
export const KEYS_LAST = 192;

/** What a cursor that is not compact also keeps of a group: f64[4][8] of first keys, then of changes per sample. */
export const LINES_SIZE = 512;
export const LINES_SLOPES = 256;

/** A blend's running sums for two bones: eleven f64x2, of the transform and the total weight. */
export const SUMS_SIZE = 176;

/** A pair of bones to compose. For each: its transform's offset in a pose, and its parent's matrix and its own. */
export const STEP_SIZE = 80;
/** f64[3][2]: their translations at rest. */
export const STEP_TRANSLATIONS = 32;
