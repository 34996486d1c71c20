#include "cli/PromptEditor.h"

#include "cli/RequestText.h"
#include "core/Tr.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>
#include <QTimer>

#include <unistd.h>

namespace reins::cli {

static Task<bool> runEditorOn(QString editor, QString path, std::stop_token stop)
{
    Completion<bool> ended;
    QProcess process;
    process.setProcessChannelMode(QProcess::ForwardedChannels);
    // Piped input holds the answers to later questions, which the editor must not eat.
    if (::isatty(STDIN_FILENO) != 0)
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

Task<Result<ChatRequest>> editRequest(ChatRequest request, std::stop_token stop)
{
    const QString editor = qEnvironmentVariable("EDITOR").trimmed();
    if (editor.isEmpty())
        co_return failure(Tr::tr("Prompts are held, but EDITOR is not set. Set it, as in EDITOR=nano."));

    QTemporaryDir folder(QDir::temp().filePath("reins-XXXXXX"));
    QFile file(folder.filePath("prompt.txt"));
    const QByteArray shown = requestToText(request).toUtf8();
    if (!folder.isValid() || !file.open(QIODevice::WriteOnly) || file.write(shown) < 0 || !file.flush())
        co_return failure(Tr::tr("Cannot write the prompt to a file in %1.").arg(QDir::tempPath()));
    file.close();

    const bool closedWell = co_await runEditorOn(editor, file.fileName(), stop);
    if (!file.open(QIODevice::ReadOnly))
        co_return failure(Tr::tr("Cannot read the edited prompt: %1.").arg(file.errorString()));
    const QByteArray saved = file.readAll();
    Result<ChatRequest> edited =
        saved == shown ? request : requestFromText(QString::fromUtf8(saved), request);
    if (!closedWell)
        edited = failure(Tr::tr("The editor (%1) failed or was stopped, so nothing was sent.").arg(editor));
    if (!edited && saved != shown) {
        folder.setAutoRemove(false);
        co_return failure(Tr::tr("%1 Your edit is kept in %2.").arg(edited.error(), file.fileName()));
    }
    co_return edited;
}

} // namespace reins::cli
