#include "secrets/SecretFiles.h"

#include "secrets/SecretPatterns.h"
#include "secrets/SecretSettings.h"
#include "util/UserFile.h"

#include <QRegularExpression>

namespace reins {

constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;

bool isSecretFile(const QString &path)
{
    static const QRegularExpression secret(
        R"((?:^|/)(?:)"
        R"(\.env(?:[._-][^/]*)?|[^/]+\.env(?:\.(?:local|bak|old))?|\.envrc|\.flaskenv|\.dev\.vars|[^/]+\.tfvars)"
        R"(|id_(?:rsa|dsa|ecdsa|ed25519)[^/]*|[^/]+\.(?:pem|key|ppk|p8|p12|pfx|jks|keystore))"
        R"(|[._]netrc|\.npmrc|\.pypirc|\.pgpass|\.my\.cnf|\.s3cfg|\.htpasswd|\.git-credentials|\.vault-token)"
        R"(|kubeconfig|\.kube/config|\.docker/config\.json|auth\.json|token\.json)"
        R"(|\.?(?:[^/]+[._-])?(?:credentials|secrets)(?:\.(?:json|ya?ml|toml|ini|cfg|conf|properties|txt))?)"
        R"(|(?:[^/]+[._-])?secret\.(?:json|ya?ml)|\.?secrets/(?:[^/.]+/)?[^/.]+(?:\.(?:txt|json|ya?ml))?)"
        R"(|(?:client_secret|[^/]*service[_-]?account)[^/]*\.json)$)",
        anyCase);
    static const QRegularExpression harmless(
        R"([._-](?:example|sample|template|tmpl|dist|defaults?|schema)(?:[._-][^/]*)?$|(?:^|/)(?:example|sample|template)\.[^/]*$)"
        R"(|\.(?:pub|md|[cm]?[jt]s|py|go|rs|rb)$|(?:^|/)(?:locales?|i18n|lang|translations)/|/(?:CMakeLists\.txt|Makefile|README)$)",
        anyCase);
    return path.contains(secret) && !path.contains(harmless);
}

QString secretFileOfExample(const QString &path)
{
    static const QRegularExpression example(R"([._-](?:example|sample|template|tmpl|dist)(?=(?:\.[^/]*)?$))",
                                            anyCase);
    const QString real = QString(path).remove(example);
    return real != path && isSecretFile(real) ? real : QString();
}

bool mayBePrivateKey(const QString &path)
{
    static const QRegularExpression telling(R"(^[^.]+$|key|ssh|rsa|ecdsa|ed25519|priv)", anyCase);
    return path.sliced(path.lastIndexOf(u'/') + 1).contains(telling);
}

/// Of each match of an expression whose groups are a name and a value.
static QList<Secret> secretsInMatches(const QString &text, const QString &expression)
{
    QList<Secret> secrets;
    const QRegularExpression pattern(expression, QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch &match : pattern.globalMatch(text))
        secrets += secretsInKey(match.captured(1), match.captured(2));
    return secrets;
}

QList<Secret> secretsInFile(const QString &path, const QByteArray &bytes)
{
    const QString text = decodeText(bytes.left(longestSecretFile)).text;
    if (text.contains(QChar::Null))
        return {};

    const QString name = path.section(u'/', -1).toLower();
    if (!isSecretFile(path) || text.trimmed().startsWith("-----BEGIN") || name.endsWith(".ppk"))
        return secretsByPattern(text);
    if (name.endsWith("netrc"))
        return secretsInMatches(text, R"re(\b(password)\s+"?([^\s"]+))re");
    if (name == ".pgpass" || name == ".htpasswd")
        return secretsInMatches(text, R"(^(?:[^:\n]*:){0,3}([^:\n]+):([^\r\n]+))");
    static const QRegularExpression bareKey(R"(\A\s*[^\s=:{"]+=*\s*\z)");
    if (text.contains(bareKey) && !name.contains("env"))
        return secretsInKey(name, text);
    return secretsInSettings(text, name);
}

} // namespace reins
