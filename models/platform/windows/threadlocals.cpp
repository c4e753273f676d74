#include <cxxabi.h>

namespace {

/// When a thread ends, MinGW's GCC frees its thread-local variables and calls their destructors, in the order in which
/// the process first needed the two. This puts the destructors first, which would otherwise read freed memory.
[[gnu::constructor(101)]] void destroyThreadLocalsBeforeFreeingThem()
{
    abi::__cxa_thread_atexit([](void *) {}, nullptr, nullptr);
}

} // namespace
