#pragma once

#include <memory>

namespace reins {

/// Calls a function of libgit2 that makes an object. Null if it fails.
template <typename T, typename Make, typename... Arguments>
std::shared_ptr<T> gitObject(void (*release)(T *), Make make, Arguments... arguments)
{
    T *object = nullptr;
    return make(&object, arguments...) == 0 ? std::shared_ptr<T>(object, release) : nullptr;
}

} // namespace reins
