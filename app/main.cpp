#include "chat/Profile.h"
#include "config/FolderSettings.h"
#include "config/RunArguments.h"
#include "config/Settings.h"
#include "engine/Engine.h"
#include "ui/common/FusionStyle.h"
#include "ui/window/MainWindow.h"
#include "util/Tr.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>
#include <QTextStream>

using namespace reins;

static int refuseUsage(const QString &problem)
{
    QTextStream(stderr) << "reins: " << problem << '\n';
    return 2;
}

int main(int argc, char **argv)
{
    const QApplication app(argc, argv);
    QApplication::setApplicationName("reins");
    QApplication::setApplicationVersion(REINS_VERSION);
    QApplication::setDesktopFileName("reins");

    QCommandLineParser parser;
    parser.setApplicationDescription(Tr::tr(
        "A desktop workbench for autonomous LLM agents. Given a task or an agent file, it starts at once."));
    parser.addHelpOption();
    parser.addVersionOption();
    addRunArguments(parser);
    parser.addPositionalArgument("DIR", Tr::tr("The folder to work in."), "[DIR]");
    if (!parser.parse(QApplication::arguments()))
        return refuseUsage(parser.errorText());
    parser.process(app);
    const QStringList operands = parser.positionalArguments();
    const QFileInfo folder(operands.value(0));
    if (operands.size() > 1 || (operands.size() == 1 && !folder.isDir())) {
        return refuseUsage(
            Tr::tr(
                "Unexpected argument \"%1\". Give one folder that exists, and a task with --task, in quotes.")
                .arg(operands.value(folder.isDir() ? 1 : 0)));
    }

    if (!operands.isEmpty() && parser.isSet("workspace"))
        return refuseUsage(Tr::tr("Give the folder once, either by itself or with --workspace."));

    if (const Result<> exported = exportEnvFile(parser); !exported)
        return refuseUsage(exported.error());
    const QString dataFolder = dataFolderOf(parser);
    const Result<RunOptions> options =
        applyRunArguments(parser, operands.isEmpty() ? loadDefaults(dataFolder)
                                                     : inFolder(dataFolder, loadDefaults(dataFolder),
                                                                folder.canonicalFilePath()));
    if (!options)
        return refuseUsage(options.error());

    const bool startsAtOnce = !options->task.isEmpty() || !options->agent.goals.isEmpty();
    adaptFusionStyle();
    Engine engine(dataFolder);
    MainWindow window(&engine, startsAtOnce ? loadDefaults(dataFolder) : *options);
    window.lookForServersAt(usualLocalServers());
    window.showFitted();
    if (startsAtOnce)
        window.start(*options);
    else if (operands.isEmpty())
        window.welcome();
    else
        window.welcomeInFolder();
    return QApplication::exec();
}
