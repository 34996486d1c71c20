#include "mcp/ServerSecrets.h"

#include "secrets/SecretSettings.h"
#include "util/OrderedJson.h"

#include <QRegularExpression>

#include <algorithm>

namespace reins::mcp {

void ServerSecrets::add(const QString &name, const QString &value)
{
    addSecrets(m_redactor, secretsInSetting(name, value));
}

void ServerSecrets::addKeysIn(const QString &text)
{
    static const QRegularExpression named(
        R"((?:--([\w-]++)\s|([\w-]++)[=:] ?)(?:Bearer |Basic )?(?=([^\s&;]+)))");
    static const QRegularExpression login(R"(://[^\s/:@]*+:([^\s/@]++)@)");
    for (const QRegularExpressionMatch &match : named.globalMatch(text)) {
        const QString name =
            match.captured(1) + match.captured(2).section('-', 0, -1, QString::SectionSkipEmpty);
        if (namesASecret(name) && !match.captured(3).startsWith("--"))
            add(name, match.captured(3));
    }
    for (const QRegularExpressionMatch &match : login.globalMatch(text))
        add("password", match.captured(1));
}

OrderedJson ServerSecrets::hideInSchema(const OrderedJson &schema) const
{
    const auto hidden = [this](const std::string &text) {
        return hide(QString::fromStdString(text)).toStdString();
    };
    if (schema.is_string())
        return hidden(schema.get_ref<const std::string &>());
    if (!schema.is_structured() || schema.empty())
        return schema;
    OrderedJson clean;
    for (auto member = schema.begin(); member != schema.end(); ++member) {
        if (schema.is_object())
            clean[hidden(member.key())] = hideInSchema(*member);
        else
            clean.push_back(hideInSchema(*member));
    }
    return clean;
}

QMap<QString, QString> replaceKeysWithVariables(ServerConfig &server)
{
    static const QRegularExpression scheme("^(Bearer|Basic|Token) +",
                                           QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression notInAName("\\W+");
    static const QRegularExpression bareVariable(R"(^(\w+ )?\$[A-Z_][A-Z0-9_]*$)");
    QMap<QString, QString> variables;
    for (auto [name, value] : (server.isRemote() ? server.headers : server.env).asKeyValueRange()) {
        if (!namesASecret(name) || secretsInSetting(name, value).isEmpty() || value.contains("${")
            || value.contains(bareVariable))
            continue;
        QString variable = server.isRemote() ? QString(server.name + '_' + name).toUpper() : name;
        variables[name] = variable.replace(notInAName, "_");
        value = scheme.match(value).captured() + "${" + variable + '}';
    }
    return variables;
}

} // namespace reins::mcp
