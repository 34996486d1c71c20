#include "trial/TrialFile.h"

#include "chat/Profile.h"
#include "prompts/Prompts.h"
#include "prompts/TemplateFolder.h"
#include "strategies/Registry.h"
#include "trial/YamlFields.h"
#include "util/Tr.h"
#include "util/UserFile.h"
#include "workspace/Paths.h"

#include <QDir>

namespace reins::trial {

namespace {

template <typename T>
T takeOrBlame(Result<T> result, const YamlFields &fields, const QString &key)
{
    if (!result)
        throw fields.mistake(key, result.error());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

template <typename T>
QString newNameIn(const YamlFields &fields, const QList<T> &earlier)
{
    QString name = fields.requiredText("name").simplified();
    if (name.size() > 80)
        throw fields.mistake("name", Tr::tr("A name has at most 80 characters."));
    if (std::ranges::find(earlier, name, &T::name) != earlier.end())
        throw fields.mistake("name", Tr::tr("The name \"%1\" is used twice.").arg(name));
    return name;
}

std::optional<Price> priceIn(const YamlFields &fields)
{
    if (!fields.has("price"))
        return std::nullopt;
    const YamlFields price(fields.node("price"), Tr::tr("A price"), {"input", "output"});
    const std::optional<double> input = price.number("input", 1e5);
    const std::optional<double> output = price.number("output", 1e5);
    if (!input || !output)
        throw fields.mistake("price",
                             Tr::tr("A price needs input and output, in dollars per million tokens."));
    return Price{*input, *input, *output};
}

QList<TrialTask> tasksOfSuite(const YamlFields &top)
{
    QStringList names;
    for (const YAML::Node &node : top.list("suite", 1000))
        names.append(QString::fromStdString(node.Scalar()).trimmed());
    Trial suite = takeOrBlame(loadTrialFile(suitePath()), top, "suite");
    takeOrBlame(suite.narrow(names, {}), top, "suite");
    return suite.tasks;
}

class TrialReader
{
public:
    TrialReader(const QString &path, const QString &text)
        : m_folder(QFileInfo(path).absolutePath())
        , m_text(text.toUtf8())
    {
        m_trial.name = QFileInfo(path).completeBaseName();
        m_trial.hiddenPaths.append(QFileInfo(path).canonicalFilePath());
    }

    Trial read()
    {
        const std::vector<YAML::Node> documents = YAML::LoadAll(m_text.toStdString());
        if (documents.size() > 1 && !documents[1].IsNull())
            throw Mistake(documents[1].Mark(),
                          Tr::tr("A second trial begins here. Remove the \"---\" before it."));
        const YamlFields top(documents.empty() ? YAML::Node() : documents.front(), Tr::tr("A trial"),
                             {"tasks", "suite", "variants", "repeat", "name"});
        if (top.has("name"))
            m_trial.name = top.requiredText("name").simplified();
        m_trial.repeat = top.count("repeat", Trial::mostRuns, 1);

        std::vector<YamlFields> tasks;
        if (top.has("suite"))
            m_trial.tasks = tasksOfSuite(top);
        for (const YAML::Node &node :
             top.has("suite") && !top.has("tasks") ? std::vector<YAML::Node>() : top.list("tasks", 1000)) {
            tasks.emplace_back(node, Tr::tr("A task"),
                               QStringList{"name", "task", "files", "check", "check_files", "solution"});
            if (tasks.back().node("check_files").IsScalar())
                m_trial.hiddenPaths.append(pathIn(tasks.back(), "check_files"));
        }
        for (const YamlFields &fields : tasks)
            m_trial.tasks.append(readTask(fields));

        if (!top.has("variants"))
            m_trial.variants.append({.name = "default"});
        for (const YAML::Node &node :
             top.has("variants") ? top.list("variants", 100) : std::vector<YAML::Node>())
            m_trial.variants.append(readVariant(node));
        if (const qint64 runs = m_trial.tasks.size() * m_trial.variants.size() * m_trial.repeat;
            runs > Trial::mostRuns)
            throw top.mistake(
                "repeat", Tr::tr("That makes %1 runs, and the most is %2.").arg(runs).arg(Trial::mostRuns));
        return m_trial;
    }

private:
    /// Aliases and folders that are named twice count each time.
    void spend(qint64 bytes, const YamlFields &fields, const QString &key)
    {
        m_bytes += bytes;
        if (m_bytes > TaskFiles::mostBytes)
            throw fields.mistake(
                key, Tr::tr("The trial's texts and files come to more than 64 MiB at this line."));
    }

    [[nodiscard]] QString pathIn(const YamlFields &fields, const QString &key) const
    {
        return takeOrBlame(realPath(fields.requiredText(key), m_folder), fields, key);
    }

    TaskFiles readFiles(const YamlFields &fields, const QString &key, const QStringList &leftOut)
    {
        if (!fields.has(key))
            return {};
        TaskFiles files = fields.node(key).IsScalar()
                              ? takeOrBlame(TaskFiles::read(pathIn(fields, key), leftOut), fields, key)
                              : readWrittenFiles(YamlFields(fields.node(key), key));
        constexpr qint64 bytesOfEntry = 256;
        spend(files.bytes() + files.entries.size() * bytesOfEntry, fields, key);
        return files;
    }

    static TaskFiles readWrittenFiles(const YamlFields &fields)
    {
        TaskFiles files;
        qint64 bytes = 0;
        for (const QString &name : fields.keys()) {
            const QString path = QDir::cleanPath(name);
            const QStringList parts = path.split('/');
            if (parts.contains(QString()) || parts.contains("..") || path == "." || path.contains(QChar()))
                throw fields.mistake(name, Tr::tr("\"%1\" should be a path inside the workspace.").arg(name));
            files.entries.insert(path, {.bytes = fields.text(name).toUtf8()});
            bytes += files.entries[path].bytes.size();
            if (bytes > TaskFiles::mostBytes)
                throw fields.mistake(name, Tr::tr("The files pass 64 MiB at %1.").arg(name));
        }
        return files;
    }

    [[nodiscard]] QString commandIn(const YamlFields &fields, const QString &key) const
    {
        // YAML would drop this as a tag, and so turn a check round.
        if (fields.has(key) && m_text.mid(fields.node(key).Mark().pos, 1) == "!")
            throw fields.mistake(key, Tr::tr("Put a command that begins with \"!\" in quotes."));
        return fields.requiredText(key);
    }

    TrialTask readTask(const YamlFields &fields)
    {
        if (fields.node("files").IsScalar()) {
            const QString path = pathIn(fields, "files");
            if (std::ranges::any_of(m_trial.hiddenPaths,
                                    [&path](const QString &hidden) { return isWithin(path, hidden); }))
                throw fields.mistake("files",
                                     Tr::tr("These files belong to a check, which the agent must not see."));
        }
        TrialTask task{.name = newNameIn(fields, m_trial.tasks),
                       .text = fields.requiredText("task"),
                       .files = readFiles(fields, "files", m_trial.hiddenPaths),
                       .check = commandIn(fields, "check"),
                       .checkFiles = readFiles(fields, "check_files", {}),
                       .solution = fields.has("solution") ? commandIn(fields, "solution") : QString()};
        spend(task.text.size() + task.check.size() + task.solution.size(), fields, "task");
        return task;
    }

    QMap<QString, QString> readTemplates(const YamlFields &fields)
    {
        const QStringList known = TemplateFolder::names();
        QMap<QString, QString> templates;
        for (const QString &name : fields.keys()) {
            if (!known.contains(name) && !Prompts::isDescriptionTemplate(name)) {
                const QStringList near = known.filter(name.section('/', 0, 0) + '/');
                throw fields.mistake(name, Tr::tr("There is no template \"%1\". There are: %2.")
                                               .arg(name, (near.isEmpty() ? known : near).join(", ")));
            }
            templates.insert(name, fields.text(name));
            spend(templates[name].size(), fields, name);
            takeOrBlame(TemplateFolder::checkPlaceholders(name, templates[name]), fields, name);
        }
        return templates;
    }

    Variant readVariant(const YAML::Node &node)
    {
        const YamlFields fields(node, Tr::tr("A variant"),
                                {"name", "strategy", "model", "profile", "temperature", "effort", "templates",
                                 "context_window", "price", "files", "command"});
        Variant variant{.name = newNameIn(fields, m_trial.variants),
                        .model = fields.text("model").trimmed(),
                        .profile = fields.text("profile").trimmed(),
                        .temperature = fields.number("temperature", 2),
                        .contextWindow = fields.count("context_window", 100'000'000, 0),
                        .price = priceIn(fields)};
        if (fields.has("strategy"))
            variant.strategy =
                takeOrBlame(findStrategy(fields.text("strategy").trimmed()), fields, "strategy").name();
        if (fields.has("profile") && profileNamed(variant.profile).name.isEmpty()) {
            QStringList names;
            for (const Profile &profile : profiles())
                names.append(profile.name);
            throw fields.mistake("profile", Tr::tr("There is no profile \"%1\". Choose from: %2.")
                                                .arg(variant.profile, names.join(", ")));
        }
        variant.effort = enumNamed<Effort>(fields.text("effort").trimmed().toLower());
        if (fields.has("effort") && !variant.effort)
            throw fields.mistake("effort",
                                 Tr::tr("The effort is one of %1.").arg(allNamesOf<Effort>().join(", ")));
        if (fields.has("templates"))
            variant.templates = readTemplates(YamlFields(fields.node("templates"), "templates"));
        variant.files = readFiles(fields, "files", m_trial.hiddenPaths);
        if (fields.has("command"))
            variant.command = readCommand(fields, variant.files);
        return variant;
    }

    /// A word that names a file beside the trial's gets that file's full path, unless a workspace has one
    /// too.
    [[nodiscard]] QStringList readCommand(const YamlFields &fields, const TaskFiles &own) const
    {
        for (const QString &key : QStringList{"strategy", "templates", "effort"}) {
            if (fields.has(key))
                throw fields.mistake(key, Tr::tr("A variant with a command takes no %1.").arg(key));
        }
        if (!fields.node("command").IsSequence())
            throw fields.mistake(
                "command", Tr::tr("A command is a list of words, such as [python3, agent.py, \"{task}\"]."));
        QStringList words;
        for (const YAML::Node &node : fields.list("command", 1000)) {
            if (!node.IsScalar() || (words.isEmpty() && node.Scalar().empty()))
                throw Mistake(node.Mark(),
                              Tr::tr("Each word of a command is text. Put \"{task}\" in quotes."));
            const QString word = QString::fromStdString(node.Scalar());
            const QFileInfo beside(QDir(m_folder), word);
            const auto has = [name = QDir::cleanPath(word)](const TaskFiles &files) {
                return files.entries.contains(name);
            };
            const bool isBeside =
                beside.isFile() && !has(own) && std::ranges::none_of(m_trial.tasks, has, &TrialTask::files);
            if (isBeside && std::ranges::any_of(m_trial.hiddenPaths, [&beside](const QString &hidden) {
                    return isWithin(beside.canonicalFilePath(), hidden);
                }))
                throw Mistake(node.Mark(),
                              Tr::tr("%1 belongs to a check, which the agent must not see.").arg(word));
            words.append(isBeside ? QDir::cleanPath(beside.absoluteFilePath()) : word);
        }
        return words;
    }

    QString m_folder;
    QByteArray m_text;
    Trial m_trial;
    qint64 m_bytes = 0;
};

} // namespace

QString suitePath()
{
    return ":/trials/suite.yaml";
}

Result<Trial> loadTrialFile(const QString &path)
{
    const auto refusal = [&path](const QString &why) {
        return failure(Tr::tr("Cannot use the trial file %1: %2").arg(path, why));
    };
    const Result<QString> text = readSettingsFile(path, qint64{1024} * 1024);
    if (!text)
        return refusal(text.error());
    try {
        return TrialReader(path, *text).read();
    } catch (const Mistake &mistake) {
        return refusal(Tr::tr("line %1: %2").arg(QString::number(mistake.line), mistake.text));
    } catch (const YAML::Exception &error) {
        return refusal(
            Tr::tr("line %1 is not valid YAML (%2). Check its quotes, backslashes and indentation.")
                .arg(QString::number(error.mark.line + 1), QString::fromStdString(error.msg)));
    }
}

} // namespace reins::trial
