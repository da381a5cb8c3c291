#pragma once

// On x86, compiles a function twice, with and without AVX2, and lets the loader pick by the processor. Under
// ThreadSanitizer there is one copy, since the loader's choice runs before the sanitizer starts, and crashes.
#if defined(__SANITIZE_THREAD__) || !defined(__x86_64__)
#define ARGMINE_AVX2_CLONE
#else
#define ARGMINE_AVX2_CLONE [[gnu::target_clones("avx2", "default")]]
#endif
