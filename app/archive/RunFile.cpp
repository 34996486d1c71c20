#include "archive/RunFile.h"

#include "util/JsonShape.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"
#include "util/UserFile.h"

#include <QCryptographicHash>
#include <QFile>
#include <QJsonDocument>
#include <QStringConverter>

namespace reins {

namespace {

constexpr QLatin1StringView runFileFormat("reins-run");
constexpr int runFileVersion = 1;
constexpr int deepestRunFile = 100;
constexpr qint64 mostRunFileValues = 10'000'000;

Result<> checkRunFileShape(const QByteArray &json)
{
    const JsonShape shape = JsonShape::of(json);
    if (shape.depth > deepestRunFile)
        return failure(Tr::tr("It is nested more than %1 deep.").arg(deepestRunFile));
    if (shape.values > mostRunFileValues)
        return failure(Tr::tr("It has more than %L1 values.").arg(mostRunFileValues));
    return {};
}

/// One item to a line, so that the file can be read and diffed.
template <typename Items, typename ToJson>
void appendLines(QByteArray &json, const QByteArray &opening, const Items &items, const ToJson &toJson)
{
    json += opening + '\n';
    for (auto item = items.begin(); item != items.end(); ++item)
        json += (item == items.begin() ? QByteArray() : QByteArray(",\n")) + toJson(*item);
    json += opening.endsWith('[') ? QByteArray("\n]") : QByteArray("\n}");
}

QByteArray storedEventJson(const StoredEvent &event)
{
    OrderedJson json{{"seq", event.seq},
                     {"step", event.step},
                     {"type", nameOf(event.type)},
                     {"time", event.time},
                     {"data", event.data.object()}};
    if (!event.detail.isEmpty())
        json["detail"] = event.detail.object();
    return compactJson(json);
}

QByteArray storedChangeJson(const StoredChange &change)
{
    OrderedJson json{{"seq", change.seq},
                     {"path", change.path},
                     {"kind", nameOf(change.state.kind)},
                     {"mode", change.state.mode}};
    if (change.state.hasContent())
        json["sha256"] = QString::fromLatin1(change.state.hash.toHex());
    return compactJson(json);
}

Result<QJsonObject> parseRunFile(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return failure(file.errorString() + '.');
    QByteArray json;
    // A pipe has no size to go by.
    constexpr qint64 piece = qint64{1024} * 1024;
    for (qsizetype before = -1;
         file.size() <= largestRunFile && json.size() <= largestRunFile && json.size() > before;) {
        before = json.size();
        json += file.read(piece);
    }
    if (std::max<qint64>(file.size(), json.size()) > largestRunFile)
        return failure(Tr::tr("It is larger than %1 MiB.").arg(largestRunFile / piece));
    if (QStringConverter::encodingForData(json))
        json = decodeText(json).text.toUtf8();
    if (const Result<> shaped = checkRunFileShape(json); !shaped)
        return failure(shaped.error());

    QJsonParseError error;
    QJsonObject object = QJsonDocument::fromJson(json, &error).object();
    if (error.error != QJsonParseError::NoError) {
        return failure(Tr::tr("It is not whole JSON (%1 at byte %2). Only an export in JSON can be imported.")
                           .arg(error.errorString(), QString::number(error.offset)));
    }
    if (object.value("format").toString() != runFileFormat || object.value("version").toDouble() < 1)
        return failure(Tr::tr("It is not a run that Reins exported."));
    if (const double version = object.value("version").toDouble(); version > runFileVersion) {
        return failure(
            Tr::tr("It was written by a newer Reins (format %1; this one reads up to %2). Upgrade Reins.")
                .arg(version)
                .arg(runFileVersion));
    }
    return object;
}

bool isWithinRange(const QJsonValue &number, double least, double most)
{
    return number.isDouble() && number.toDouble() >= least && number.toDouble() <= most
           && static_cast<double>(number.toInteger()) == number.toDouble();
}

/// Sums of these are what a budget is kept by.
bool hasSaneSpending(const QJsonObject &data)
{
    const auto sane = [](const QJsonValue &value) {
        return value.toDouble() >= 0 && value.toDouble() <= 1e9;
    };
    const QJsonObject usage = data["usage"].toObject();
    return sane(data["cost"]) && sane(data["ms"]) && std::all_of(usage.begin(), usage.end(), sane);
}

/// Strategies rely on each message of a checkpoint's history having a section.
bool hasWholeHistory(const QJsonObject &data)
{
    const QJsonArray messages = data["added"].toArray();
    return std::none_of(messages.begin(), messages.end(),
                        [](const QJsonValue &message) { return message["sections"].toArray().isEmpty(); });
}

Result<QList<StoredEvent>> readStoredEvents(const QJsonArray &array)
{
    constexpr double lastStep = 1e6;
    constexpr double latestTime = 1e14;
    QList<StoredEvent> events;
    for (const QJsonValue json : array) {
        const auto type = enumNamed<EventType>(json["type"].toString());
        const double next = events.isEmpty() ? 1 : static_cast<double>(events.last().seq + 1);
        if (!type || !isWithinRange(json["seq"], next, 1e9) || !isWithinRange(json["step"], 0, lastStep)
            || !isWithinRange(json["time"], 0, latestTime) || !json["data"].isObject()
            || !hasSaneSpending(json["data"].toObject())
            || (type == EventType::Checkpoint && !hasWholeHistory(json["data"].toObject()))) {
            return failure(Tr::tr("Event %1 is damaged, or of a kind that only a newer Reins knows.")
                               .arg(events.size() + 1));
        }
        events.append({.seq = json["seq"].toInteger(),
                       .step = json["step"].toInt(),
                       .type = *type,
                       .time = json["time"].toInteger(),
                       .data = json["data"].toObject(),
                       .detail = json["detail"].toObject()});
    }
    if (events.isEmpty() || events.first().type != EventType::Run)
        return failure(Tr::tr("Its events do not begin with the start of a run."));
    return events;
}

/// A request borrows from earlier ones, so a small file could stand for a vast number of messages.
Result<> checkRequestChains(const QList<StoredEvent> &events)
{
    QHash<qint64, qint64> lengths;
    qint64 messages = 0;
    for (const StoredEvent &event : events) {
        if (!event.isRequest())
            continue;
        const QJsonObject stored = event.detail.object();
        const qint64 shared = stored["shared"].toInteger();
        const auto isEarlier = [&](const QString &key) {
            return !key.endsWith("_from") || lengths.contains(stored[key].toInteger());
        };
        if (!stored["messages"].isArray() || shared < 0
            || shared > lengths.value(stored["parent"].toInteger())
            || !std::ranges::all_of(stored.keys(), isEarlier))
            return failure(Tr::tr("The request of event %1 is damaged.").arg(event.seq));
        lengths.insert(event.seq, shared + stored["messages"].toArray().size());
        messages += lengths.value(event.seq);
        if (messages > mostRunFileValues)
            return failure(Tr::tr("Its requests have more than %L1 messages in all.").arg(mostRunFileValues));
    }
    return {};
}

/// Every run shares the journal's blobs, so a wrong hash would spoil the files of others.
Result<Blobs> readBlobs(const QJsonObject &object)
{
    Blobs blobs;
    for (auto blob = object.begin(); blob != object.end(); ++blob) {
        const QByteArray content = QByteArray::fromBase64(blob.value().toString().toLatin1());
        const QByteArray hash = QCryptographicHash::hash(content, QCryptographicHash::Sha256);
        if (hash != QByteArray::fromHex(blob.key().toLatin1()))
            return failure(
                Tr::tr("The content of a file does not match its hash, %1.").arg(blob.key().left(64)));
        blobs.insert(hash, content);
    }
    return blobs;
}

Result<QList<StoredChange>> readStoredChanges(const QJsonArray &array, const ExportBundle &bundle)
{
    const QList<StoredEvent> &events = bundle.run.events;
    QList<StoredChange> changes;
    for (const QJsonValue json : array) {
        const auto kind = enumNamed<FileState::Kind>(json["kind"].toString());
        StoredChange change{.seq = json["seq"].toInteger(),
                            .path = json["path"].toString(),
                            .state = {kind.value_or(FileState::Kind::Absent), json["mode"].toInt()}};
        if (change.state.hasContent())
            change.state.hash = QByteArray::fromHex(json["sha256"].toString().toLatin1());
        const auto event = std::ranges::lower_bound(events, change.seq, {}, &StoredEvent::seq);
        const bool inOrder = changes.isEmpty() || changes.last().seq <= change.seq;
        if (!kind || !inOrder || event == events.end() || event->seq != change.seq)
            return failure(Tr::tr("File change %1 is damaged.").arg(changes.size() + 1));
        if (change.state.hasContent() && !bundle.blobs.contains(change.state.hash))
            return failure(Tr::tr("The content of %1 is missing.").arg(change.path.left(200)));
        changes.append(change);
    }
    return changes;
}

} // namespace

QString tooLargeToExport()
{
    return Tr::tr(
               "The export would be larger than %1 MiB, the most that can be imported. Export fewer files.")
        .arg(largestRunFile / 1024 / 1024);
}

Result<QByteArray> writeRunFile(const ExportBundle &bundle)
{
    const RunSummary &run = bundle.run.summary;
    const QJsonObject summary{{"id", run.id}, {"title", run.title}, {"status", nameOf(run.status)}};
    QByteArray json =
        compactJson({{"format", QString(runFileFormat)}, {"version", runFileVersion}, {"run", summary}})
            .chopped(1);
    appendLines(json, R"(,"files":[)", bundle.files, [](const PackedFile &file) {
        return compactJson({{"path", file.path}, {"use", nameOf(file.use)}});
    });
    appendLines(json, R"(,"events":[)", bundle.run.events, storedEventJson);
    appendLines(json, R"(,"changes":[)", bundle.run.changes, storedChangeJson);
    appendLines(json, R"(,"blobs":{)", bundle.blobs.keys(), [&bundle](const QByteArray &hash) {
        return QByteArray('"' + hash.toHex() + "\":\"" + bundle.blobs[hash].toBase64() + '"');
    });
    json += "}\n";
    if (json.size() > largestRunFile)
        return failure(tooLargeToExport());
    return json;
}

Result<ExportBundle> readRunFile(const QString &path)
{
    const Result<QJsonObject> json = parseRunFile(path);
    if (!json)
        return failure(json.error());
    const Result<QList<StoredEvent>> events = readStoredEvents(json->value("events").toArray());
    if (!events)
        return failure(events.error());
    if (const Result<> chained = checkRequestChains(*events); !chained)
        return failure(chained.error());
    const Result<Blobs> blobs = readBlobs(json->value("blobs").toObject());
    if (!blobs)
        return failure(blobs.error());

    const QJsonValue summary = json->value("run");
    const auto status = enumNamed<RunStatus>(summary["status"].toString());
    ExportBundle bundle{.run = {.summary = {.id = summary["id"].toString(),
                                            .title = summary["title"].toString(),
                                            .status = status.value_or(RunStatus::Interrupted)},
                                .events = *events},
                        .blobs = *blobs};
    const Result<QList<StoredChange>> changes = readStoredChanges(json->value("changes").toArray(), bundle);
    if (!changes)
        return failure(changes.error());
    bundle.run.changes = *changes;
    return bundle;
}

} // namespace reins
