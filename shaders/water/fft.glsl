// A Fourier transform of SIZE points, shared by THREADS threads that each keep HELD of them in registers: thread t
// holds points t, t + THREADS, t + 2 THREADS... before and after. They trade through shared memory only once.
#pragma option SIZE 256 512 1024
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

vec2 held[HELD];
shared vec2 traded[SIZE * LINES];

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

// Skewed, so that neither giving nor taking piles onto one memory bank.
#define SLOT(row, column) (((row) * THREADS + (((row) + (column)) & (THREADS - 1))) * LINES + line)

// Every thread of the group must call it, with a barrier between calls.
void transform(int line, int thread) {
#if HELD == 32
  EACH_PAIR(SPAN16);
#endif
  transformSixteens();

  float angle = -2.0 * kPi * float(thread) / float(SIZE);
  vec2 turn = normalize(vec2(cos(angle), sin(angle)));
  vec2 twiddle = vec2(1.0, 0.0);
#define GIVE(i) traded[SLOT(i, thread)] = times(held[REVERSED(i, HELD)], twiddle); twiddle = times(twiddle, turn)
  EACH(GIVE);
  barrier();
#define TAKE(i) held[i] = traded[SLOT(thread + (i) / THREADS * THREADS, (i) % THREADS)]
  EACH(TAKE);

#if THREADS == 32
  EACH_PAIR(SPAN16);
#endif
  transformSixteens();
  vec2 shuffled[HELD] = held;
#define SORT(i) held[i] = shuffled[(i) % (HELD / THREADS) * THREADS + REVERSED((i) / (HELD / THREADS), THREADS)]
  EACH(SORT);
}
