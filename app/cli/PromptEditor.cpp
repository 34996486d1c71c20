#include "cli/PromptEditor.h"

#include "chat/ReplyText.h"
#include "cli/RequestText.h"
#include "cli/Terminal.h"
#include "strategies/graph/PlanText.h"
#include "util/Tr.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTimer>

namespace reins::cli {

static Task<bool> runEditorOn(QString editor, QString path, std::stop_token stop)
{
    Completion<bool> ended;
    QProcess process;
    process.setProcessChannelMode(QProcess::ForwardedChannels);
    // Piped input holds the answers to later questions, which the editor must not eat.
    if (inputIsTerminal())
        process.setInputChannelMode(QProcess::ForwardedInputChannel);
    else
        process.setStandardInputFile(QProcess::nullDevice());
    QObject::connect(&process, &QProcess::stateChanged, &process, [&](QProcess::ProcessState state) {
        if (state == QProcess::NotRunning)
            ended.complete(true);
    });
    // $EDITOR is shell text, such as `code --wait`. Its output must stay out of our JSON.
    process.start("/bin/sh", {"-c", "exec env " + editor + " \"$1\" >&2", "sh", path});
    const std::stop_callback onStop(stop, [&process] {
        process.terminate();
        QTimer::singleShot(std::chrono::milliseconds(500), &process, &QProcess::kill);
    });
    co_await ended.future();
    co_return process.error() == QProcess::UnknownError &&process.exitCode() == 0;
}

/// Shows a value's text in a file of the given name, and reads what is saved with `read`.
template <typename T, typename Read>
static Task<Result<T>> editAsText(T value, QString text, QString fileName, Read read, std::stop_token stop)
{
    const QString editor = qEnvironmentVariable("EDITOR").trimmed();
    if (editor.isEmpty())
        co_return failure(Tr::tr("This needs an editor, but EDITOR is not set. Set it, as in EDITOR=nano."));

    QTemporaryDir folder(QDir::temp().filePath("reins-XXXXXX"));
    QFile file(folder.filePath(fileName));
    const QByteArray shown = text.toUtf8();
    if (!folder.isValid() || !file.open(QIODevice::WriteOnly) || file.write(shown) < 0 || !file.flush())
        co_return failure(Tr::tr("Cannot write a file to edit in %1.").arg(QDir::tempPath()));
    file.close();

    const bool closedWell = co_await runEditorOn(editor, file.fileName(), stop);
    if (!file.open(QIODevice::ReadOnly))
        co_return failure(Tr::tr("Cannot read the edited file: %1.").arg(file.errorString()));
    const QByteArray saved = file.readAll();
    Result<T> edited = saved == shown ? value : read(QString::fromUtf8(saved));
    if (!closedWell)
        edited = failure(Tr::tr("The editor (%1) failed or was stopped, so nothing was sent.").arg(editor));
    if (!edited && saved != shown) {
        folder.setAutoRemove(false);
        co_return failure(Tr::tr("%1 Your edit is kept in %2.").arg(edited.error(), file.fileName()));
    }
    co_return edited;
}

Task<Result<ChatRequest>> editRequest(const ChatRequest &request, std::stop_token stop)
{
    const auto read = [request](const QString &text) { return requestFromText(text, request); };
    return editAsText(request, requestToText(request), "prompt.txt", read, std::move(stop));
}

Task<Result<RequestVerdict>> editHeldRequest(const ChatRequest &request, std::stop_token stop)
{
    const auto read = [request](const QString &text) { return heldRequestFromText(text, request); };
    return editAsText(RequestVerdict{.request = request}, heldRequestToText(request), "prompt.txt", read,
                      std::move(stop));
}

Task<Result<ChatReply>> editReply(const ChatReply &reply, const ChatRequest &request, std::stop_token stop)
{
    const QString hint = callHint(request, reply);
    const QString heading = hint.isEmpty() ? QString() : QString("# " + hint + '\n');
    const auto read = [reply, heading](QString text) -> Result<ChatReply> {
        static const QRegularExpression lastBreak(R"(\r?\n\z)");
        if (!heading.isEmpty() && text.startsWith(heading.trimmed()))
            text = text.section('\n', 1);
        return replyFromText(text.remove(lastBreak), reply);
    };
    return editAsText(reply, heading + replyToText(reply) + '\n', "reply.txt", read, std::move(stop));
}

Task<Result<QJsonObject>> editPlan(const QJsonObject &plan, std::stop_token stop)
{
    return editAsText(plan, graph::planJson(plan) + '\n', "plan.json", graph::readPlanJson, std::move(stop));
}

} // namespace reins::cli
