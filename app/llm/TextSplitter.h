#pragma once

#include <string_view>
#include <vector>

namespace reins {

/// Cuts valid UTF-8 into the pieces that tiktoken's patterns match; no token crosses from one to the next.
/// It is written out, not a regular expression, so that it is fast and linear on any text.
class TextSplitter
{
public:
    explicit TextSplitter(std::string_view text);

    /// The end of the piece that starts at a position.
    [[nodiscard]] std::size_t cl100kPieceEnd(std::size_t start) const;
    [[nodiscard]] std::size_t o200kPieceEnd(std::size_t start) const;

private:
    [[nodiscard]] bool is(std::size_t position, unsigned kinds) const;
    [[nodiscard]] std::size_t next(std::size_t position) const;
    [[nodiscard]] std::size_t skip(std::size_t position, unsigned kinds) const;

    // These give `start` when there is no match.
    [[nodiscard]] std::size_t afterLast(std::size_t start, std::size_t end, unsigned kinds) const;
    [[nodiscard]] std::size_t contractionEnd(std::size_t start) const;
    [[nodiscard]] std::size_t lowerWordEnd(std::size_t start) const;
    [[nodiscard]] std::size_t casedWordEnd(std::size_t start) const;
    [[nodiscard]] std::size_t numberOrSymbolsEnd(std::size_t start, std::string_view trailers) const;
    [[nodiscard]] std::size_t blanksEnd(std::size_t start) const;

    std::string_view m_text;
    /// For each byte, the kind of the character that it is part of, and then 0.
    std::vector<unsigned char> m_kinds;
};

} // namespace reins
