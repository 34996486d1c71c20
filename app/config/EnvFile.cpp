#include "config/EnvFile.h"

#include "config/ServerChoice.h"
#include "util/ReplaceMatches.h"
#include "util/Tr.h"
#include "util/UserFile.h"

#include <QRegularExpression>

namespace reins {

static QStringList exportedEnvNames()
{
    return {"OPENAI_API_KEY",  "OPENAI_BASE_URL",        "TW_CONSUMER_KEY", "TW_CONSUMER_SECRET",
            "TW_ACCESS_TOKEN", "TW_ACCESS_TOKEN_SECRET", "BRAVE_API_KEY",   "SERPAPI_API_KEY"};
}

static QStringList usedEnvNames()
{
    return exportedEnvNames() << "FAST_LLM_MODEL" << "SMART_LLM_MODEL" << "FAST_TOKEN_LIMIT" << "TEMPERATURE";
}

/// Later releases of Auto-GPT renamed some settings.
static QString usualEnvName(const QString &name)
{
    static const QHash<QString, QString> renamed{{"FAST_LLM", "FAST_LLM_MODEL"},
                                                 {"SMART_LLM", "SMART_LLM_MODEL"},
                                                 {"OPENAI_API_BASE_URL", "OPENAI_BASE_URL"},
                                                 {"OPENAI_API_BASE", "OPENAI_BASE_URL"}};
    return renamed.value(name.toUpper(), name.toUpper());
}

static QString withEnvVariables(const QString &value, const QMap<QString, QString> &earlier)
{
    static const QRegularExpression variable(R"(\$\{(\w+)(?::-([^}]*+))?\})");
    // Variables that repeat each other could otherwise double with every line.
    qsizetype room = 4096;
    return replaceMatches(value, variable, [&](const QRegularExpressionMatch &match) {
        if (room < 0)
            return match.captured();
        const QString known = earlier.value(usualEnvName(match.captured(1)),
                                            qEnvironmentVariable(qPrintable(match.captured(1))));
        room -= known.size();
        return known.isEmpty() ? match.captured(2) : known;
    });
}

/// Nothing when a quote is not closed.
static std::optional<QString> envValue(const QString &typed, const QMap<QString, QString> &earlier)
{
    static const QRegularExpression quoted(R"(^\s*+(["'\x{201C}])(.*?)(?:\1|\x{201D})\s*+(?:#.*)?$)");
    static const QRegularExpression comment(R"(\s#.*)");
    if (const QRegularExpressionMatch match = quoted.match(typed); match.hasMatch())
        return match.captured(1) == "'" ? match.captured(2) : withEnvVariables(match.captured(2), earlier);
    const QString bare = QString(typed).remove(comment).trimmed();
    if (bare.startsWith('"') || bare.startsWith('\''))
        return std::nullopt;
    return withEnvVariables(bare, earlier);
}

Result<> EnvFile::take(const QString &name, const QString &value)
{
    bool isNumber = false;
    const double number = value.toDouble(&isNumber);
    // Auto-GPT's template leaves settings blank, or has "your-openai-api-key" in their place.
    if (value.isEmpty() || value.startsWith("your-", Qt::CaseInsensitive))
        m_values.remove(name);
    else if (name == "TEMPERATURE" && !(isNumber && number >= 0 && number <= 2))
        return failure(Tr::tr("TEMPERATURE takes a number from 0 to 2, such as 0.5."));
    else if (name == "FAST_TOKEN_LIMIT" && value.toInt() < 1)
        return failure(Tr::tr("FAST_TOKEN_LIMIT takes a whole number in digits alone, such as 4000."));
    else
        m_values.insert(name, value);
    return {};
}

Result<EnvFile> EnvFile::load(const QString &path)
{
    static const QRegularExpression setting(R"(^\s*+(?:(?i:export|set)\s++)?(\w++)\s*+[=:](.*))");
    const auto refuse = [&path](const QString &cause) {
        return failure(Tr::tr("Cannot use the environment file %1: %2").arg(path, cause));
    };
    const Result<QString> text = readSettingsFile(path, 256LL * 1024);
    if (!text)
        return refuse(text.error());

    const QStringList used = usedEnvNames();
    const QStringList lines = text->split('\n');
    EnvFile file;
    for (qsizetype i = 0; i < lines.size(); ++i) {
        const QRegularExpressionMatch match = setting.match(lines[i]);
        const QString name =
            usualEnvName(match.hasMatch() ? match.captured(1) : lines[i].simplified().section(' ', 0, 0));
        const std::optional<QString> value =
            match.hasMatch() ? envValue(match.captured(2), file.m_values) : std::nullopt;
        if (!value && used.contains(name))
            return refuse(
                Tr::tr("line %1 should read %2=value, with any quote closed.").arg(i + 1).arg(name));
        if (const Result<> taken = value ? file.take(name, value->trimmed()) : Result<>(); !taken)
            return refuse(Tr::tr("on line %1, %2").arg(i + 1).arg(taken.error()));
    }
    if (std::ranges::none_of(used, [&file](const QString &name) { return file.m_values.contains(name); }))
        return refuse(Tr::tr("it sets none of %1.").arg(used.join(", ")));
    return file;
}

void EnvFile::exportKeys() const
{
    for (const QString &name : exportedEnvNames()) {
        if (m_values.contains(name))
            qputenv(qPrintable(name), m_values[name].toLocal8Bit());
    }
}

void EnvFile::applyTo(RunOptions &options) const
{
    if (m_values.contains("OPENAI_BASE_URL"))
        chooseServer(options, m_values["OPENAI_BASE_URL"]);
    chooseModel(options, m_values.value("FAST_LLM_MODEL", options.model));
    if (m_values.contains("SMART_LLM_MODEL")) {
        for (const QString &purpose : QStringList{"analyze_code", "improve_code", "write_tests"})
            options.purposeModels.insert(purpose, m_values["SMART_LLM_MODEL"]);
    }
    if (m_values.contains("FAST_TOKEN_LIMIT"))
        options.contextWindow = m_values["FAST_TOKEN_LIMIT"].toInt();
    if (m_values.contains("TEMPERATURE"))
        options.temperature = m_values["TEMPERATURE"].toDouble();
}

} // namespace reins
