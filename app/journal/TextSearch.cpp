#include "journal/TextSearch.h"

#include "projection/Presenter.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QJsonDocument>
#include <QSet>

namespace reins {

namespace {

QString searchedPlaceOf(EventType type)
{
    using enum EventType;
    static const QMap<EventType, QString> places{
        {Run, Tr::tr("Task")},         {Agent, Tr::tr("Goals")},    {Message, Tr::tr("Message")},
        {Answer, Tr::tr("Message")},   {Request, Tr::tr("Prompt")}, {RequestEdited, Tr::tr("Prompt")},
        {Reply, Tr::tr("Reply")},      {Note, Tr::tr("Reply")},     {Command, Tr::tr("Command")},
        {Decision, Tr::tr("Command")}, {Result, Tr::tr("Result")},  {Source, Tr::tr("Page")},
        {Files, Tr::tr("File name")},  {End, Tr::tr("Ending")}};
    return places.value(type, Tr::tr("Event"));
}

/// What a person wrote or reads, as against the fields with which the journal keeps order.
QJsonArray searchedValuesOf(const Event &event, const QJsonObject &detail)
{
    // The names of arguments would be found in every run.
    if (const auto *command = event.as<CommandEvent>())
        return {command->call.name, command->call.args};
    QJsonArray values{detail["text"]};
    for (const Passage &passage : present(event))
        values.append(passage.text);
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
        const QString excerpt =
            firstExcerptIn(searchedValuesOf(Event::fromJson(type, parsed(data)), parsed(detail)), text);
        if (excerpt.isEmpty())
            continue;
        matches.insert(step, {run.id, run.title, step, searchedPlaceOf(type), excerpt});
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
