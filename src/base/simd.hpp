#pragma once

/// Marks a function whose loops the compiler turns into SIMD code. Where the loader can choose between builds of a
/// function, it gets one for each width of vector. All give the same results, under -ffp-contract=off.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define THAW_WIDE_SIMD [[gnu::target_clones("avx512f", "avx2", "default"), gnu::flatten]]
#else
#define THAW_WIDE_SIMD
#endif
