#include "secrets/Hiding.h"

#include "secrets/SecretFiles.h"
#include "secrets/SecretPatterns.h"
#include "util/ReplaceMatches.h"

namespace reins {

constexpr QLatin1StringView markOpening("[hidden secret: ");

QString markFor(const QString &name)
{
    static const QRegularExpression odd("[^A-Za-z0-9_. -]");
    return markOpening + name.left(80).replace(odd, "_") + u']';
}

static const QRegularExpression &markPattern()
{
    static const QRegularExpression mark(QRegularExpression::escape(QString(markOpening))
                                         + R"(([\w. -]{1,80})\])");
    return mark;
}

QStringList namesInMarks(const QString &text)
{
    if (!text.contains(markOpening))
        return {};
    QStringList names;
    for (const QRegularExpressionMatch &match : markPattern().globalMatch(text))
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

/// Git may show a secret file that the workspace no longer has, whose values are therefore not known.
static QString withoutSecretsOfDiffs(const QString &text, const QSet<QString> &revealed)
{
    constexpr auto byLine = QRegularExpression::MultilineOption;
    static const QRegularExpression header(R"re(^--- "?([^\t\r\n"]++).*\n\+\+\+ "?([^\t\r\n"]++).*\n)re",
                                           byLine);
    static const QRegularExpression afterHunks(R"(^[^-+ @\\\r\n])", byLine);
    static const QRegularExpression signs(R"(^(?:@@.*?@@ ?|[-+ ]))", byLine);
    if (!text.contains(u"\n+++ "))
        return text;
    QList<Secret> secrets;
    for (QRegularExpressionMatchIterator headers = header.globalMatch(text); headers.hasNext();) {
        const QRegularExpressionMatch file = headers.next();
        const QString path = file.captured(isSecretFile(file.captured(1)) ? 1 : 2);
        if (!isSecretFile(path))
            continue;
        const qsizetype next = headers.hasNext() ? headers.peekNext().capturedStart() : text.size();
        QString hunks = text.sliced(file.capturedEnd(), next - file.capturedEnd());
        if (const qsizetype end = hunks.indexOf(afterHunks); end >= 0)
            hunks.truncate(end);
        secrets += secretsInFile(path, hunks.remove(signs).remove(markPattern()).toUtf8());
    }
    secrets.removeIf([&revealed](const Secret &secret) { return revealed.contains(secret.value); });
    Redactor redactor;
    addSecrets(redactor, secrets);
    return redactor.text(text);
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
    redactor.addRule([revealed](const QString &text) { return withoutSecretsOfDiffs(text, revealed); });
    return redactor;
}

QString withoutOldSecrets(const QString &diff, QList<Secret> known)
{
    static const QRegularExpression added(R"(^\+.*\n?)", QRegularExpression::MultilineOption);
    const QString old = QString(diff).remove(added);
    known.removeIf([&old](const Secret &secret) { return !old.contains(secret.value); });
    known += secretsByPattern(old);
    for (Secret &secret : known)
        secret.kind = secret.kind == Secret::Kind::KeyLine ? Secret::Kind::Distinctive : secret.kind;
    Redactor redactor;
    addSecrets(redactor, known);
    return redactor.text(diff);
}

} // namespace reins
