#include "secrets/SecretSettings.h"

#include "secrets/SecretPatterns.h"

#include <QFileInfo>
#include <QProcessEnvironment>
#include <QRegularExpression>

namespace reins {

namespace {

/// An address or a private key is hidden only in part.
bool isHiddenWhole(const QString &value)
{
    return !value.contains("://") && !value.contains("PRIVATE KEY");
}

QString matchAt(const QRegularExpression &pattern, const QString &text, qsizetype at)
{
    // The caller's own search has checked the text's UTF-16, and to do that at every match would take
    // quadratic time.
    const QRegularExpressionMatch match =
        pattern.match(text, at, QRegularExpression::NormalMatch,
                      QRegularExpression::AnchorAtOffsetMatchOption
                          | QRegularExpression::DontCheckSubjectStringMatchOption);
    return match.captured(match.lastCapturedIndex());
}

/// The value that begins at a place, or the lines or items that it has. `before` is what precedes its name.
QStringList valuesAt(const QString &text, qsizetype at, const QString &before)
{
    static const QRegularExpression inComment(R"(^\s*(#|//|;))");
    static const QRegularExpression beginsLine(R"(^[\s#;-]*(?:(?:export|set)\s+)?["']?$)");
    static const QRegularExpression quoted(R"re(\s*(?:"((?:[^"\\]++|\\.)*+)"|'([^']*+)'))re");
    static const QRegularExpression blockLines(
        R"([|>][+-]?[ \t]*\r?\n((?:[ \t]++(?![\w.-]+:\s)[^\n]*+\n?)*+))");
    static const QRegularExpression restOfLine(R"([^\r\n]*?(?=\s+#|,?[ \t]*(?:[\r\n]|\z)))");
    static const QRegularExpression inner(R"([^\s;&,}"']*+)");
    const bool isComment = before.contains(inComment);
    if (const QString value = matchAt(quoted, text, at);
        !value.isNull() && !(isComment && value.contains(u'\n')))
        return {value, QString(value).replace("\\\"", "\"").replace("\\\\", "\\")};
    if (const QString lines = matchAt(blockLines, text, at); !lines.isNull())
        return lines.split(u'\n');
    const QString line = matchAt(before.contains(beginsLine) ? restOfLine : inner, text, at);
    // "# Get your key: see the manual" is prose.
    const bool isProse =
        isComment && (line.contains(u' ') || !before.contains(beginsLine)) && text.at(at - 1).isSpace();
    return isProse || line.startsWith("<<") || line.startsWith("[\"") || line.startsWith("{\"")
               ? QStringList()
               : QStringList(line);
}

QList<Secret> secretsByName(const QString &text)
{
    static const QRegularExpression assignment(
        R"re((?<![\w.-])([A-Za-z_][\w.-]*+)["']?[ \t]*+(?:=|:(?!//))[ \t]*+)re");
    constexpr qsizetype longestLead = 200;
    QList<Secret> secrets;
    for (const QRegularExpressionMatch &match : assignment.globalMatch(text)) {
        const QString name = match.captured(1);
        if (!namesASecret(name))
            continue;
        const QString before =
            QStringView(text).first(match.capturedStart()).right(longestLead).toString().section(u'\n', -1);
        for (const QString &value : valuesAt(text, match.capturedEnd(), before)) {
            if (isHiddenWhole(value))
                secrets += secretsInNamedValue(name, value.trimmed());
        }
    }
    return secrets;
}

/// In other text this would be too bold, since such a password may have any character.
QList<Secret> passwordsInLogins(const QString &text)
{
    static const QRegularExpression login(
        R"re((?:://|^|[\s="'])(?!mailto:)[\w.-]{0,255}+:(?!//|\d+[/?]|\$\{)([^\s"']{1,255})@(?=[\w\[]))re",
        QRegularExpression::MultilineOption);
    QList<Secret> secrets;
    for (const QRegularExpressionMatch &match : login.globalMatch(text))
        secrets += secretsInKey("password", match.captured(1));
    return secrets;
}

/// Settings such as a path, an address or a model's name are made of ordinary words.
QList<Secret> generatedIn(const QString &name, QString value)
{
    // A host's name is often generated, and is no secret.
    static const QRegularExpression host(R"((?<=://|@)[\w.-]++(?=(?::\d+)?(?:[/?"'\s]|$)))");
    static const QRegularExpression base64(R"((?<![^\s"'=,\[])\w[\w+/-]*+=*+(?![^\s"',\]\\]))");
    static const QRegularExpression part(R"([^\s/:@?&=,;"'\\\[\]{}()]+)");
    value.remove(host);
    QList<Secret> secrets;
    for (const QRegularExpression *pattern : {&base64, &part}) {
        for (const QRegularExpressionMatch &match : pattern->globalMatch(value)) {
            if (looksGenerated(match.captured()))
                secrets.append({name, match.captured()});
        }
    }
    return secrets;
}

} // namespace

QList<Secret> secretsInSettings(const QString &text, const QString &name)
{
    static const QRegularExpression assignment(
        R"re(^[\s#;{-]*+(?:(?:export|set)\s+)?["']?([A-Za-z_][\w.-]*+)["']?[ \t]*+(?:=(?!=|\s*$)|:(?!//)))re");
    QList<Secret> secrets = secretsByName(text) + passwordsInLogins(text) + secretsByPattern(text);
    QString lastName = name;
    QString outsideKeys = text;
    for (const QString &line : privateKeyLines(text))
        outsideKeys.remove(line);
    for (const QString &line : outsideKeys.split(u'\n')) {
        const QRegularExpressionMatch match = assignment.match(line);
        if (match.hasMatch())
            lastName = match.captured(1);
        secrets += generatedIn(match.hasMatch() || line.startsWith(u' ') ? lastName : name,
                               line.sliced(std::max<qsizetype>(0, match.capturedEnd())));
    }
    return secrets;
}

QList<Secret> secretsInSetting(const QString &name, const QString &value)
{
    if (namesASecret(name) && isHiddenWhole(value))
        return secretsInNamedValue(name, value.trimmed());
    return value.startsWith(u'/') && QFileInfo::exists(value.section(u':', 0, 0))
               ? QList<Secret>()
               : secretsInSettings(value, name);
}

QList<Secret> secretsInEnvironment()
{
    const QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    QList<Secret> secrets;
    for (const QString &name : environment.keys()) {
        const QString value = environment.value(name);
        secrets += namesASecret(name) ? secretsInSetting(name, value) : secretsByPattern(value);
    }
    return secrets;
}

} // namespace reins
