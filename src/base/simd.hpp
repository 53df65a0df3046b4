#pragma once

/// Builds a function for each width of SIMD, where the loader can choose among them. Every build gives the same
/// results, as long as its library is compiled with -ffp-contract=off.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__)
#define THAW_WIDE_SIMD [[gnu::target_clones("avx512f", "avx2", "default")]]
#else
#define THAW_WIDE_SIMD
#endif
