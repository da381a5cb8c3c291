#pragma once

// The instruction sets that the kernels are compiled for. On x86-64: SSE2, which every machine has, AVX2 and
// AVX-512; Highway's others would add build time and no speed. Elsewhere: the compiler's baseline, which on
// Arm is NEON. Include this before any Highway header.
#ifdef __x86_64__
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)
#else
#define HWY_COMPILE_ONLY_STATIC
#endif
