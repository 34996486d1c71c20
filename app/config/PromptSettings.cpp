#include "config/PromptSettings.h"

#include "config/SentenceFile.h"
#include "prompts/TemplateFolder.h"
#include "util/Tr.h"

namespace reins {

/// The shipped template's heading, and its lines that Reins fills in, around the user's list.
static QString templateWithList(const QString &name, const QStringList &sentences)
{
    const QStringList shipped = TemplateFolder::shipped(name).split('\n');
    QStringList lines;
    for (const QString &sentence : sentences)
        lines.append("- " + sentence.trimmed());
    lines += shipped.filter("{{");
    return lines.isEmpty() ? QString() : shipped.first() + '\n' + lines.join('\n');
}

static Result<QMap<QString, QString>> readPromptSettings(const QString &path)
{
    // Later releases of Auto-GPT renamed the third list.
    static const QMap<QString, QString> templateOf{{"constraints", "autogpt/constraints"},
                                                   {"resources", "autogpt/resources"},
                                                   {"performance_evaluations", "autogpt/performance"},
                                                   {"best_practices", "autogpt/performance"}};
    const QString wanted = Tr::tr("It takes the lists constraints, resources and performance_evaluations.");
    const Result<YAML::Node> root = loadSentenceFile(path, {.lists = templateOf.keys()});
    if (!root)
        return failure(root.error());
    if (!root->IsMap())
        return failure(Tr::tr("it has no lists. %1").arg(wanted));

    QMap<QString, QString> templates;
    for (const auto &entry : *root) {
        const QString key = QString::fromStdString(entry.first.Scalar());
        const QString line = QString::number(entry.first.Mark().line + 1);
        const QString name = templateOf.value(key);
        if (name.isEmpty())
            return failure(Tr::tr("line %1 has the unknown key %2. %3").arg(line, key, wanted));
        if (templates.contains(name))
            return failure(Tr::tr("line %1 gives %2 a second time.").arg(line, key));
        const Result<QStringList> sentences = sentencesIn(entry.second);
        if (!sentences)
            return failure(sentences.error());
        templates.insert(name, templateWithList(name, *sentences));
    }
    return templates;
}

Result<QMap<QString, QString>> loadPromptSettings(const QString &path)
{
    Result<QMap<QString, QString>> templates = readPromptSettings(path);
    if (!templates)
        return failure(Tr::tr("Cannot use the prompt settings %1: %2").arg(path, templates.error()));
    return templates;
}

} // namespace reins
