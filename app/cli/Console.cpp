#include "cli/Console.h"

#include "util/OrderedJson.h"

#include <cstdio>

namespace reins::cli {

static bool steersTerminal(QChar character)
{
    const char16_t code = character.unicode();
    const bool control = character.category() == QChar::Other_Control && code != u'\n' && code != u'\t';
    return control || (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

QString harmless(const QString &text)
{
    QString safe;
    safe.reserve(text.size());
    for (const QChar character : text) {
        if (steersTerminal(character))
            safe += "\\u" + QString::number(character.unicode(), 16).rightJustified(4, '0');
        else
            safe += character;
    }
    return safe;
}

static void writeHarmless(std::FILE *stream, const QString &text)
{
    const QByteArray bytes = harmless(text).toUtf8();
    std::fwrite(bytes.constData(), 1, bytes.size(), stream);
    std::fflush(stream);
}

Console::Console(bool json)
    : m_json(json)
{
}

void Console::print(const QString &text)
{
    writeHarmless(stdout, text + '\n');
}

void Console::printJson(const OrderedJson &json)
{
    // harmless() spells characters as JSON does, so the value is the same.
    print(QString::fromUtf8(compactJson(json)));
}

void Console::complain(const QString &text)
{
    writeHarmless(stderr, "reins-cli: " + text + '\n');
}

void Console::tell(const QString &text) const
{
    prompt(text + '\n');
}

void Console::prompt(const QString &text) const
{
    writeHarmless(m_json ? stderr : stdout, text);
}

} // namespace reins::cli
