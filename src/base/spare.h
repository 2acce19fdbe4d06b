/* Tells AddressSanitizer which part of a growing allocation is spare, so that reading past the end
 * of a vector or a buffer is caught even where it has room left. Other builds ignore it. */
#ifndef LECTERN_BASE_SPARE_H
#define LECTERN_BASE_SPARE_H

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define ADDRESSES_ARE_CHECKED 1
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) && !defined(ADDRESSES_ARE_CHECKED)
#define ADDRESSES_ARE_CHECKED 1
#endif

#ifdef ADDRESSES_ARE_CHECKED
#include <sanitizer/asan_interface.h>
#define SPARE_FORBID(memory, size) __asan_poison_memory_region((memory), (size))
#define SPARE_ALLOW(memory, size) __asan_unpoison_memory_region((memory), (size))
#else
#define ADDRESSES_ARE_CHECKED 0
#define SPARE_FORBID(memory, size) ((void)0)
#define SPARE_ALLOW(memory, size) ((void)0)
#endif

#endif
