#include "archive/Report.h"

#include "archive/FileDiffs.h"
#include "core/Figures.h"
#include "core/Json.h"
#include "core/RunOptions.h"
#include "core/Tr.h"

#include <QLocale>

namespace reins {

namespace {

class ReportWriter
{
public:
    ReportWriter(const Parcel &parcel, ReportPage &page)
        : m_parcel(parcel)
        , m_page(page)
        , m_transcript(parcel.run)
    {
        for (const TranscriptStep &step : m_transcript.steps)
            m_steps.insert(step.number, step);
        for (const StoredEvent &event : parcel.run.events) {
            if (event.type == EventType::Note && retellsReply(event.data["kind"].toString()))
                m_retold.insert(event.step);
        }
    }

    void write()
    {
        writeHead();
        for (const StoredEvent &event : m_parcel.run.events) {
            const bool opening = event.seq == m_parcel.run.events.first().seq;
            if (!opening && event.step > m_step && m_steps.contains(event.step))
                beginStep(event.step);
            writeEvent(event);
        }
        endStep();
        writeFiles();
    }

private:
    using Style = ReportPage::Style;

    static bool retellsReply(const QString &noteKind)
    {
        return noteKind == "thoughts" || noteKind == "plan" || noteKind == "code-program";
    }

    static QString withPlainLines(QString text)
    {
        text.replace("\r\n", "\n").replace(u'\r', u'\n').replace(QChar::Null, QChar::ReplacementCharacter);
        if (text.endsWith(u'\n'))
            text.chop(1);
        return text;
    }

    void block(Style style, const QString &label, const QString &text)
    {
        if (!text.trimmed().isEmpty())
            m_page.block(style, label, withPlainLines(text));
    }

    void writeHead()
    {
        const RunSummary &run = m_parcel.run.summary;
        const Effort &effort = m_transcript.effort;
        const QDateTime started = QDateTime::fromMSecsSinceEpoch(m_parcel.run.events.value(0).time).toUTC();
        m_page.heading(1, run.title);
        m_page.facts({{Tr::tr("Status"), statusText(run.status)},
                      {Tr::tr("Strategy"), run.strategy},
                      {Tr::tr("Model"), run.model},
                      {Tr::tr("Started"), started.toString(Qt::ISODate)},
                      {Tr::tr("Steps"), QLocale().toString(run.steps)},
                      {Tr::tr("Tokens"), effort.tokensText()},
                      {Tr::tr("Cost"), effort.costText()},
                      {Tr::tr("Time"), effort.timeText()}});
        ReportPage::Rows files;
        for (const PackedFile &file : m_parcel.files)
            files.append({file.path, file.useText()});
        if (!files.isEmpty()) {
            m_page.heading(2, Tr::tr("Files in this export"));
            m_page.files(files);
        }
        m_page.heading(2, Tr::tr("Start"));
    }

    void beginStep(int number)
    {
        endStep();
        m_step = number;
        m_stepOpen = true;
        m_page.heading(2, Tr::tr("Step %1").arg(number));
    }

    void endStep()
    {
        if (!std::exchange(m_stepOpen, false))
            return;
        const TranscriptStep &step = m_steps[m_step];
        block(Style::Diff, Tr::tr("File changes"),
              diffOfFiles(step.files, [this](const QByteArray &hash) { return m_parcel.blobs.value(hash); }));
        m_page.facts({{Tr::tr("Used"),
                       Tr::tr("%1 tokens, %2, %3")
                           .arg(step.effort.tokensText(), step.effort.costText(), step.effort.timeText())}});
    }

    void writeEvent(const StoredEvent &event)
    {
        const QJsonObject &data = event.data;
        switch (event.type) {
        case EventType::Run:
            if (!data["resumed"].toBool()) {
                block(Style::Prose, Tr::tr("Task"), data["options"]["task"].toString());
                writeAgent(data["options"]["agent"].toObject());
            }
            break;
        case EventType::Agent:
            writeAgent(data);
            break;
        case EventType::Message:
        case EventType::Answer:
            block(Style::Prose, Tr::tr("Question"), data["question"].toString());
            block(Style::Prose,
                  data.contains("rewind") ? Tr::tr("Rewind, as the agent was told") : Tr::tr("The user"),
                  QString(data["label"].toString() + '\n' + data["text"].toString()).trimmed());
            break;
        case EventType::Request:
        case EventType::RequestEdited:
            writeRequest(event);
            break;
        case EventType::Reply:
            block(Style::Folded, Tr::tr("Thinking"), data["reasoning"].toString());
            block(event.insideCommand() || m_retold.contains(event.step) ? Style::Folded : Style::Prose,
                  (data.contains("by") ? Tr::tr("Reply by the user (%1)") : Tr::tr("Reply (%1)"))
                      .arg(data["purpose"].toString()),
                  replyTextOf(event));
            break;
        case EventType::Note:
            writeNote(data);
            break;
        case EventType::Command:
        case EventType::Decision:
        case EventType::Result:
            writeCommand(event);
            break;
        case EventType::Source:
            m_page.facts({{Tr::tr("Source"), data["title"].toString() + ' ' + data["url"].toString()}});
            break;
        case EventType::End:
            endStep();
            m_page.heading(
                2, statusText(enumNamed<RunStatus>(data["status"].toString()).value_or(RunStatus::Failed)));
            block(Style::Prose, Tr::tr("Answer"), data["answer"].toString());
            block(Style::Prose, Tr::tr("Reason"), data["reason"].toString());
            break;
        default:
            break;
        }
    }

    void writeAgent(const QJsonObject &json)
    {
        const AgentProfile agent = AgentProfile::fromJson(json);
        block(Style::Prose, Tr::tr("Agent"), QString(agent.name + '\n' + agent.role).trimmed());
        block(Style::Prose, Tr::tr("Goals"), toDisplayText(json["goals"]));
    }

    /// Only what is new in it, or the page would grow with the square of the run.
    void writeRequest(const StoredEvent &event)
    {
        const bool edited = event.type == EventType::RequestEdited;
        QString label = (edited ? Tr::tr("Prompt as the user edited it (%1)") : Tr::tr("Prompt (%1)"))
                            .arg(event.data["purpose"].toString());
        if (const int shared = event.detail["shared"].toInt(); shared > 0)
            label += Tr::tr(", from message %1 on").arg(shared + 1);
        block(edited ? Style::Code : Style::Folded, label,
              promptTextOf(fromJsonArray<Message>(event.detail["messages"])));
    }

    void writeNote(const QJsonObject &note)
    {
        const QString kind = note["kind"].toString();
        if (kind != "thoughts") {
            QString label = QString(kind).remove("code-").replace(u'-', u' ');
            label = label.left(1).toUpper() + label.mid(1);
            block(kind == "code-program" ? Style::Code : Style::Prose,
                  label.isEmpty() ? Tr::tr("Note") : label, note["text"].toString());
            return;
        }
        const ReportPage::Rows fields{{"text", Tr::tr("Thought")},
                                      {"reasoning", Tr::tr("Reasoning")},
                                      {"plan", Tr::tr("Plan")},
                                      {"criticism", Tr::tr("Criticism")},
                                      {"speak", Tr::tr("Says")}};
        for (const auto &[key, label] : fields)
            block(Style::Prose, label, note[key].toString());
    }

    void writeCommand(const StoredEvent &event)
    {
        const QJsonObject &data = event.data;
        // The branches of a graph run side by side, so each says whose it is.
        const QString branch =
            event.effect().contains(u':') ? " (" + event.effect().section(u':', 0, 0) + ')' : QString();
        const QString name = data["name"].toString() + branch;
        const QString args = argumentsTextOf(data["args"].toObject());
        if (event.type == EventType::Command) {
            block(Style::Code, Tr::tr("Command %1").arg(name),
                  args.isEmpty() ? Tr::tr("(no arguments)") : args);
        } else if (event.type == EventType::Decision) {
            block(Style::Code, Tr::tr("Arguments as the user edited them") + branch, args);
        } else {
            const QString output = data["output"].toString();
            const QString fault = data["rejected"].toBool() ? Tr::tr("Rejected %1") : Tr::tr("Failure of %1");
            const bool ok = data["ok"].toBool();
            block(ok ? Style::Code : Style::Failure, (ok ? Tr::tr("Result of %1") : fault).arg(name),
                  output.trimmed().isEmpty() ? Tr::tr("(nothing)") : output);
        }
    }

    void writeFiles()
    {
        if (m_parcel.files.isEmpty())
            return;
        m_page.heading(2, Tr::tr("Files at the end"));
        const Manifest last = m_parcel.run.filesAt();
        for (const PackedFile &file : m_parcel.files) {
            const FileState state = last.value(file.path);
            const QByteArray content = m_parcel.blobs.value(state.hash);
            if (state.kind == FileState::Kind::File)
                writeFile(file.path, content);
            else if (state.kind == FileState::Kind::Link)
                m_page.files({{file.path, Tr::tr("a link to %1").arg(QString::fromUtf8(content))}});
            else
                m_page.files({{file.path, Tr::tr("deleted, or too large to keep")}});
        }
    }

    void writeFile(const QString &path, const QByteArray &content)
    {
        constexpr qsizetype largestShown = qsizetype{2} * 1024 * 1024;
        const bool png = content.startsWith("\x89PNG");
        const bool fits = content.size() <= largestShown;
        if (fits && (png || content.startsWith("\xff\xd8\xff")))
            m_page.picture(path, png ? QString("image/png") : QString("image/jpeg"), content);
        else if (fits && !content.contains('\0') && !content.trimmed().isEmpty())
            m_page.file(path, withPlainLines(QString::fromUtf8(content)));
        else
            m_page.files({{path, Tr::tr("%1, not shown").arg(QLocale().formattedDataSize(content.size()))}});
    }

    const Parcel &m_parcel;
    ReportPage &m_page;
    Transcript m_transcript;
    QHash<int, TranscriptStep> m_steps;
    /// Steps whose notes say what the reply did, in a form that reads better.
    QSet<int> m_retold;
    int m_step = 0;
    bool m_stepOpen = false;
};

} // namespace

void writeReport(const Parcel &parcel, ReportPage &page)
{
    ReportWriter(parcel, page).write();
}

} // namespace reins
