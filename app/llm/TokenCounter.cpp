#include "llm/TokenCounter.h"

#include "chat/Chat.h"
#include "llm/RankTable.h"
#include "llm/TextSplitter.h"

#include <algorithm>

// Linked in by resources/tokenizers, with a length that only the tables themselves tell.
// NOLINTBEGIN(modernize-avoid-c-arrays)
extern "C" const std::uint32_t reins_cl100k_base[];
extern "C" const std::uint32_t reins_o200k_base[];
// NOLINTEND(modernize-avoid-c-arrays)

namespace reins {
namespace {

/// Byte-pair encoding: the two neighbours whose joined bytes rank lowest are joined, the leftmost first,
/// until no two make a token. A heap of candidates keeps a very long piece from taking quadratic time.
class PairMerger
{
public:
    explicit PairMerger(const std::uint32_t *table)
        : m_ranks(table)
    {
    }

    int count(std::string_view piece)
    {
        if (piece.size() == 1 || m_ranks.rankOf(piece) != RankTable::none)
            return 1;
        m_piece = piece;
        const auto size = static_cast<std::uint32_t>(piece.size());
        m_parts.resize(size);
        for (std::uint32_t i = 0; i < size; ++i)
            m_parts[i] = {.previous = i - 1, .end = i + 1};
        for (std::uint32_t i = 0; i < size; ++i)
            rankPairAt(i);

        auto tokens = static_cast<int>(size);
        while (!m_candidates.empty()) {
            std::ranges::pop_heap(m_candidates, std::greater());
            const std::uint64_t candidate = m_candidates.back();
            m_candidates.pop_back();
            const auto start = static_cast<std::uint32_t>(candidate);
            if (m_parts[start].pairRank == candidate >> 32U) {
                joinAt(start);
                --tokens;
            }
        }
        return tokens;
    }

private:
    struct Part
    {
        std::uint32_t previous = 0;
        std::uint32_t end = 0;
        /// Of this part joined to the next. A candidate with another rank is out of date.
        std::uint32_t pairRank = RankTable::none;
    };

    void rankPairAt(std::uint32_t start)
    {
        Part &part = m_parts[start];
        part.pairRank = part.end < m_piece.size()
                            ? m_ranks.rankOf(m_piece.substr(start, m_parts[part.end].end - start))
                            : RankTable::none;
        if (part.pairRank == RankTable::none)
            return;
        m_candidates.push_back((std::uint64_t{part.pairRank} << 32U) | start);
        std::ranges::push_heap(m_candidates, std::greater());
    }

    void joinAt(std::uint32_t start)
    {
        Part &part = m_parts[start];
        m_parts[part.end].pairRank = RankTable::none;
        part.end = m_parts[part.end].end;
        if (part.end < m_piece.size())
            m_parts[part.end].previous = start;
        rankPairAt(start);
        if (start > 0)
            rankPairAt(part.previous);
    }

    RankTable m_ranks;
    std::string_view m_piece;
    /// Indexed by the byte at which a part starts.
    std::vector<Part> m_parts;
    /// A rank in the high half and a start in the low half.
    std::vector<std::uint64_t> m_candidates;
};

template <auto pieceEnd>
int countPieces(const std::uint32_t *table, const QString &text)
{
    const QByteArray utf8 = text.toUtf8();
    const std::string_view bytes(utf8.constData(), static_cast<std::size_t>(utf8.size()));
    const TextSplitter splitter(bytes);
    PairMerger merger(table);
    int tokens = 0;
    for (std::size_t start = 0; start < bytes.size();) {
        const std::size_t end = (splitter.*pieceEnd)(start);
        tokens += merger.count(bytes.substr(start, end - start));
        start = end;
    }
    return tokens;
}

/// In hundredths of a token. Many open models spend a token on each digit, and a change from digits to
/// letters or to capitals, as in a hash, starts a new token.
int estimatedWeight(QChar character, QChar previous)
{
    if (character.unicode() >= 0x800)
        return character.isSurrogate() ? 150 : 130;
    if (character.unicode() >= 0x80)
        return 75;
    if (character.isLower())
        return previous.isDigit() ? 100 : 24;
    if (character.isUpper())
        return previous.isLower() || previous.isDigit() ? 130 : 55;
    if (character == u' ')
        return 12;
    return character.isDigit() ? 100 : 75;
}

int estimateTokens(const QString &text)
{
    qint64 hundredths = 0;
    QChar previous;
    for (const QChar character : text) {
        hundredths += estimatedWeight(character, previous);
        previous = character;
    }
    return static_cast<int>((hundredths + 99) / 100);
}

} // namespace

int countTokens(const QString &encoding, const QString &text)
{
    if (encoding == "o200k_base")
        return countPieces<&TextSplitter::o200kPieceEnd>(reins_o200k_base, text);
    if (encoding == "cl100k_base")
        return countPieces<&TextSplitter::cl100kPieceEnd>(reins_cl100k_base, text);
    return estimateTokens(text);
}

bool countsExactly(const QString &encoding)
{
    return encoding == "o200k_base" || encoding == "cl100k_base";
}

} // namespace reins
