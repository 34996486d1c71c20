#pragma once

#include <optional>
#include <utility>

namespace reins {

/// Keeps the latest result of a pure function, for work whose input seldom changes from step to step.
template <typename Key, typename Value>
class Memo
{
public:
    template <typename Function>
    Value get(const Key &key, const Function &compute)
    {
        if (!m_latest || m_latest->first != key)
            m_latest.emplace(key, compute());
        return m_latest->second;
    }

private:
    std::optional<std::pair<Key, Value>> m_latest;
};

} // namespace reins
