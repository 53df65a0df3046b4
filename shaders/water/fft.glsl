// A Fourier transform of SIZE points, shared by THREADS threads that each keep HELD of them in registers: thread t
// holds points t, t + THREADS, t + 2 THREADS... before and after. They trade points once, through the line's own
// texels: on a software renderer, shared memory is several times slower than that.
#pragma option SIZE 256 512 1024
#pragma option ROWS
#include "common/math.glsl"

#define LINES 4
#if SIZE == 256
#define HELD 16
#else
#define HELD 32
#endif
#define THREADS (SIZE / HELD)

// Written out by macros, because an array stays in registers only if every index is a constant.
#define EACH4(f, i) f(i); f(i + 1); f(i + 2); f(i + 3)
#define EACH16(f, i) EACH4(f, i); EACH4(f, i + 4); EACH4(f, i + 8); EACH4(f, i + 12)
#if HELD == 16
#define EACH(f) EACH16(f, 0)
#define EACH_PAIR(f) EACH4(f, 0); EACH4(f, 4)
#else
#define EACH(f) EACH16(f, 0); EACH16(f, 16)
#define EACH_PAIR(f) EACH16(f, 0)
#endif

#if ROWS
layout(local_size_x = THREADS, local_size_y = LINES) in;
#define ORIENT(v) (v).xy
#else
layout(local_size_x = LINES, local_size_y = THREADS) in;
#define ORIENT(v) (v).yx
#endif
#define THREAD int(ORIENT(gl_LocalInvocationID).x)
#define TEXEL(point) ORIENT(ivec2(point, ORIENT(gl_LocalInvocationID).y + gl_WorkGroupID.x * LINES + ROWS * uWetRows.x))
#define HELD_TEXEL(i) TEXEL(THREAD + (i) * THREADS)

layout(rg32f) uniform coherent restrict image2D uField;
uniform ivec2 uWetRows;  // The first, and the one after the last. Only these rows are transformed.
vec2 held[HELD];

// cos(i pi / 16).
const float kCosine[17] = {1.0, 0.98078528, 0.92387953, 0.83146961, 0.70710678, 0.55557023, 0.38268343, 0.19509032, 0.0,
                           -0.19509032, -0.38268343, -0.55557023, -0.70710678, -0.83146961, -0.92387953, -0.98078528, -1.0};

vec2 times(vec2 a, vec2 b) { return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

// Index i of a transform of n points lands at its bit-reversed place.
#define REVERSED(i, n) ((((i) & 1) << 4 | ((i) & 2) << 2 | ((i) & 4) | ((i) & 8) >> 2 | ((i) & 16) >> 4) * (n) / 32)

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

void transformSixteens() {
  EACH_PAIR(SPAN8);
  EACH_PAIR(SPAN4);
  EACH_PAIR(SPAN2);
  EACH_PAIR(SPAN1);
}

// Every thread of the group must call it. It leaves the line's texels undefined.
void transform() {
#if HELD == 32
  EACH_PAIR(SPAN16);
#endif
  transformSixteens();

  float angle = -2.0 * kPi * float(THREAD) / float(SIZE);
  vec2 turn = normalize(vec2(cos(angle), sin(angle)));
  vec2 twiddle = vec2(1.0, 0.0);
#define GIVE(i) imageStore(uField, HELD_TEXEL(i), times(held[REVERSED(i, HELD)], twiddle).xyxy); twiddle = times(twiddle, turn)
  EACH(GIVE);
  groupMemoryBarrier();
  barrier();
#define TAKE(i) held[i] = imageLoad(uField, TEXEL((THREAD + (i) / THREADS * THREADS) * THREADS + (i) % THREADS)).xy
  EACH(TAKE);
  groupMemoryBarrier();
  barrier();

#if THREADS == 32
  EACH_PAIR(SPAN16);
#endif
  transformSixteens();
  vec2 shuffled[HELD] = held;
#define SORT(i) held[i] = shuffled[(i) % (HELD / THREADS) * THREADS + REVERSED((i) / (HELD / THREADS), THREADS)]
  EACH(SORT);
}
