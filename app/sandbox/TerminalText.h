#pragma once

#include <QStringDecoder>
#include <QStringList>

#include <deque>
#include <functional>

namespace reins {

/// What a program's output leaves on a terminal of endless width: a progress bar is its last frame, and
/// colours are gone. Of a very long output it keeps the start and the end.
class TerminalText
{
public:
    void feed(QByteArrayView bytes);

    /// How many lines have been ended, those that are not kept included.
    [[nodiscard]] qint64 endedLines() const { return m_start.size() + m_leftOut + std::ssize(m_end) - 1; }
    /// From a line on, counted from 0.
    [[nodiscard]] QString from(qint64 line) const;
    [[nodiscard]] QString text() const { return from(0); }

private:
    enum class State : quint8 { Text, Escape, Charset, Sequence, Title };

    void write(QStringView text);
    void take(QChar character);
    void takeInEscape(QChar character);
    void runSequence(char16_t command);
    void lineFeed();
    QString &line() { return m_end[m_end.size() - 1 - m_rowsUp]; }
    void cutLine(qsizetype length);

    QStringDecoder m_decoder{QStringDecoder::Utf8};
    QStringList m_start;
    qsizetype m_startSize = 0;
    qint64 m_leftOut = 0;
    std::deque<QString> m_end{QString()};
    qsizetype m_endSize = 0;
    /// The cursor, from the last line and from the start of its own.
    qsizetype m_rowsUp = 0;
    qsizetype m_column = 0;
    State m_state = State::Text;
    QString m_parameters;
};

/// The text if it has no more characters than that, or else its start and a longer part of its end around a
/// line that says what is missing. `advice` takes the number of the first missing line, counted from 1.
QString withMiddleLeftOut(const QString &text, qsizetype most,
                          const std::function<QString(qsizetype)> &advice);

} // namespace reins
