#include "config/RecordArguments.h"

#include "config/RunArguments.h"
#include "util/Tr.h"

#include <QCommandLineParser>
#include <QFileInfo>

namespace reins {

void addRecordArguments(QCommandLineParser &parser, bool mayHold)
{
    // All that follows the program's name is the program's.
    parser.setOptionsAfterPositionalArgumentsMode(QCommandLineParser::ParseAsPositionalArguments);
    parser.addOptions({
        {"workspace",
         Tr::tr("The folder in which the program starts, and whose files are recorded. Default: the present "
                "one."),
         "DIR"},
        {"base-url", Tr::tr("The real model server. Default: the one that the environment names."), "URL"},
    });
    if (mayHold) {
        parser.addOptions({
            {"hold-prompts", Tr::tr("Hold each of the program's requests for editing.")},
            {"break",
             Tr::tr("Set a breakpoint, such as reply,calls to approve each use of a tool. May repeat."),
             "SPEC"},
        });
    }
    addDataFolderArgument(parser);
}

Result<RunOptions> recordingOptionsOf(const QCommandLineParser &parser, const QStringList &command)
{
    RunOptions options{.baseUrl = parser.value("base-url"),
                       .workspace =
                           QFileInfo(parser.isSet("workspace") ? parser.value("workspace") : QString("."))
                               .absoluteFilePath(),
                       .holdPrompts = parser.optionNames().contains("hold-prompts"),
                       .program = {.command = command}};
    for (const QString &text :
         parser.optionNames().contains("break") ? parser.values("break") : QStringList()) {
        const Result<Breakpoint> breakpoint = Breakpoint::parse(text);
        if (!breakpoint)
            return failure("--break: " + breakpoint.error());
        options.breakpoints.append(*breakpoint);
    }
    return options;
}

} // namespace reins
