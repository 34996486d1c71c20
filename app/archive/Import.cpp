#include "archive/Import.h"

#include "archive/ImportedFiles.h"
#include "archive/RunFile.h"
#include "events/Spending.h"
#include "journal/Housekeeping.h"
#include "options/OptionTable.h"
#include "util/Json.h"
#include "util/Tr.h"
#include "workspace/StagedFolder.h"
#include "workspace/Workspace.h"

#include <QCryptographicHash>
#include <QDir>
#include <QScopeGuard>
#include <QUuid>

namespace reins {

/// From what the file says and not how it is laid out, so that it is known again however it was saved, and
/// cannot choose the id of another run.
static QString importedIdOf(const StoredRun &run)
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    hash.addData(run.summary.id.toUtf8());
    for (const StoredEvent &event : run.events)
        hash.addData(toJsonText(QJsonArray{event.seq, event.time, nameOf(event.type), event.data.object(),
                                           event.detail.object()}));
    for (const StoredChange &change : run.changes)
        hash.addData(toJsonText(QJsonArray{change.seq, change.path}) + change.state.hash);
    return QUuid::createUuidV5(QUuid(), hash.result()).toString(QUuid::WithoutBraces);
}

RunOptions ownLimitsAfter(const QList<Event> &events, RunOptions own)
{
    int steps = 0;
    Spending spent;
    for (const Event &event : events) {
        spent.add(event);
        if (event.is<CheckpointEvent>())
            steps = event.step;
    }
    own.maxSteps += steps;
    own.budget += own.budget > 0 ? spent.cost : 0;
    return own;
}

RunOptions importedOptions(const QJsonObject &theirs, const RunOptions &own)
{
    QJsonObject json = own.toJson();
    QJsonObject portable = portableOptions(theirs);
    if (!own.localModel.isEmpty() || (!own.model.isEmpty() && own.model != portable["model"].toString())) {
        portable.remove("model");
        portable.remove("context_window");
    }
    for (auto option = portable.constBegin(); option != portable.constEnd(); ++option)
        json.insert(option.key(), *option);
    RunOptions options = RunOptions::fromJson(json);
    constexpr int mostRounds = 1000;
    options.rounds = std::clamp(options.rounds, 1, mostRounds);
    options.lineage = {};
    return options;
}

static void takeOwnOptions(StoredRun &run, const RunOptions &defaults)
{
    RunSummary &summary = run.summary;
    const RunOptions own = ownLimitsAfter(run.decodedEvents(), defaults);
    for (StoredEvent &event : run.events) {
        if (event.type == EventType::Checkpoint)
            summary.steps = event.step;
        if (event.type != EventType::Run && event.type != EventType::Options)
            continue;
        const QJsonObject theirs = event.data.object().value("options").toObject();
        const RunOptions options = importedOptions(theirs, own);
        if (const Event given = event.decoded(); const auto *start = given.as<RunEvent>()) {
            event.data = Event(RunEvent{.options = shareOptions(options),
                                        .resumed = start->resumed,
                                        .contextWindow = start->contextWindow,
                                        .imported = true})
                             .toJson();
        } else {
            event.data = Event(OptionsEvent{shareOptions(options), true}).toJson();
        }
        summary.strategy = options.strategy;
        summary.model = theirs["model"].toString();
    }
}

/// A resume starts a suspended command again under its stored approval, and acts on a stored choice such as
/// that of a plan. Without them it asks, or goes by the user's own rules. Any other approval that has no
/// result is reported to the agent as "outcome unknown", and starts nothing.
static void dropOpenApprovals(QList<StoredEvent> &events)
{
    QSet<qint64> dropped;
    QHash<EffectKey, EventType> latestNews;
    for (auto event = events.crbegin(); event != events.crend() && event->type != EventType::Checkpoint;
         ++event) {
        const EventType type = event->type;
        const EffectKey effect = event->decoded().effect;
        if (type == EventType::Result || type == EventType::Suspended || type == EventType::Decision) {
            const EventType latest = latestNews.value(effect, type);
            latestNews.insert(effect, latest);
            if (type == EventType::Suspended || latest == EventType::Suspended)
                dropped.insert(event->seq);
        } else if (type == EventType::Answer && effect.isChoice()) {
            dropped.insert(event->seq);
        }
    }
    events.removeIf([&dropped](const StoredEvent &event) { return dropped.contains(event.seq); });
}

static Result<> settleIn(Journal &journal, const QString &dataFolder, ExportBundle &bundle, RunOptions own)
{
    RunSummary &summary = bundle.run.summary;
    summary.title = summary.title.simplified().left(longestRunName);
    if (summary.title.isEmpty())
        summary.title = Tr::tr("Imported run");
    if (summary.status == RunStatus::Running)
        summary.status = RunStatus::Interrupted;
    summary.created = summary.updated = QDateTime::currentDateTime();

    const bool existed = QFileInfo::exists(own.workspace);
    const Result<Workspace> workspace = Workspace::open(
        own.workspace.isEmpty() ? Workspace::makeFolderFor(summary.title) : own.workspace, dataFolder);
    if (!workspace)
        return failure(workspace.error());
    auto undo = qScopeGuard([&workspace, existed] {
        if (!existed)
            QDir().rmdir(workspace->root());
    });
    const Result<std::unique_ptr<StagedFolder>> staged = StagedFolder::begin(workspace->root());
    if (!staged)
        return failure(staged.error());

    summary.workspace = own.workspace = workspace->root();
    takeOwnOptions(bundle.run, own);
    dropOpenApprovals(bundle.run.events);
    if (Result<> unpacked = unpackFiles(bundle, (*staged)->path()); !unpacked)
        return unpacked;
    bundle.run.addTo(journal, bundle.blobs, [&staged] {
        if (const Result<> moved = (*staged)->commit(); !moved)
            throw StorageError(moved.error());
    });
    undo.dismiss();
    return {};
}

Result<Imported> importRunFile(Journal &journal, const QString &dataFolder, const QString &path,
                               const RunOptions &own)
{
    const auto refusal = [&path](const QString &cause) {
        return failure(Tr::tr("%1 cannot be imported. %2").arg(path, cause));
    };
    Result<ExportBundle> bundle = readRunFile(path);
    if (!bundle)
        return refusal(bundle.error());
    const QString id = importedIdOf(bundle->run);
    const std::unique_ptr<QLockFile> lock = journal.tryLock("import-" + id);
    if (!lock)
        return refusal(Tr::tr("It is being imported already."));
    if (const QList<RunSummary> known = journal.runs(id); !known.isEmpty())
        return Imported{.run = known.first(), .already = true};

    const Result<QStringList> leftOut = confineFiles(*bundle);
    if (!leftOut)
        return refusal(leftOut.error());
    bundle->run.summary.id = id;
    if (const Result<> settled = settleIn(journal, dataFolder, *bundle, own); !settled)
        return refusal(settled.error());
    return Imported{.run = bundle->run.summary, .leftOut = *leftOut};
}

QString Imported::text() const
{
    if (already)
        return Tr::tr("This file was imported before, as “%1”. Nothing was added.").arg(run.title);
    QString text =
        Tr::tr("Imported “%1”, with its files in %2. It runs nothing until you resume it, and then "
               "under your own settings.")
            .arg(run.title, run.workspace);
    constexpr qsizetype mostNamed = 5;
    if (!leftOut.isEmpty()) {
        text += '\n'
                + Tr::tr("Links that point out of the workspace were left out (%1): %2")
                      .arg(QString::number(leftOut.size()), leftOut.mid(0, mostNamed).join(", "));
    }
    return text;
}

} // namespace reins
