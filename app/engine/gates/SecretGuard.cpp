#include "engine/gates/SecretGuard.h"

#include "engine/Engine.h"
#include "engine/program/ProgramPlan.h"
#include "journal/FileHistory.h"
#include "journal/OwnJournal.h"
#include "sandbox/Sandbox.h"
#include "secrets/Hiding.h"
#include "secrets/SecretFiles.h"
#include "secrets/SecretPatterns.h"
#include "secrets/SecretSettings.h"

#include <QFileInfo>

namespace reins {

static QList<Secret> keysOf(const RunPlan &plan)
{
    const Secrets &given = plan.secrets;
    QList<Secret> keys = secretsInEnvironment();
    if (plan.program)
        keys += secretsInArguments(plan.program->command);
    for (const QString &key : {given.modelKey, given.braveKey, given.serpApiKey, given.x.consumerKey,
                               given.x.consumerSecret, given.x.accessToken, given.x.accessTokenSecret})
        keys += secretsInKey("API key", key);
    for (const QString &name : plan.options.sandbox.variables)
        keys += secretsInSetting(name, qEnvironmentVariable(qPrintable(name)));
    return keys;
}

FileSecrets secretsInSnapshots(Journal &journal, const QString &run)
{
    FileSecrets found;
    const FileHistory history = readFileHistory(journal, run);
    for (const auto &[path, versions] : history.asKeyValueRange()) {
        for (const PathVersion &version : isSecretFile(path) ? versions : QList<PathVersion>())
            addFileSecrets(found, path, journal.contents().read(version.state.hash, longestSecretFile));
    }
    return found;
}

/// The user must see these before they trust the agent's work, and the model has them already.
static QSet<QString> writtenByAgent(Journal &journal, const QString &run, const QList<Secret> &secrets)
{
    QString written;
    for (const Event &event : journal.events(run, 0, {EventType::Command})) {
        for (const QJsonValue argument : event.as<CommandEvent>()->call.args)
            written += argument.toString() + u'\n';
    }
    QSet<QString> values;
    for (const Secret &secret : secrets + secretsByPattern(written)) {
        if (written.contains(secret.value))
            values.insert(secret.value);
    }
    return values;
}

QFuture<Result<Redactor>> redactorOfRuns(Engine &engine, const QStringList &runs)
{
    return engine.inBackground([runs](Journal &journal) {
        QList<Secret> secrets = secretsInEnvironment();
        QSet<QString> shown;
        for (const QString &run : runs) {
            SecretSearch search(journal.runs(run).value(0).workspace, secretsInSnapshots(journal, run));
            search.update();
            secrets += allOf(search.found());
            shown += writtenByAgent(journal, run, secrets);
        }
        return Result<Redactor>(redactorOf(secrets, shown));
    });
}

SecretGuard::SecretGuard(RunContext &run)
    : m_run(run)
    , m_keys(keysOf(run.plan))
    , m_known{.keys = m_keys, .redactor = redactorOf(m_keys)}
    , m_hasReadHistory(run.log.record().firstSnapshot == RunState::FirstSnapshot::NotBegun)
{
    run.plan.sandbox->hideInKeptOutput(m_known.redactor);
}

void SecretGuard::addKeys(const QStringList &keys)
{
    const std::scoped_lock lock(m_mutex);
    for (const QString &key : keys) {
        for (const Secret &secret : secretsInKey("API key", key)) {
            if (!m_keys.contains(secret)) {
                m_keys.append(secret);
                m_hasNewKeys = true;
            }
        }
    }
}

Task<> SecretGuard::update(bool surely)
{
    constexpr int pauseInSearches = 20;
    const QStringList revealed = m_run.options().revealed;
    if (!surely && !m_nextSearch.hasExpired() && revealed == m_known.revealed)
        co_return;
    Result<FileSecrets> earlier;
    if (!m_hasReadHistory) {
        const auto read = [run = m_run.log.id()](Journal &journal) {
            return Result<FileSecrets>(secretsInSnapshots(journal, run));
        };
        earlier = co_await withOwnJournal(m_run.engine.dataFolder(), read);
        if (!earlier)
            throw StorageError(earlier.error());
    }
    std::chrono::nanoseconds took{};
    m_known = co_await inWorker([&] {
        const auto began = std::chrono::steady_clock::now();
        Knowledge known = search(revealed, *earlier);
        took = std::chrono::steady_clock::now() - began;
        return known;
    });
    m_hasReadHistory = true;
    m_nextSearch.setRemainingTime(took * pauseInSearches, Qt::PreciseTimer);
}

Task<> SecretGuard::updateBefore(const Command &command, const NamedFile &file)
{
    // A command that creates a file has nothing of the workspace's to show.
    if (command.touches == Touches::NamedFile
        && std::ranges::none_of(file.paths(), [this](const QString &path) {
               return QFileInfo::exists(m_run.plan.workspace.source(path));
           }))
        co_return;
    // One that names no file may read any, and after code the search is repeated anyway.
    const bool readsAny =
        command.spec.readsWorkspace && command.touches == Touches::Nothing && file.name.isEmpty();
    co_await update(readsAny || std::ranges::any_of(file.paths() << file.name, isSecretFile));
}

SecretGuard::Knowledge SecretGuard::search(const QStringList &revealed, const FileSecrets &earlier)
{
    const std::scoped_lock lock(m_mutex);
    const bool isFirst = !m_search;
    if (isFirst)
        m_search.emplace(m_run.plan.workspace.root(), earlier);
    const bool hasNewKeys = std::exchange(m_hasNewKeys, false);
    if (!m_search->update() && !isFirst && !hasNewKeys && revealed.isEmpty() && m_latest.revealed.isEmpty())
        return m_latest;
    m_latest = {m_search->found(), m_keys, revealed,
                redactorOf(allOf(m_search->found()) + m_keys, m_search->valuesIn(revealed))};
    return m_latest;
}

void SecretGuard::hideIn(ResultEvent &event, const QString &file) const
{
    CommandResult &result = event.result;
    const QString given = std::exchange(result.output, hide(result.output));
    result.data = m_known.redactor.object(result.data);
    result.keep = m_known.redactor.object(result.keep);
    event.hidden = namesInMarks(result.output);
    if (result.output == given)
        return;
    // A model that is not told this reads the file again and again.
    result.output +=
        "\n[Secret values are hidden from you, however you read them. Programs still get the real ones. If "
        "the user wants one, say that it is hidden.]";
    for (const auto &[path, secrets] : m_known.files.asKeyValueRange()) {
        const auto isHiddenHere = [&](const Secret &secret) {
            return given.contains(secret.value) && result.output.contains(markFor(secret.name));
        };
        if (!m_known.revealed.contains(path) && std::ranges::any_of(secrets, isHiddenHere))
            event.hiddenIn.append(path);
    }
    const QString named = file.isEmpty() ? QString() : m_run.plan.workspace.resolve(file).value_or(QString());
    if (event.hiddenIn.isEmpty() && !named.isEmpty() && !secretsByPattern(given).isEmpty())
        event.hiddenIn.append(named);
}

} // namespace reins
