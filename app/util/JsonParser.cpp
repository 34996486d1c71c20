#include "util/JsonParser.h"

#include <QJsonArray>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <map>

namespace reins {

static bool isJsonQuote(QChar character)
{
    return character == u'"' || character == u'\'';
}

static bool startsWithUnicodeEscape(QStringView text)
{
    const auto isHex = [](QChar digit) { return QStringView(u"0123456789abcdefABCDEF").contains(digit); };
    return text.size() >= 5 && text[0] == u'u' && std::ranges::all_of(text.sliced(1, 4), isHex);
}

/// Whether one path, as written, has both a backslash that must be literal and one that reads as an escape.
static bool mixesBackslashes(QStringView raw)
{
    bool literal = false;
    bool escape = false;
    bool onDrive = false;
    for (qsizetype i = 0; i + 1 < raw.size() && !(literal && escape); ++i) {
        const QChar character = raw[i];
        if (character == u'\\') {
            const QChar next = raw[++i];
            const bool nameGoesOn = i + 1 < raw.size() && raw[i + 1].isLetterOrNumber();
            if (QStringView(u"bfnrt\\").contains(next) || startsWithUnicodeEscape(raw.sliced(i))) {
                escape = escape || nameGoesOn;
            } else if (next.isLetterOrNumber()) {
                literal = true;
            }
        } else if (character == u':' && raw[i + 1] == u'\\' && i > 0 && raw[i - 1].isUpper()) {
            onDrive = true;
        } else if (!character.isLetterOrNumber() && !QStringView(u"._-").contains(character)
                   && !(onDrive && QStringView(u" ()").contains(character))) {
            literal = escape = onDrive = false;
        }
    }
    return literal && escape;
}

/// Whether an escape, as written, is more likely the start of a LaTeX command or of a word boundary.
static bool hasCommandForEscape(QStringView raw, bool keptBackslash)
{
    // Nobody means a backspace, or a form feed before a word. Doubled backslashes are passed over.
    static const QRegularExpression certain(
        R"(\\\\(*SKIP)(*F)|\\b|\\f[a-z]| \\times |\\(text[a-z]{0,6}|ref|tfrac|tilde|tag|title|newcommand)\{)");
    // A tab or a line break before one of these words is just that, except among other LaTeX.
    static const QString words =
        R"(\\(times|theta|tau|tanh?|triangle|therefore|neq|neg|nabla|notin|nu|newline|noindent|rho|right|rightarrow|rangle|rceil|rfloor)(?![A-Za-z]))";
    static const QRegularExpression anywhere(R"(\\\\(*SKIP)(*F)|)" + words);
    static const QRegularExpression inFormula(R"(\$[^$\\]{0,80}(?:)" + words
                                              + R"(|\\(top?|ne|not|rm)\b(?! ?=))[^$]{0,80}\$)");
    const QString text = raw.toString();
    return text.contains(certain) || text.contains(inFormula) || (keptBackslash && text.contains(anywhere));
}

JsonParser::JsonParser(QStringView text)
    : m_text(text)
{
}

bool JsonParser::startsObject(qsizetype position) const
{
    if (at(position) != u'{')
        return false;
    const qsizetype key = skipSpace(position + 1);
    if (at(key) == u'}')
        return true;
    if (!isJsonQuote(at(key))) {
        const qsizetype colon = skipSpace(skipWord(key));
        return at(key).isLetter() && at(colon) == u':'
               && QStringView(u"\"'{[").contains(at(skipSpace(colon + 1)));
    }
    qsizetype end = key + 1;
    while (end < m_text.size() && at(end) != at(key))
        end += at(end) == u'\\' ? 2 : 1;
    return at(skipSpace(end + 1)) == u':';
}

QJsonObject JsonParser::parseObjectAt(qsizetype position)
{
    m_position = position + 1;
    m_fault = Fault::None;
    return parseObject(1);
}

QJsonValue JsonParser::parseValue(int depth)
{
    if (take(u'{'))
        return parseObject(depth + 1);
    if (take(u'['))
        return parseArray(depth + 1);
    if (isJsonQuote(at(m_position)))
        return parseString(Role::Value);
    return parseLiteral();
}

QJsonObject JsonParser::parseObject(int depth)
{
    if (depth > deepestNesting)
        fail(Fault::TooDeep);
    // QJsonObject is a sorted array, so filling it out of order would take quadratic time.
    std::map<QString, QJsonValue> members;
    while (ok() && !take(u'}')) {
        const QString key = parseKey();
        if (!ok() || !take(u':')) {
            failHere();
            break;
        }
        const QJsonValue value = parseValue(depth);
        if (const auto [member, isNew] = members.emplace(key, value); !isNew && member->second != value) {
            // This outranks a missing brace, which would be forgiven.
            m_fault = ok() || m_fault == Fault::Unclosed ? Fault::RepeatedKey : m_fault;
        }
        if (!ok() || take(u',') || at(m_position) == u'}')
            continue;
        if (!onlyFenceRemains())
            fail(Fault::Syntax);
        else // A number at the very end may have lost digits.
            fail(value.isDouble() ? Fault::CutOff : Fault::Unclosed);
    }
    QJsonObject object;
    for (const auto &[key, value] : members)
        object.insert(key, value);
    return object;
}

QJsonArray JsonParser::parseArray(int depth)
{
    if (depth > deepestNesting)
        fail(Fault::TooDeep);
    QJsonArray array;
    while (ok() && !take(u']')) {
        if (const QJsonValue value = parseValue(depth); !value.isUndefined())
            array.append(value);
        if (ok() && !take(u',') && at(m_position) != u']')
            failHere();
    }
    // An open list may have lost items.
    if (m_fault == Fault::Unclosed)
        m_fault = Fault::CutOff;
    return array;
}

QJsonValue JsonParser::parseLiteral()
{
    const QStringView word = m_text.sliced(m_position, skipWord(m_position) - m_position);
    m_position += word.size();
    if (word == u"true" || word == u"True")
        return true;
    if (word == u"false" || word == u"False")
        return false;
    if (word == u"null" || word == u"None")
        return QJsonValue::Null;
    bool isNumber = false;
    if (const qint64 integer = word.toLongLong(&isNumber); isNumber)
        return integer;
    if (const double real = word.toDouble(&isNumber); isNumber && std::isfinite(real))
        return real;
    failHere();
    return QJsonValue::Undefined;
}

QString JsonParser::parseKey()
{
    if (isJsonQuote(at(m_position)))
        return parseString(Role::Key);
    const qsizetype start = std::exchange(m_position, skipWord(m_position));
    if (m_position == start)
        failHere();
    return m_text.sliced(start, m_position - start).toString();
}

QString JsonParser::parseString(Role role)
{
    const QChar quote = m_text[m_position++];
    const qsizetype start = m_position;
    QString string;
    bool keptBackslash = false;
    while (m_position < m_text.size()) {
        const QChar character = m_text[m_position++];
        if (character == quote) {
            const QStringView raw = m_text.sliced(start, m_position - start);
            if ((keptBackslash && mixesBackslashes(raw))
                || (raw.contains(u'\\') && hasCommandForEscape(raw, keptBackslash)))
                m_doubtful.insert(string);
            return string;
        }
        if (character != u'\\') {
            string += character;
        } else if (!appendEscape(string, quote, role)) {
            string += character;
            keptBackslash = true;
        }
    }
    fail(Fault::CutOff);
    if (!string.isEmpty() && string.back().isHighSurrogate())
        string.chop(1);
    return string;
}

/// Reads what follows a backslash. False if that is no escape.
bool JsonParser::appendEscape(QString &string, QChar quote, Role role)
{
    static constexpr QStringView written = u"\"\\/bfnrt";
    static constexpr QStringView meant = u"\"\\/\b\f\n\r\t";
    const QStringView rest = m_text.sliced(m_position);
    if (rest.isEmpty() || (rest[0] == u'u' && rest.size() < 5 && !rest.contains(quote))) {
        m_position = m_text.size();
    } else if (startsWithUnicodeEscape(rest)) {
        string += QChar(rest.sliced(1, 4).toUShort(nullptr, 16));
        m_position += 5;
    } else if (const qsizetype index = written.indexOf(rest[0]); index >= 0) {
        string += meant[index];
        ++m_position;
    } else if (rest[0] == quote || (role == Role::Key && rest[0] == u'_')) {
        string += rest[0];
        ++m_position;
    } else {
        return false;
    }
    return true;
}

/// Skips white space, and then the character if it is next.
bool JsonParser::take(char16_t character)
{
    m_position = skipSpace(m_position);
    if (at(m_position) != character)
        return false;
    ++m_position;
    return true;
}

void JsonParser::fail(Fault fault)
{
    if (ok())
        m_fault = fault;
}

void JsonParser::failHere()
{
    fail(m_position >= m_text.size() ? Fault::CutOff : Fault::Syntax);
}

bool JsonParser::onlyFenceRemains() const
{
    const QStringView rest = m_text.sliced(m_position);
    return rest.isEmpty() || (rest.startsWith(u"```") && skipSpace(m_position + 3) == m_text.size());
}

QChar JsonParser::at(qsizetype position) const
{
    return position < m_text.size() ? m_text[position] : QChar();
}

qsizetype JsonParser::skipSpace(qsizetype position) const
{
    while (at(position).isSpace())
        ++position;
    return position;
}

qsizetype JsonParser::skipWord(qsizetype position) const
{
    while (at(position).isLetterOrNumber() || QStringView(u"_+-.").contains(at(position)))
        ++position;
    return position;
}

} // namespace reins
