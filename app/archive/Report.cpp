#include "archive/Report.h"

#include "agent/FigureText.h"
#include "archive/FileDiffs.h"
#include "options/RunOptions.h"
#include "projection/Presenter.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QLocale>

namespace reins {

namespace {

class ReportWriter
{
public:
    ReportWriter(const ExportBundle &bundle, ReportPage &page)
        : m_bundle(bundle)
        , m_page(page)
        , m_transcript(Transcript::of(bundle.run))
    {
        for (const TranscriptStep &step : m_transcript.steps)
            m_steps.insert(step.number, step);
        for (const StoredEvent &event : bundle.run.events) {
            if (event.type == EventType::Note && retellsReply(event.decoded().as<Note>()->kind))
                m_retold.insert(event.step);
        }
    }

    void write()
    {
        writeHead();
        for (qsizetype i = 0; i < m_bundle.run.events.size(); ++i) {
            const Event event = m_bundle.run.events.at(i).decoded();
            if (i > 0 && event.step > m_step && m_steps.contains(event.step))
                beginStep(event.step);
            writeEvent(event, m_bundle.run.events.at(i).detail);
        }
        endStep();
        writeFiles();
    }

private:
    using Style = ReportPage::Style;

    static bool retellsReply(Note::Kind kind)
    {
        return kind == Note::Kind::Thoughts || kind == Note::Kind::Plan || kind == Note::Kind::CodeProgram;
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
        const RunSummary &run = m_bundle.run.summary;
        const Spending &spent = m_transcript.spent;
        const QDateTime started = QDateTime::fromMSecsSinceEpoch(m_bundle.run.events.value(0).time).toUTC();
        m_page.heading(1, run.title);
        m_page.facts({{Tr::tr("Status"), statusText(run.status)},
                      {Tr::tr("Strategy"), run.strategy},
                      {Tr::tr("Model"), run.model},
                      {Tr::tr("Started"), started.toString(Qt::ISODate)},
                      {Tr::tr("Steps"), QLocale().toString(run.steps)},
                      {Tr::tr("Tokens"), spent.tokensText()},
                      {Tr::tr("Cost"), spent.costText()},
                      {Tr::tr("Time"), spent.timeText()}});
        ReportPage::Rows files;
        for (const PackedFile &file : m_bundle.files)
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
              diffOfFiles(step.files, [this](const QByteArray &hash) { return m_bundle.blobs.value(hash); }));
        m_page.facts({{Tr::tr("Used"),
                       Tr::tr("%1 tokens, %2, %3")
                           .arg(step.spent.tokensText(), step.spent.costText(), step.spent.timeText())}});
    }

    void writeEvent(const Event &event, const StoredJson &detail)
    {
        const QList<Passage> passages = present(event, Tr::tr("The user"));
        event.visit(
            [&](const RunEvent &start) { writePassages(start.resumed ? QList<Passage>() : passages); },
            [&](const RequestEvent &request) {
                writeRequest(Style::Folded, Tr::tr("Prompt (%1)").arg(request.purpose), detail);
            },
            [&](const RequestEditedEvent &edit) {
                writeRequest(Style::Code,
                             Tr::tr("Prompt as the user edited it (%1)").arg(edit.request.purpose), detail);
            },
            [&](const ReplyEvent &call) {
                const bool isRetold = event.effect.isInsideCommand() || m_retold.contains(event.step);
                for (const Passage &passage : passages) {
                    const bool folded = isRetold || passage.text == call.reply.reasoning;
                    block(folded ? Style::Folded : Style::Prose, passage.label, passage.text);
                }
            },
            [&](const EndEvent &end) {
                endStep();
                m_page.heading(2, statusText(end.status));
                writePassages(passages);
            },
            [&](const PictureEvent &stored) {
                const QByteArray bytes =
                    QByteArray::fromBase64(detail.object().value("data").toString().toLatin1());
                m_page.picture(stored.picture.caption(), mediaTypeOfPicture(bytes), bytes);
            },
            // A step ends with its diff.
            [](const FilesEvent &) {}, [&](const auto &) { writePassages(passages); });
    }

    void writePassages(const QList<Passage> &passages)
    {
        constexpr std::array styles{Style::Prose, Style::Code, Style::Failure};
        for (const Passage &passage : passages)
            block(styles.at(std::to_underlying(passage.style)), passage.label, passage.text);
    }

    /// Only what is new in it, or the page would grow with the square of the run.
    void writeRequest(Style style, QString label, const StoredJson &stored)
    {
        const QJsonObject detail = stored.object();
        if (const int shared = detail["shared"].toInt(); shared > 0)
            label += Tr::tr(", from message %1 on").arg(shared + 1);
        block(style, label, promptTextOf(fromJsonArray<Message>(detail["messages"])));
    }

    void writeFiles()
    {
        if (m_bundle.files.isEmpty())
            return;
        m_page.heading(2, Tr::tr("Files at the end"));
        const Manifest last = filesAt(m_bundle.run.changes);
        for (const PackedFile &file : m_bundle.files) {
            const FileState state = last.value(file.path);
            const QByteArray content = m_bundle.blobs.value(state.hash);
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

    const ExportBundle &m_bundle;
    ReportPage &m_page;
    Transcript m_transcript;
    QHash<int, TranscriptStep> m_steps;
    /// Steps whose notes say what the reply did, in a form that reads better.
    QSet<int> m_retold;
    int m_step = 0;
    bool m_stepOpen = false;
};

} // namespace

void writeReport(const ExportBundle &bundle, ReportPage &page)
{
    ReportWriter(bundle, page).write();
}

} // namespace reins
