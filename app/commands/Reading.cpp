#include "agent/Effects.h"
#include "commands/Blocking.h"
#include "commands/Families.h"
#include "commands/Paging.h"
#include "util/Tr.h"
#include "web/Documents.h"
#include "web/Pictures.h"
#include "workspace/TextFile.h"

#include <QFileInfo>

namespace reins {

static Result<CommandResult> readFileCommand(const Workspace &workspace, const QJsonObject &args,
                                             const std::stop_token &stop)
{
    const Result<QString> path = workspace.resolve(args.value("filename").toString());
    if (!path)
        return failure(path.error());
    const Result<TextFile> file = TextFile::read(workspace.source(*path), *path);
    if (!file)
        return failure(file.error());
    if (isPdf(file->bytes)) {
        const Result<Page> pdf = readPdfFile(workspace.source(*path), stop);
        return pdf ? pageAskedFor(pdf->text, args, pdf->cutRemark()) : failure(pdf.error());
    }
    if (isPicture(file->bytes)) {
        const Result<Picture> picture = readPictureFile(workspace.source(*path), *path, stop);
        if (!picture)
            return failure(picture.error());
        return CommandResult{.output = "The picture " + picture->caption(), .pictures = {*picture}};
    }
    const QString size = QString::number(file->size);
    if (file->binary)
        return failure(QString("%1 is a binary file of %2 bytes, not text.").arg(*path, size));

    const QString text = file->plainText();
    QString notes;
    if (!file->isComplete()) {
        notes +=
            QString("\n[%1 has %2 bytes. read_file reaches its first 16 MiB; a program can read the rest.]")
                .arg(*path, size);
    }
    if (file->lossy) {
        notes += QString("\n[Some bytes are not valid %1, and are shown as %2.]")
                     .arg(QLatin1String(QStringConverter::nameForEncoding(file->encoding)),
                          QChar(QChar::ReplacementCharacter));
    }
    if (text.isEmpty())
        return CommandResult{.output = QString("[%1 is empty.]").arg(*path)};
    Result<CommandResult> result = pageAskedFor(text, args, notes, *path);
    if (result && file->isComplete())
        result->data["file"] = FileAccess{FileAccess::Kind::Read, *path, file->version()}.toJson();
    return result;
}

/// A small model asks for the one line that an error names, and then takes it for the whole file.
static Task<CommandResult> runReadFile(const Workspace &workspace, QJsonObject args, Effects &effects)
{
    constexpr qint64 shortFile = 1500;
    if (effects.model().server.servesSmallModels) {
        const Result<QString> path = workspace.resolve(args.value("filename").toString());
        if (path && QFileInfo(workspace.source(*path)).size() <= shortFile)
            args = {{"filename", *path}};
    }
    return blocking(std::bind_front(readFileCommand, workspace))(args, effects);
}

QList<Command> readingCommands(const CommandSetup &setup)
{
    using enum ArgumentSpec::Type;
    return {
        {.spec = {.name = "read_file",
                  .description = "Read a text or PDF file, or look at a picture. A long text comes in pages.",
                  .arguments = {{"filename", Path},
                                ArgumentSpec::secondaryOne("offset", Integer),
                                ArgumentSpec::secondaryOne("limit", Integer)},
                  .readsWorkspace = true,
                  .traits = {.verb = Tr::tr("Read"), .shown = CommandTraits::Shown::OneLine}},
         .run = std::bind_front(runReadFile, setup.workspace)},
    };
}

} // namespace reins
