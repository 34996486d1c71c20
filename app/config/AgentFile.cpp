#include "config/AgentFile.h"

#include "config/SentenceFile.h"
#include "util/Tr.h"
#include "util/UserFile.h"

#include <QLocale>
#include <QSet>

#include <cmath>

namespace reins {

static Result<> readAgentBudget(const QString &text, AgentFile &file)
{
    if (text.trimmed().isEmpty())
        return {};
    file.budget = QString(text).remove('$').remove("USD", Qt::CaseInsensitive).toDouble(&file.statesBudget);
    if (file.statesBudget && std::isfinite(file.budget) && file.budget >= 0)
        return {};
    return failure(
        Tr::tr("api_budget is \"%1\". Give dollars, such as 2.50, or 0 for the default.").arg(text.left(40)));
}

static Result<> readAgentEntry(const QString &key, const YAML::Node &node, AgentFile &file)
{
    if (key == "ai_goals" || key == "ai_constraints") {
        const Result<QStringList> items = sentencesIn(node);
        (key == "ai_goals" ? file.agent.goals : file.agent.constraints) += items.value_or(QStringList());
        return items ? Result<>() : failure(items.error());
    }
    const Result<QString> text = sentenceIn(node);
    if (!text)
        return failure(text.error());
    if (key == "api_budget")
        return readAgentBudget(*text, file);
    (key == "ai_name" ? file.agent.name : file.agent.role) = *text;
    return {};
}

/// Whether so many letters added, dropped, changed or swapped turn one word into the other.
static bool withinSlips(QStringView typed, QStringView meant, int slips)
{
    while (!typed.isEmpty() && meant.startsWith(typed.front())) {
        typed = typed.sliced(1);
        meant = meant.sliced(1);
    }
    if (typed.isEmpty() || meant.isEmpty() || slips == 0)
        return std::max(typed.size(), meant.size()) <= slips;
    const bool swapped = typed.mid(1).startsWith(meant.front()) && meant.mid(1).startsWith(typed.front());
    return withinSlips(typed.sliced(1), meant, slips - 1) || withinSlips(typed, meant.sliced(1), slips - 1)
           || withinSlips(typed.sliced(1), meant.sliced(1), slips - 1)
           || (swapped && withinSlips(typed.sliced(2), meant.sliced(2), slips - 1));
}

/// A misspelt api_budget must not pass for no budget.
static Result<> checkNotMisspelt(const YAML::Node &root, const QString &missing)
{
    const bool isBudget = missing == "api_budget";
    for (const auto &entry : root) {
        const QString key = QString::fromStdString(entry.first.Scalar());
        const QString lower = key.toLower();
        if (withinSlips(lower, missing, isBudget ? 2 : 1)
            || withinSlips(lower, missing.section('_', 1), isBudget || missing == "ai_constraints" ? 1 : 0)) {
            return failure(Tr::tr("line %1 has the unknown key %2. Did you mean %3?")
                               .arg(QString::number(entry.first.Mark().line + 1), key, missing));
        }
    }
    return {};
}

static Result<AgentFile> readAgentYaml(const YAML::Node &root)
{
    static const QStringList keys{"ai_name", "ai_role", "ai_goals", "api_budget", "ai_constraints"};
    if (!root.IsMap())
        return failure(Tr::tr("it should have the keys ai_name, ai_role and ai_goals."));
    AgentFile file;
    QSet<QString> seen;
    for (const auto &entry : root) {
        QString key = QString::fromStdString(entry.first.Scalar());
        if (key.toLower() == "constraints")
            key = "ai_constraints";
        if (!keys.contains(key))
            continue;
        if (seen.contains(key))
            return failure(
                Tr::tr("line %1 gives %2 a second time.").arg(entry.first.Mark().line + 1).arg(key));
        seen.insert(key);
        if (const Result<> read = readAgentEntry(key, entry.second, file); !read)
            return failure(read.error());
    }
    for (const QString &key : keys) {
        if (const Result<> spelt = seen.contains(key) ? Result<>() : checkNotMisspelt(root, key); !spelt)
            return failure(spelt.error());
    }
    if (file.agent.goals.isEmpty())
        return failure(
            Tr::tr("it has no goals. List them under ai_goals, each on a line that starts with \"- \"."));
    return file;
}

Result<AgentFile> AgentFile::load(const QString &path)
{
    const Result<YAML::Node> root =
        loadSentenceFile(path, {.texts = {"ai_name", "ai_role", "api_budget"},
                                .lists = {"ai_goals", "constraints", "ai_constraints"}});
    Result<AgentFile> file = root ? readAgentYaml(*root) : failure(root.error());
    if (!file)
        return failure(Tr::tr("Cannot use the agent file %1: %2").arg(path, file.error()));
    return file;
}

Result<> AgentFile::save(const QString &path) const
{
    if (agent.goals.join(QString()).trimmed().isEmpty())
        return failure(Tr::tr("Give the agent a goal before saving it."));
    YAML::Emitter yaml;
    yaml << YAML::BeginMap;
    yaml << "ai_name" << YAML::DoubleQuoted << agent.name.toStdString();
    yaml << "ai_role" << YAML::DoubleQuoted << agent.role.toStdString();
    yaml << "ai_goals" << YAML::BeginSeq;
    for (const QString &goal : agent.goals)
        yaml << YAML::DoubleQuoted << goal.toStdString();
    yaml << YAML::EndSeq;
    if (!agent.constraints.isEmpty()) {
        yaml << "constraints" << YAML::BeginSeq;
        for (const QString &constraint : agent.constraints)
            yaml << YAML::DoubleQuoted << constraint.toStdString();
        yaml << YAML::EndSeq;
    }
    yaml << "api_budget" << QString::number(budget, 'f', QLocale::FloatingPointShortest).toStdString();
    yaml << YAML::EndMap;

    const QByteArray bytes = QByteArray(yaml.c_str()) + '\n';
    if (bytes.size() > largestSentenceFile)
        return failure(Tr::tr("Cannot save %1: an agent file holds at most %2 KiB.")
                           .arg(path, QString::number(largestSentenceFile / 1024)));
    return saveUserFile(path, bytes);
}

} // namespace reins
