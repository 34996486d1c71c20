#pragma once

#include <QJsonObject>
#include <QSet>

namespace reins {

/// Parses one object at a time out of a longer text; the functions of LenientJson.h are built on it.
///
/// Beyond JSON it takes single quotes, bare keys, Python's True, False and None, trailing commas, raw control
/// characters and unknown escapes. It never guesses where a string ends: an unescaped quote is a fault.
class JsonParser
{
public:
    /// Unclosed: the text ended where nothing but closing braces was missing.
    enum class Fault : quint8 { None, Unclosed, CutOff, Syntax, RepeatedKey, TooDeep };

    static constexpr int deepestNesting = 64;

    explicit JsonParser(QStringView text);

    /// Tells the start of an object from a brace in prose.
    [[nodiscard]] bool startsObject(qsizetype position) const;
    /// After a fault, this is as much as was read, and its last string may be incomplete.
    QJsonObject parseObjectAt(qsizetype position);

    [[nodiscard]] Fault fault() const { return m_fault; }
    /// Just past the object, or at its fault.
    [[nodiscard]] qsizetype position() const { return m_position; }
    /// Strings in which a backslash could be meant either way, as in "C:\Users\tom" or "$a \times b$".
    [[nodiscard]] const QSet<QString> &doubtfulStrings() const { return m_doubtful; }

private:
    enum class Role : quint8 { Key, Value };

    QJsonValue parseValue(int depth);
    QJsonObject parseObject(int depth);
    QJsonArray parseArray(int depth);
    QJsonValue parseLiteral();
    QString parseKey();
    QString parseString(Role role);
    bool appendEscape(QString &string, QChar quote, Role role);

    bool take(char16_t character);
    void fail(Fault fault);
    void failHere();
    [[nodiscard]] bool ok() const { return m_fault == Fault::None; }
    [[nodiscard]] bool onlyFenceRemains() const;
    [[nodiscard]] QChar at(qsizetype position) const;
    [[nodiscard]] qsizetype skipSpace(qsizetype position) const;
    [[nodiscard]] qsizetype skipWord(qsizetype position) const;

    QStringView m_text;
    qsizetype m_position = 0;
    Fault m_fault = Fault::None;
    QSet<QString> m_doubtful;
};

} // namespace reins
