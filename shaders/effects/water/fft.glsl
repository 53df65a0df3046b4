// A Fourier transform of 256, 512 or 1024 points, shared by 8, 16 or 32 threads that each keep 32 of them in registers:
// thread t holds points t, t + THREADS, t + 2 THREADS... before and after. They trade points once, through the line's
// own texels. The macros are written for that count of points, and for groups of 128 threads.
#pragma option THREAD_BITS 3 4 5
#pragma option ROWS 0 1 2 3
#include "effects/water/constants.glsl"
#include "effects/water/solver.glsl"

layout(local_size_x = kFftGroupThreads) in;
layout(rg32f) uniform coherent restrict image2D uField;
#if ROWS
const bool kRows = true;  // The lines are rows, or else columns.
#else
const bool kRows = false;
#endif
uniform ivec2 uWetRows;  // The first, and the one after the last. Only these rows are transformed.

#define THREADS (1 << THREAD_BITS)
#define LINES (kFftGroupThreads >> THREAD_BITS)

// Neighbouring invocations work on neighbouring texels.
int local = int(gl_LocalInvocationID.x);
int thread = kRows ? local & (THREADS - 1) : local >> (7 - THREAD_BITS);
int line = int(gl_WorkGroupID.x) * LINES + (kRows ? (local >> THREAD_BITS) + uWetRows.x : local & (LINES - 1));

ivec2 texelAt(int point) { return kRows ? ivec2(point, line) : ivec2(line, point); }
#define HELD_TEXEL(i) texelAt(thread + (i) * THREADS)

// Written out by macros, because an array stays in registers only if every index is a constant.
#define EACH4(f, i) f(i); f(i + 1); f(i + 2); f(i + 3)
#define EACH16(f, i) EACH4(f, i); EACH4(f, i + 4); EACH4(f, i + 8); EACH4(f, i + 12)
#define EACH(f) EACH16(f, 0); EACH16(f, 16)
#define EACH_PAIR(f) EACH16(f, 0)

vec2 held[32];

// cos(i pi / 16).
const float kCosine[17] = {1.0, 0.98078528, 0.92387953, 0.83146961, 0.70710678, 0.55557023, 0.38268343, 0.19509032, 0.0,
                           -0.19509032, -0.38268343, -0.55557023, -0.70710678, -0.83146961, -0.92387953, -0.98078528, -1.0};

// Index i of a transform lands at its bit-reversed place.
#define REVERSED(i) (((i) & 1) << 4 | ((i) & 2) << 2 | ((i) & 4) | ((i) & 8) >> 2 | ((i) & 16) >> 4)

#define LOW(pair, span) ((pair) / (span) * 2 * (span) + (pair) % (span))
#define ANGLE(pair, span) ((pair) % (span) * 16 / (span))
#define BUTTERFLY(pair, span) butterfly(held[LOW(pair, span)], held[LOW(pair, span) + span], \
    vec2(kCosine[ANGLE(pair, span)], -kCosine[abs(8 - ANGLE(pair, span))]))
#define SPAN16(pair) BUTTERFLY(pair, 16)
#define SPAN8(pair) BUTTERFLY(pair, 8)
#define SPAN4(pair) BUTTERFLY(pair, 4)
#define SPAN2(pair) BUTTERFLY(pair, 2)
#define SPAN1(pair) BUTTERFLY(pair, 1)

void butterfly(inout vec2 a, inout vec2 b, vec2 twiddle) {
  vec2 difference = a - b;
  a += b;
  b = times(difference, twiddle);
}

// Transforms each run of `points` held points: 8, 16 or 32.
void transformHeld(int points) {
  if (points == 32) { EACH_PAIR(SPAN16); }
  if (points >= 16) { EACH_PAIR(SPAN8); }
  EACH_PAIR(SPAN4);
  EACH_PAIR(SPAN2);
  EACH_PAIR(SPAN1);
  vec2 shuffled[32] = held;
#define SORT(i) held[i] = shuffled[REVERSED(i)]
  EACH(SORT);
}

// Every thread of the group must call it. It leaves the line's texels undefined.
void transform() {
  transformHeld(32);

  float angle = -2.0 * kPi * float(thread) / float(32 * THREADS);
  vec2 turn = normalize(vec2(cos(angle), sin(angle)));
  vec2 twiddle = vec2(1.0, 0.0);
#define GIVE(i) imageStore(uField, HELD_TEXEL(i), times(held[i], twiddle).xyxy); twiddle = times(twiddle, turn)
  EACH(GIVE);
  groupMemoryBarrier();
  barrier();
#define TAKE(i) held[i] = imageLoad(uField, texelAt((thread + (REVERSED(i) * THREADS & 31)) * THREADS + ((i) & (THREADS - 1)))).xy
  EACH(TAKE);
  groupMemoryBarrier();
  barrier();

  transformHeld(THREADS);
}
