#pragma once

// The instruction sets that the kernels are compiled for: SSE2, which every x86-64 machine has, AVX2 and
// AVX-512. Highway's others would add build time and no speed. Include this before any Highway header.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)
