#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

namespace reins {

/// A vocabulary as a hash table that is read where it lies, so that there is nothing to load. The build packs
/// it (resources/tokenizers) as 32-bit words: the number of tokens, the slots, where each token starts and
/// the last one ends, and then the tokens' bytes. A slot holds part of a hash and a rank, or `none`.
class RankTable
{
public:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
    static constexpr std::uint32_t rankMask = (1U << 18U) - 1;
    static constexpr std::size_t slotsPerToken = 2;

    explicit RankTable(const std::uint32_t *words)
        : m_slots(words + 1, words[0] * slotsPerToken)
        , m_starts(m_slots.data() + m_slots.size(), words[0] + 1)
        , m_bytes(reinterpret_cast<const char *>(m_starts.data() + m_starts.size()))
    {
    }

    struct Probe
    {
        std::size_t slot;
        std::uint32_t tag;
    };

    /// Where the search for a token starts, and the bits that its slot carries above the rank.
    static Probe probeFor(std::string_view token, std::size_t slotCount)
    {
        std::uint64_t hash = token.size();
        for (const char byte : token)
            hash = (hash ^ static_cast<unsigned char>(byte)) * 0x9E3779B97F4A7C15ULL;
        return {.slot = ((hash >> 32U) * slotCount) >> 32U,
                .tag = static_cast<std::uint32_t>(hash) & ~rankMask};
    }

    [[nodiscard]] std::uint32_t rankOf(std::string_view token) const
    {
        auto [slot, tag] = probeFor(token, m_slots.size());
        for (; m_slots[slot] != none; slot = slot + 1 < m_slots.size() ? slot + 1 : 0) {
            const std::uint32_t rank = m_slots[slot] ^ tag;
            if (rank <= rankMask
                && std::string_view(m_bytes + m_starts[rank], m_bytes + m_starts[rank + 1]) == token)
                return rank;
        }
        return none;
    }

private:
    std::span<const std::uint32_t> m_slots;
    std::span<const std::uint32_t> m_starts;
    const char *m_bytes;
};

} // namespace reins
