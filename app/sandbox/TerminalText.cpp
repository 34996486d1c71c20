#include "sandbox/TerminalText.h"

namespace reins {

/// Characters, of the start and of the end each. A line counts for some more, since it takes more room.
constexpr qsizetype mostKeptOutput = qsizetype{8} * 1024 * 1024;
constexpr qsizetype lineOverhead = 20;
constexpr qsizetype longestTerminalLine = qsizetype{2} * 1024 * 1024;

void TerminalText::feed(QByteArrayView bytes)
{
    const QString text = m_decoder.decode(bytes);
    const auto isControl = [](QChar character) { return character < u' ' && character != u'\t'; };
    for (const QChar *next = text.begin(); next != text.end();) {
        const QChar *end = m_state == State::Text ? std::find_if(next, text.end(), isControl) : next;
        if (end == next)
            take(*next++);
        else
            write({std::exchange(next, end), end});
    }
}

void TerminalText::write(QStringView text)
{
    if (m_column > longestTerminalLine)
        lineFeed();
    QString &target = line();
    const qsizetype before = target.size();
    if (before < m_column)
        target.resize(m_column, u' ');
    target.replace(m_column, text.size(), text.data(), text.size());
    m_column += text.size();
    m_endSize += target.size() - before;
}

void TerminalText::take(QChar character)
{
    if (character == u'\n') {
        m_state = State::Text;
        lineFeed();
    } else if (character == u'\x1b') {
        m_state = State::Escape;
    } else if (m_state != State::Text) {
        takeInEscape(character);
    } else if (character == u'\r') {
        m_column = 0;
    } else if (character == u'\b') {
        m_column = std::max<qsizetype>(0, m_column - 1);
    } else if (character.isNull()) {
        // It parts the names that `find -print0` gives.
        write(u" ");
    }
}

void TerminalText::takeInEscape(QChar character)
{
    constexpr qsizetype longestParameters = 32;
    const State state = std::exchange(m_state, State::Text);
    if (state == State::Escape) {
        m_parameters.clear();
        if (character == u'[')
            m_state = State::Sequence;
        else if (character == u']')
            m_state = State::Title;
        else if (character < u'0')
            m_state = State::Charset;
    } else if (state == State::Title && character != u'\a') {
        m_state = State::Title;
    } else if (state == State::Sequence && character < u'@') {
        m_state = State::Sequence;
        m_parameters = m_parameters.left(longestParameters) + character;
    } else if (state == State::Sequence) {
        runSequence(character.unicode());
    }
}

void TerminalText::runSequence(char16_t command)
{
    // No terminal is larger.
    constexpr qsizetype furthest = 200;
    const qsizetype given = m_parameters.toInt();
    const qsizetype count = std::clamp<qsizetype>(given, 1, furthest);
    if (command == u'A' || command == u'F')
        m_rowsUp = std::min<qsizetype>({m_rowsUp + count, std::ssize(m_end) - 1, furthest});
    else if (command == u'B' || command == u'E')
        m_rowsUp = std::max<qsizetype>(0, m_rowsUp - count);
    else if (command == u'C' || command == u'D')
        m_column = std::max<qsizetype>(0, m_column + (command == u'C' ? count : -count));
    else if (command == u'K' || (command == u'J' && given == 0))
        cutLine(given == 0 ? m_column : 0);
    if (command == u'E' || command == u'F' || command == u'G')
        m_column = command == u'G' ? count - 1 : 0;
    for (; command == u'J' && given == 0 && m_rowsUp > 0; --m_rowsUp) {
        m_endSize -= m_end.back().size() + lineOverhead;
        m_end.pop_back();
    }
}

void TerminalText::cutLine(qsizetype length)
{
    m_endSize -= std::max<qsizetype>(0, line().size() - length);
    line().truncate(length);
}

void TerminalText::lineFeed()
{
    m_column = 0;
    if (m_rowsUp > 0) {
        --m_rowsUp;
        return;
    }
    m_end.emplace_back();
    m_endSize += lineOverhead;
    for (; m_endSize > mostKeptOutput && m_end.size() > 1; m_end.pop_front()) {
        const qsizetype size = m_end.front().size() + lineOverhead;
        m_endSize -= size;
        if (m_startSize < mostKeptOutput) {
            m_startSize += size;
            m_start.append(std::move(m_end.front()));
        } else {
            ++m_leftOut;
        }
    }
}

QString TerminalText::from(qint64 line) const
{
    line = std::clamp<qint64>(line, 0, endedLines());
    QStringList lines = m_start.mid(line);
    const qint64 beforeEnd = m_start.size() + m_leftOut;
    if (const qint64 missing = std::min(m_leftOut, beforeEnd - line); missing > 0)
        lines.append(QString("[%1 lines were not kept.]").arg(missing));
    std::copy(m_end.begin() + std::max<qint64>(0, line - beforeEnd), m_end.end(), std::back_inserter(lines));
    return lines.join(u'\n');
}

QString withMiddleLeftOut(const QString &text, qsizetype most,
                          const std::function<QString(qsizetype)> &advice)
{
    if (text.size() <= most)
        return text;
    // Whole lines, unless they are very long.
    QString start = text.first(most / 4);
    QString end = text.last(most - start.size());
    if (const qsizetype lineEnd = start.lastIndexOf(u'\n'); lineEnd > start.size() / 2)
        start.truncate(lineEnd + 1);
    if (const qsizetype lineEnd = end.indexOf(u'\n'); lineEnd < end.size() / 2)
        end.remove(0, lineEnd + 1);
    return start + (start.endsWith(u'\n') ? QString() : QString("\n"))
           + QString("[%1 characters are left out here. %2]\n")
                 .arg(QString::number(text.size() - start.size() - end.size()),
                      advice(start.count(u'\n') + 1))
           + end;
}

} // namespace reins
