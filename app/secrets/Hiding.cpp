#include "secrets/Hiding.h"

#include "secrets/SecretPatterns.h"
#include "util/ReplaceMatches.h"

namespace reins {

constexpr QLatin1StringView markOpening("[hidden secret: ");

QString markFor(const QString &name)
{
    static const QRegularExpression odd("[^A-Za-z0-9_. -]");
    return markOpening + name.left(80).replace(odd, "_") + u']';
}

QStringList namesInMarks(const QString &text)
{
    static const QRegularExpression mark(QRegularExpression::escape(QString(markOpening))
                                         + R"(([\w. -]{1,80})\])");
    if (!text.contains(markOpening))
        return {};
    QStringList names;
    for (const QRegularExpressionMatch &match : mark.globalMatch(text))
        names.append(match.captured(1));
    names.removeDuplicates();
    return names;
}

static Redactor::Rule ruleBesideName(const Secret &secret)
{
    const QRegularExpression beside(R"((?:Bearer |(?<!\[hidden )(?i:)"
                                    + QRegularExpression::escape(secret.name)
                                    + R"()[\\"'\]]{0,3}(?:[ \t]*(?:=>?|:)[ \t]*|[ \t]+)\\?["']?)\K)"
                                    + QRegularExpression::escape(secret.value) + R"((?!\w))");
    return [beside, secret](const QString &text) {
        return text.contains(secret.value)
                   ? replaceMatches(text, beside,
                                    [&](const QRegularExpressionMatch &) { return markFor(secret.name); })
                   : text;
    };
}

void addSecrets(Redactor &redactor, const QList<Secret> &secrets)
{
    for (const Secret &secret : secrets) {
        if (secret.kind == Secret::Kind::Distinctive)
            redactor.add(secret.value, markFor(secret.name));
        else if (secret.kind == Secret::Kind::CommonWord)
            redactor.addRule(ruleBesideName(secret));
    }
}

static QString withoutKeyLines(const QString &text, QSet<QString> lines, const QSet<QString> &revealed)
{
    for (const QString &line : privateKeyLines(text)) {
        if (!revealed.contains(line))
            lines.insert(line);
    }
    if (lines.isEmpty())
        return text;
    return replaceBase64Runs(text, [&lines](const QString &run) {
        // A diff puts a plus sign before a line.
        return lines.contains(run) || (run.startsWith(u'+') && lines.contains(run.sliced(1)))
                   ? markFor("private key")
                   : run;
    });
}

Redactor redactorOf(QList<Secret> secrets, const QSet<QString> &revealed)
{
    constexpr qsizetype shortestTellingLine = 12;
    secrets.removeIf([&revealed](const Secret &secret) { return revealed.contains(secret.value); });
    Redactor redactor;
    addSecrets(redactor, secrets);
    QSet<QString> keyLines;
    for (const Secret &secret : std::as_const(secrets)) {
        if (secret.kind == Secret::Kind::KeyLine && secret.value.size() >= shortestTellingLine)
            keyLines.insert(secret.value);
    }
    redactor.addRule(
        [keyLines, revealed](const QString &text) { return withoutKeyLines(text, keyLines, revealed); });
    redactor.addRule([revealed](const QString &text) {
        return replaceAddressPasswords(text, [&revealed](const QString &password) {
            return revealed.contains(password) ? password : markFor("password");
        });
    });
    redactor.addRule([revealed](const QString &text) {
        return replacePrefixedKeys(text, [&revealed](const QString &key) {
            return revealed.contains(key) ? key : markFor("API key");
        });
    });
    return redactor;
}

} // namespace reins
