#include "llm/TextSplitter.h"

#include <QChar>

#include <algorithm>
#include <array>
#include <bit>

namespace reins {

namespace glyph {
constexpr unsigned upper = 1;
constexpr unsigned lower = 2;
constexpr unsigned caseless = 4;
constexpr unsigned mark = 8;
constexpr unsigned number = 16;
constexpr unsigned space = 32;
constexpr unsigned newline = 64;
constexpr unsigned other = 128;

constexpr unsigned letter = upper | lower | caseless;
constexpr unsigned eitherCase = caseless | mark;
constexpr unsigned symbol = mark | other;
constexpr unsigned blank = space | newline;
constexpr unsigned wordPrefix = symbol | space;

static unsigned char kindOf(char32_t character)
{
    switch (QChar::category(character)) {
    case QChar::Letter_Uppercase:
    case QChar::Letter_Titlecase:
        return upper;
    case QChar::Letter_Lowercase:
        return lower;
    case QChar::Letter_Modifier:
    case QChar::Letter_Other:
        return caseless;
    case QChar::Mark_NonSpacing:
    case QChar::Mark_SpacingCombining:
    case QChar::Mark_Enclosing:
        return mark;
    case QChar::Number_DecimalDigit:
    case QChar::Number_Letter:
    case QChar::Number_Other:
        return number;
    default:
        if (character == '\r' || character == '\n')
            return newline;
        return QChar::isSpace(character) ? space : other;
    }
}

static bool continues(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80;
}
} // namespace glyph

TextSplitter::TextSplitter(std::string_view text)
    : m_text(text)
    , m_kinds(text.size() + 1)
{
    for (std::size_t position = 0; position < text.size();) {
        const auto lead = static_cast<unsigned char>(text[position]);
        const std::size_t end = next(position);
        char32_t character = lead & (0x7FU >> static_cast<unsigned>(std::countl_one(lead)));
        for (std::size_t i = position + 1; i < end; ++i)
            character = (character << 6U) | (static_cast<unsigned char>(text[i]) & 0x3FU);
        for (const unsigned char kind = glyph::kindOf(character); position < end; ++position)
            m_kinds[position] = kind;
    }
}

std::size_t TextSplitter::cl100kPieceEnd(std::size_t start) const
{
    if (const std::size_t end = contractionEnd(start); end > start)
        return end;
    if (const std::size_t word = is(start, glyph::wordPrefix) ? next(start) : start; is(word, glyph::letter))
        return skip(word, glyph::letter);
    if (const std::size_t end = numberOrSymbolsEnd(start, "\r\n"); end > start)
        return end;
    return skip(start, glyph::blank) == m_text.size() ? m_text.size() : blanksEnd(start);
}

std::size_t TextSplitter::o200kPieceEnd(std::size_t start) const
{
    if (const std::size_t end = casedWordEnd(start); end > start)
        return contractionEnd(end);
    if (const std::size_t end = numberOrSymbolsEnd(start, "\r\n/"); end > start)
        return end;
    return blanksEnd(start);
}

bool TextSplitter::is(std::size_t position, unsigned kinds) const
{
    return (m_kinds[position] & kinds) != 0;
}

std::size_t TextSplitter::next(std::size_t position) const
{
    ++position;
    while (position < m_text.size() && glyph::continues(m_text[position]))
        ++position;
    return position;
}

std::size_t TextSplitter::skip(std::size_t position, unsigned kinds) const
{
    while (is(position, kinds))
        ++position;
    return position;
}

std::size_t TextSplitter::afterLast(std::size_t start, std::size_t end, unsigned kinds) const
{
    while (end > start && !is(end - 1, kinds))
        --end;
    return end;
}

std::size_t TextSplitter::contractionEnd(std::size_t start) const
{
    if (start == m_text.size() || m_text[start] != '\'')
        return start;
    // Unicode counts the long s as a form of s.
    constexpr std::array<std::string_view, 8> endings{"s", "t", "d", "m", "ll", "ve", "re", "\u017F"};
    const auto lowered = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    for (const std::string_view ending : endings) {
        if (std::ranges::equal(m_text.substr(start + 1, ending.size()), ending, {}, lowered))
            return start + 1 + ending.size();
    }
    return start;
}

/// Any capitals, and then at least one character that may stand as a small letter.
std::size_t TextSplitter::lowerWordEnd(std::size_t start) const
{
    const std::size_t capitalsEnd = skip(start, glyph::upper | glyph::eitherCase);
    return is(capitalsEnd, glyph::lower) ? skip(capitalsEnd, glyph::lower | glyph::eitherCase)
                                         : afterLast(start, capitalsEnd, glyph::eitherCase);
}

std::size_t TextSplitter::casedWordEnd(std::size_t start) const
{
    const std::size_t word = is(start, glyph::wordPrefix) ? next(start) : start;
    if (const std::size_t end = lowerWordEnd(word); end > word)
        return end;
    if (is(start, glyph::mark))
        return word;
    return is(word, glyph::upper) ? skip(word, glyph::upper) : start;
}

std::size_t TextSplitter::numberOrSymbolsEnd(std::size_t start, std::string_view trailers) const
{
    if (is(start, glyph::number)) {
        std::size_t end = start;
        for (int digits = 0; digits < 3 && is(end, glyph::number); ++digits)
            end = next(end);
        return end;
    }
    const std::size_t symbols = m_text[start] == ' ' ? start + 1 : start;
    if (!is(symbols, glyph::symbol))
        return start;
    return std::min(m_text.find_first_not_of(trailers, skip(symbols, glyph::symbol)), m_text.size());
}

/// Up to the last line break if there is one. Otherwise the last blank is left to lead the next piece.
std::size_t TextSplitter::blanksEnd(std::size_t start) const
{
    const std::size_t end = skip(start, glyph::blank);
    if (const std::size_t lineEnd = afterLast(start, end, glyph::newline); lineEnd > start)
        return lineEnd;
    if (end == m_text.size())
        return end;
    std::size_t last = end - 1;
    while (glyph::continues(m_text[last]))
        --last;
    return last > start ? last : end;
}

} // namespace reins
