#include "journal/TextSearch.h"

#include "util/Json.h"
#include "util/Tr.h"

#include <QJsonDocument>
#include <QSet>

namespace reins {

namespace {

/// Empty for an event that only repeats another, or has nothing that a person wrote or read.
QString searchedPlaceOf(EventType type)
{
    switch (type) {
    case EventType::Run:
        return Tr::tr("Task");
    case EventType::Agent:
        return Tr::tr("Goals");
    case EventType::Message:
    case EventType::Answer:
        return Tr::tr("Message");
    case EventType::Request:
    case EventType::RequestEdited:
        return Tr::tr("Prompt");
    case EventType::Reply:
    case EventType::Note:
        return Tr::tr("Reply");
    case EventType::Command:
    case EventType::Decision:
        return Tr::tr("Command");
    case EventType::Result:
        return Tr::tr("Result");
    case EventType::Source:
        return Tr::tr("Page");
    case EventType::Files:
        return Tr::tr("File name");
    case EventType::End:
        return Tr::tr("Ending");
    case EventType::Options:
    case EventType::Value:
    case EventType::Released:
    case EventType::Held:
    case EventType::Suspended:
    case EventType::Embedding:
    case EventType::Checkpoint:
    case EventType::Tools:
        break;
    }
    return {};
}

/// The fields that hold words, as against those with which the journal keeps order.
QJsonArray searchedValuesOf(EventType type, const QJsonObject &data, const QJsonObject &detail)
{
    if (type == EventType::Run)
        return {data["options"]["task"], data["options"]["agent"]};
    QJsonArray values{detail["text"]};
    for (const char *key : {"name", "role", "goals", "question", "text", "reasoning", "plan", "criticism",
                            "speak", "calls", "args", "output", "title", "url", "answer", "reason"})
        values.append(data[QLatin1StringView(key)]);
    for (const QJsonValue change : data["changes"].toArray())
        values.append(change["path"]);
    for (const QJsonValue message : detail["messages"].toArray()) {
        for (const QJsonValue section : message["sections"].toArray())
            values.append(section["text"]);
    }
    return values;
}

QString excerptAround(const QString &text, qsizetype at, qsizetype length)
{
    constexpr qsizetype before = 30;
    constexpr qsizetype after = 100;
    qsizetype start = std::max<qsizetype>(0, at - before);
    qsizetype end = std::min(text.size(), at + length + after);
    start -= start > 0 && text[start].isLowSurrogate() ? 1 : 0;
    end += end < text.size() && text[end].isLowSurrogate() ? 1 : 0;
    const QString dots = "…";
    return (start > 0 ? dots : QString()) + text.sliced(start, end - start).simplified()
           + (end < text.size() ? dots : QString());
}

QString firstExcerptIn(const QJsonValue &value, const QString &wanted)
{
    if (value.isString()) {
        const QString text = value.toString();
        const qsizetype at = text.indexOf(wanted, 0, Qt::CaseInsensitive);
        return at < 0 ? QString() : excerptAround(text, at, wanted.size());
    }
    QJsonArray items = value.toArray();
    for (const QJsonValue member : value.toObject())
        items.append(member);
    for (const QJsonValue item : std::as_const(items)) {
        if (QString excerpt = firstExcerptIn(item, wanted); !excerpt.isEmpty())
            return excerpt;
    }
    return {};
}

/// A prompt or a raw reply gives way to whatever else in its step has the text.
bool isRawPlace(EventType type)
{
    return type == EventType::Request || type == EventType::RequestEdited || type == EventType::Reply;
}

QMap<int, TextMatch> matchesInRun(Journal &journal, const RunSummary &run, const QString &text,
                                  const std::stop_token &stop)
{
    const QString asStored = QString::fromUtf8(toJsonText(text)).sliced(1).chopped(1);
    const QStringMatcher matcher(asStored, Qt::CaseInsensitive);
    QMap<int, TextMatch> matches;
    QSet<int> settled;
    Database::Rows rows = journal.database().query(
        "SELECT step, type, data, detail FROM events WHERE run = (SELECT id FROM runs WHERE uuid = ?) "
        "ORDER BY seq",
        {run.id});
    while (!stop.stop_requested() && matches.size() <= TextMatches::most && rows.next()) {
        const int step = rows[0].toInt();
        const EventType type = enumNamed<EventType>(rows[1].toString()).value_or(EventType::Value);
        const bool repeats =
            type == EventType::Run || type == EventType::Request || type == EventType::RequestEdited;
        if (settled.contains(step) || (repeats && !matches.isEmpty()))
            continue;
        const QString data = rows[2].toString();
        const QString detail = rows[3].toString();
        if (matcher.indexIn(data) < 0 && matcher.indexIn(detail) < 0)
            continue;
        const auto parsed = [](const QString &json) {
            return QJsonDocument::fromJson(json.toUtf8()).object();
        };
        const QString place = searchedPlaceOf(type);
        const QString excerpt = firstExcerptIn(searchedValuesOf(type, parsed(data), parsed(detail)), text);
        if (place.isEmpty() || excerpt.isEmpty())
            continue;
        matches.insert(step, {run.id, run.title, step, place, excerpt});
        if (!isRawPlace(type))
            settled.insert(step);
    }
    return matches;
}

} // namespace

TextMatches findText(Journal &journal, const QString &text, const RunTest &isInTrial,
                     const std::stop_token &stop)
{
    TextMatches found;
    if (text.trimmed().isEmpty())
        return found;
    QList<RunSummary> own;
    QList<RunSummary> ofTrials;
    for (const RunSummary &run : journal.runs())
        (isInTrial(run) ? ofTrials : own).append(run);
    for (const RunSummary &run : own + ofTrials) {
        QList<TextMatch> matches = matchesInRun(journal, run, text, stop).values();
        if (matches.isEmpty() && run.title.contains(text, Qt::CaseInsensitive))
            matches.append({run.id, run.title, 0, Tr::tr("Name"), run.title});
        if (isInTrial(run)) {
            for (TextMatch &match : matches)
                match.title = Tr::tr("Trial: %1").arg(run.title);
        }
        found.matches += matches;
        found.more = found.matches.size() > TextMatches::most;
        if (found.more || stop.stop_requested())
            break;
    }
    found.matches.resize(std::min(found.matches.size(), TextMatches::most));
    return found;
}

} // namespace reins
